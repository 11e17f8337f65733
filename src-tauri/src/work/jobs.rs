//! Runs long work one job at a time, so that there is one progress bar and one thing to cancel.

use std::sync::Arc;
use std::thread;

use dsh_vacuum_engine::{Progress, Reason};

use crate::app::App;
use crate::error::{AppResult, catching_panics};
use crate::state::{Activity, Job};
use crate::system::now_ms;

/// Waits for the jobs before it, then runs `work`. A panic ends the job and not the app.
pub fn run<T>(
    app: &App,
    activity: Activity,
    work: impl FnOnce(&Progress) -> AppResult<T>,
) -> AppResult<T> {
    app.update(|state| {
        state.queued_jobs += 1;
        state.cancel_preview();
    });
    let _running = app.job_lock.lock();
    let progress = Arc::new(Progress::default());
    app.update(|state| {
        state.queued_jobs -= 1;
        state.job = Some(Job { activity, progress: progress.clone() });
        if state.quitting || (activity == Activity::Preview && state.queued_jobs > 0) {
            progress.cancel();
        }
    });
    let result = if progress.is_cancelled() {
        Err(Reason::Cancelled.into())
    } else {
        catching_panics(|| work(&progress))
    };
    if let Some(error) = result.as_ref().err().filter(|_| !progress.is_cancelled()) {
        tracing::warn!(?activity, code = error.code(), "a job failed");
    }
    app.update(|state| {
        state.job = None;
        state.unused_since_ms = state.unused_since_ms.map(|_| now_ms());
        if activity.changes_home() {
            state.reload_view();
        }
    });
    result
}

/// Cancels the job, and exits once it has stopped. A swap that has begun is finished first.
pub fn quit(app: &'static App) {
    app.update(|state| {
        state.quitting = true;
        state.cancel_job();
    });
    thread::spawn(move || {
        let _no_job = app.job_lock.lock();
        app.handle.exit(0);
    });
}
