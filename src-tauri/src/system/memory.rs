//! Keeps the app small while it sits in the tray, against the habits of GTK, WebKit and glibc.

use std::env;
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::Command;
use std::sync::LazyLock;

use rustix::process::{WaitOptions, wait};

use crate::NAME;
use crate::app::{App, now_ms};

/// Time for the notification of a run that has just ended to get out.
const QUIET_MS: u64 = 2_000;

/// Asked at the start: after an upgrade the system would name the deleted file.
static PROGRAM: LazyLock<PathBuf> = LazyLock::new(|| env::current_exe().unwrap_or_default());

/// Must be the first thing that the program does.
#[expect(unsafe_code)]
pub fn economise() {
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

/// glibc keeps what a run has freed.
pub fn return_freed(app: &App) {
    if app.read(|state| state.job.is_some() || state.window.is_some()) {
        return;
    }
    // SAFETY: the call takes no pointer, and takes the allocator's lock itself.
    #[cfg(target_env = "gnu")]
    #[expect(unsafe_code)]
    unsafe {
        libc::malloc_trim(0);
    }
}

/// WebKit keeps its memory after the last window has closed. Only a new process image is rid of it.
pub fn relaunch_if_unused(app: &App) {
    let mut command = Command::new(&*PROGRAM);
    let Ok(_turn) = app.turn.try_lock() else { return };
    let is_quiet = |since: &mut u64| now_ms().abs_diff(*since) >= QUIET_MS;
    if app
        .update_quietly(|state| state.unused_since_ms.take_if(is_quiet).is_none() || state.quitting)
    {
        return;
    }
    if let Some(home) = app.read(|state| state.only_home.clone()) {
        command.arg("--home").arg(home);
    }
    // A schedule that is lost would bring back the countdown, even after "Not now".
    if app.save_memory().is_ok() {
        eprintln!("{NAME}: {}", command.args(["--tray", "--resume"]).exec());
    }
}

/// WebKit's processes end with the old image, but stay as zombies until they are waited for.
pub fn reap_inherited_children() {
    std::thread::spawn(|| while wait(WaitOptions::empty()).is_ok() {});
}
