//! Keeps the app small in the tray, although GTK, WebKit and glibc hold on to memory.

use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;
use std::{env, io};

use rustix::process::{WaitOptions, wait};

/// Asked at the start: after an upgrade the system would name the deleted file.
static PROGRAM: LazyLock<PathBuf> = LazyLock::new(|| env::current_exe().unwrap_or_default());

/// Must be the first thing that the program does.
#[expect(unsafe_code)]
pub fn reduce_footprint() {
    LazyLock::force(&PROGRAM);
    // GTK would load the graphics driver, which adds more than half again. A list needs none.
    if env::var_os("GDK_GL").is_none() {
        // SAFETY: there is no other thread yet.
        unsafe { env::set_var("GDK_GL", "disable") };
    }
    // Only the first arena is ever trimmed to the end.
    #[cfg(target_env = "gnu")]
    // SAFETY: the call takes no pointer, and there is no other thread yet.
    unsafe {
        libc::mallopt(libc::M_ARENA_MAX, 1);
    }
}

/// Gives back to the system what a run has freed, which glibc would keep.
pub fn return_freed() {
    // SAFETY: the call takes no pointer, and takes the allocator's lock itself.
    #[cfg(target_env = "gnu")]
    #[expect(unsafe_code)]
    unsafe {
        libc::malloc_trim(0);
    }
}

/// Replaces this process with a fresh one in the tray, and returns only if that fails.
/// WebKit keeps its memory after the last window has closed, and nothing else gets it back.
pub fn relaunch(only_home: Option<&Path>) -> io::Error {
    let mut command = Command::new(&*PROGRAM);
    if let Some(home) = only_home {
        command.arg("--home").arg(home);
    }
    command.args(["--tray", "--resume"]).exec()
}

/// WebKit's processes end with the old image, but stay as zombies until they are waited for.
pub fn reap_inherited_children() {
    std::thread::spawn(|| while wait(WaitOptions::empty()).is_ok() {});
}
