//! WebKitGTK keeps its memory after the last window has closed. Only a new process image is rid of it.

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

pub fn if_unused(app: &App) {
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
