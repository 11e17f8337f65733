//! System packages, by their names in Debian and Ubuntu.

use anyhow::Result;
use xshell::{Shell, cmd};

pub const COMPILER: &[&str] =
    &["build-essential", "pkg-config", "libwebkit2gtk-4.1-dev", "libdbus-1-dev"];
/// The rig has DSH run shell commands, which it confines with bubblewrap.
pub const PYTHON: &[&str] = &["bubblewrap", "python3", "python3-venv", "time"];
pub const MINGW: &[&str] = &["gcc-mingw-w64-x86-64"];
pub const WINE: &[&str] = &["wine", "wine64"];
pub const NSIS: &[&str] = &["libarchive-tools", "nsis"];
pub const DEBIAN_TOOLS: &[&str] = &["desktop-file-utils", "dpkg-dev"];
pub const SHELLCHECK: &[&str] = &["shellcheck"];
pub const CHINESE_FONT: &[&str] = &["fonts-droid-fallback"];
pub const DISPLAY: &[&str] = &[
    "dbus",
    "dunst",
    "fonts-dejavu-core",
    "fonts-noto-cjk",
    "openbox",
    "procps",
    "webkit2gtk-driver",
    "xauth",
    "xdotool",
    "xvfb",
];

pub fn install(sh: &Shell, packages: &[&str]) -> Result<()> {
    if !cfg!(target_os = "linux") || packages.is_empty() {
        return Ok(());
    }
    let format = "${Package} ${db:Status-Status}\n";
    let Ok(known) = cmd!(sh, "dpkg-query --show --showformat {format}").read() else {
        eprintln!("This system has no dpkg, so install these yourself: {}", packages.join(" "));
        return Ok(());
    };
    let installed: Vec<_> = known.lines().filter_map(|it| it.strip_suffix(" installed")).collect();
    let missing: Vec<_> = packages.iter().filter(|name| !installed.contains(name)).collect();
    if missing.is_empty() {
        return Ok(());
    }
    let as_root = if cmd!(sh, "id -u").read()? == "0" { "env" } else { "sudo" };
    let apt = || cmd!(sh, "{as_root} DEBIAN_FRONTEND=noninteractive apt-get -qq");
    apt().arg("update").run()?;
    let install = ["install", "--yes", "--no-install-recommends"];
    Ok(apt().args(install).args(missing).ignore_stdout().run()?)
}
