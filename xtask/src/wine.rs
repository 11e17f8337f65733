//! Building for Windows on Linux, and running the result under Wine.

use anyhow::Result;
use xshell::{Cmd, Shell, cmd};

use crate::paths;

pub const TARGET: &str = "x86_64-pc-windows-gnu";

/// Rust's standard library imports `ProcessPrng` from a DLL that Wine 8 lacks. This stand-in
/// forwards to `RtlGenRandom`. It is never shipped.
const STAND_IN: &str = "EXPORTS\nProcessPrng = advapi32.SystemFunction036\n";

pub fn install(sh: &Shell) -> Result<()> {
    let prefix = paths::tool("wine");
    let dll = prefix.join("drive_c/windows/system32/bcryptprimitives.dll");
    if !dll.exists() {
        let exports = prefix.join("stand-in.def");
        sh.write_file(&exports, STAND_IN)?;
        configure(cmd!(sh, "wineboot --init")).ignore_stderr().run()?;
        cmd!(sh, "x86_64-w64-mingw32-gcc -shared {exports} -o {dll}").run()?;
    }
    Ok(())
}

/// Makes cargo build for Windows, and Wine use this checkout's own prefix.
pub fn configure(command: Cmd<'_>) -> Cmd<'_> {
    command
        .env("CARGO_BUILD_TARGET", TARGET)
        .env("CARGO_TARGET_X86_64_PC_WINDOWS_GNU_RUNNER", "wine")
        .env("WINEPREFIX", paths::tool("wine"))
        .env("WINEDEBUG", "-all")
        // No offers to download .NET or a browser engine, and no entries in the Linux menu.
        .env("WINEDLLOVERRIDES", "mscoree,mshtml,winemenubuilder.exe=")
        // Wine can store Chinese file names only under a UTF-8 locale.
        .env("LC_ALL", "C.UTF-8")
}
