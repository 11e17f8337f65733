//! One run of the engine on one home, whoever asked for it, and all that follows from it.

use std::collections::HashSet;

use dsh_vacuum_engine::clean::RunRequest;
use dsh_vacuum_engine::outcome::{RunReport, Status, Trigger};
use dsh_vacuum_engine::overview::HomeOverview;
use dsh_vacuum_engine::space::spill::{SweepPlan, SweepReport, SweepRequest};
use dsh_vacuum_engine::storage::journal::{JournalEvent, JournalLine};
use dsh_vacuum_engine::{Engine, Progress};

use super::jobs;
use crate::app::App;
use crate::error::{AppResult, OwnError};
use crate::state::run_summary::RunSummary;
use crate::state::{Activity, ManagedHome, WindowEvent};
use crate::system::now_ms;
use crate::text::{code_of, explain};

/// How a run ended.
pub struct FinishedRun {
    pub summary: RunSummary,
    /// It met a problem that no earlier run has reported.
    pub has_new_problem: bool,
}

/// Cleans or previews the sessions. A run of all sessions also sweeps the spill files.
pub fn run(app: &App, home: &ManagedHome, request: &RunRequest) -> AppResult<FinishedRun> {
    let activity = if writes(home, request) { Activity::Clean } else { Activity::DryRun };
    jobs::run(app, activity, |progress| run_in_job(app, home, request, progress))
}

fn writes(home: &ManagedHome, request: &RunRequest) -> bool {
    home.settings.as_ref().is_some_and(|settings| request.writes(settings))
}

/// Those of `ids` that have not been deleted meanwhile. It is an error if none is left, because
/// a run takes an empty list to mean all.
pub fn still_existing(engine: &Engine, mut ids: Vec<String>) -> AppResult<Vec<String>> {
    let existing: HashSet<String> = engine.sessions()?.into_iter().map(|it| it.id).collect();
    ids.retain(|id| existing.contains(id));
    if ids.is_empty() { Err(OwnError::OutOfDate.into()) } else { Ok(ids) }
}

/// As [`run`], for a caller that is a job already.
pub fn run_in_job(
    app: &App,
    home: &ManagedHome,
    request: &RunRequest,
    progress: &Progress,
) -> AppResult<FinishedRun> {
    let writes = writes(home, request);
    if writes && !request.automatic {
        let now = now_ms();
        app.update(|state| state.change_schedule(home, |it| it.replace_by_manual_run(now)));
    }
    let shown_sweep =
        app.update_quietly(|state| state.window_showing(home)?.view.sweep.take_if(|_| writes));
    let engine = app.engine_at(&home.root)?;
    let report = engine.run(request, progress, &|line: &JournalLine| {
        if let (JournalEvent::File(file), true) = (&line.entry, writes) {
            app.update_quietly(|state| {
                state.window_showing(home).map(|window| window.view.record_clean(file))
            });
        }
    })?;
    let mut summary = RunSummary::of(&report);
    summary.left = count_left(&engine, request, &report, progress)?;
    if request.sessions.is_empty() && !report.cancelled {
        let request = RunRequest { dry_run: report.dry_run, ..request.clone() };
        let sweep = sweep(app, &engine, &request, shown_sweep, progress)?;
        summary.swept_files = sweep.swept_files;
        summary.swept_bytes = sweep.swept_bytes;
        summary.sweep_failures = sweep.failures;
    }
    if request.automatic && !report.cancelled {
        for freed in
            engine.delete_expired_backups(progress)?.iter().filter(|it| it.reason.is_none())
        {
            summary.deleted_backups += 1;
            summary.deleted_backup_bytes += freed.bytes_freed();
            summary.backup_bytes = summary.backup_bytes.saturating_sub(freed.bytes_freed());
        }
    }
    schedule_those_in_use(app, home, &report);
    log(&report);
    if writes {
        tell_window(app, home, &report, &summary);
    }
    let has_new_problem = app.remember(|saved| {
        for file in report.files.iter().filter(|file| file.status == Status::Vacuumed) {
            saved.untold.forget_crossing(file.file.as_ref());
        }
        saved.last_run = Some(summary.clone());
        saved.known_problems.note_run(&home.path, &report.files, summary.sweep_failures > 0)
    });
    let has_new_problem = has_new_problem || summary.healed > 0 || summary.displaced > 0;
    Ok(FinishedRun { summary, has_new_problem })
}

