//! Long work takes turns, so that there is one progress bar and one thing to cancel.

use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;
use std::thread;

use dsh_vacuum_engine::{Progress, Reason};
use serde::Serialize;
use ts_rs::TS;

use crate::app::{App, State, now_ms};
use crate::problem::{Problem, Trouble};

#[derive(Clone, Copy, PartialEq, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Activity {
    /// The window's own, which gives way to other work.
    Preview,
    Measure,
    DryRun,
    Clean,
    Check,
    Change,
}

pub struct Job {
    pub activity: Activity,
    pub progress: Arc<Progress>,
}

/// Waits for its turn. A panic ends the job and not the app.
pub fn work<T>(
    app: &App,
    activity: Activity,
    job: impl FnOnce(&Progress) -> Result<T, Problem>,
) -> Result<T, Problem> {
    // Measuring needs what the preview is about to learn.
    if activity != Activity::Measure {
        app.read(cancel_preview);
    }
    let _turn = app.turn.lock();
    let progress = Arc::new(Progress::default());
    app.update(|state| state.job = Some(Job { activity, progress: progress.clone() }));
    let result = if app.read(|state| state.quitting) {
        Err(Reason::Cancelled.into())
    } else {
        panic::catch_unwind(AssertUnwindSafe(|| job(&progress))).unwrap_or_else(|panic| {
            let message = panic.downcast_ref::<String>().cloned().unwrap_or_default();
            Err(Trouble::Internal(message).into())
        })
    };
    app.update(|state| {
        state.job = None;
        state.unused_since_ms = state.unused_since_ms.map(|_| now_ms());
    });
    result
}

pub fn cancel(state: &State) {
    state.job.iter().for_each(|job| job.progress.cancel());
}

pub fn cancel_preview(state: &State) {
    if state.job.as_ref().is_some_and(|job| job.activity == Activity::Preview) {
        cancel(state);
    }
}

/// Lets a swap that has begun finish.
pub fn quit(app: &'static App) {
    app.update(|state| {
        state.quitting = true;
        cancel(state);
    });
    thread::spawn(move || {
        let _turn = app.turn.lock();
        app.handle.exit(0);
    });
}