/// A click in the window deletes only the spill files that the window had counted.
fn sweep(
    app: &App,
    engine: &Engine,
    run: &RunRequest,
    shown: Option<SweepPlan>,
    progress: &Progress,
) -> AppResult<SweepReport> {
    Ok(match (run.trigger, shown) {
        (Trigger::Window, Some(plan)) => engine.execute_sweep(plan, progress)?,
        (Trigger::Window, None) => SweepReport::default(),
        _ => engine.sweep_spill(&sweep_request(app, run), progress)?,
    })
}

/// The sweep that goes with `run`.
pub fn sweep_request(app: &App, run: &RunRequest) -> SweepRequest {
    SweepRequest {
        scope: app.platform.spill_scope(),
        trigger: run.trigger,
        dry_run: run.dry_run,
        journal: run.journal,
        root: None,
        days: None,
    }
}

/// How many sessions could shrink but were not reached. Most that a limit leaves need nothing.
fn count_left(
    engine: &Engine,
    request: &RunRequest,
    report: &RunReport,
    progress: &Progress,
) -> AppResult<u64> {
    if report.counters.not_scanned == 0 || report.cancelled {
        return Ok(0);
    }
    let whole = RunRequest {
        dry_run: true,
        journal: false,
        file_limit: Some(usize::MAX),
        ..request.clone()
    };
    let rest = HomeOverview::of_reports(&engine.run(&whole, progress, &|_| {})?.files);
    Ok(rest.can_shrink.sessions.saturating_sub(report.counters.would_vacuum))
}

/// Has the sessions that `report` found in use cleaned when they no longer are.
pub fn schedule_those_in_use(app: &App, home: &ManagedHome, report: &RunReport) {
    let in_use = report.files.iter().filter(|file| file.status == Status::SkippedLive);
    let sessions: Vec<String> = in_use.map(|file| file.session.clone()).collect();
    if sessions.is_empty() {
        return;
    }
    let dsh_running = app.platform.dsh_is_running();
    // What is still in use after an idle run has a writer that we cannot see. It is not tried
    // again before the next interval.
    if dsh_running || report.trigger != Trigger::Idle {
        app.update_quietly(|state| {
            state.change_schedule(home, |it| it.wait_for(sessions, dsh_running, now_ms()));
        });
    }
}

fn tell_window(app: &App, home: &ManagedHome, report: &RunReport, summary: &RunSummary) {
    let is_failed = |status| matches!(status, Status::Error | Status::VerifyFailed);
    let failed = report.files.iter().find(|file| is_failed(file.status));
    let in_use = report.files.iter().find(|file| file.status == Status::SkippedLive);
    let file = failed.or(in_use.filter(|_| summary.handled == 0));
    let reason = report.journal_error.as_ref().or(file.and_then(|file| file.reason.as_ref()));
    let problem = reason.map(|reason| explain(reason, app.language()));
    let event = WindowEvent::Cleaned { summary: Box::new(summary.clone()), problem };
    app.update_quietly(|state| state.window_showing(home).map(|window| window.events.push(event)));
}

fn log(report: &RunReport) {
    tracing::info!(trigger = ?report.trigger, dry_run = report.dry_run, "{:?}", report.counters);
    let failures = report.files.iter().filter(|file| file.status.is_failure());
    let mut codes: Vec<String> = failures.map(|file| code_of(&file.reason)).collect();
    codes.sort();
    for same in codes.chunk_by(String::eq) {
        tracing::warn!(code = same[0], logs = same.len(), "a run could not clean some logs");
    }
}
