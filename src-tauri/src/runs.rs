//! One run of the engine on one home, whoever asked for it, and all that follows from it.

use dsh_vacuum_engine::Progress;
use dsh_vacuum_engine::journal::{Entry, JournalLine};
use dsh_vacuum_engine::report::{RunReport, Status, Trigger};
use dsh_vacuum_engine::run::RunRequest;
use dsh_vacuum_engine::spill::{SweepReport, SweepRequest};
use dsh_vacuum_engine::text::Explain;

use crate::app::{App, State, now_ms};
use crate::homes::Tended;
use crate::jobs::{self, Activity};
use crate::news::{Ending, Outcome, tell_window, waits_for_dsh};
use crate::problem::Problem;
use crate::summary::Summary;

pub struct Ran {
    pub summary: Summary,
    pub has_new_trouble: bool,
}

pub fn run(app: &App, home: &Tended, request: &RunRequest) -> Result<Ran, Problem> {
    let activity = match (writes(home, request), request.journal) {
        (true, _) => Activity::Clean,
        (false, true) => Activity::DryRun,
        (false, false) => Activity::Preview,
    };
    jobs::work(app, activity, |progress| {
        if activity == Activity::Clean && !request.automatic {
            app.update(|state| state.change_schedule(home, |it| it.end_countdown(now_ms())));
        }
        let (report, sweep) = clean_and_sweep(app, home, request, progress)?;
        await_those_in_use(app, home, &report);
        let summary = Summary::of(&report, &sweep);
        tell_window(app, home, |news, language| {
            news.endings.push(Ending {
                trigger: request.trigger,
                whole: request.sessions.is_empty(),
                summary: summary.clone(),
                journal_error: report.journal_error.as_ref().map(|it| it.explain(language)),
            });
        });
        let has_new_trouble = app.update_quietly(|State { memory, .. }| {
            let cleaned = report.files.iter().filter(|file| file.status == Status::Vacuumed);
            cleaned.for_each(|file| memory.digest.forget(file.file.as_ref()));
            memory.troubles.note_run(&home.path, &report.files, sweep.failures > 0)
        });
        if activity != Activity::Preview {
            app.remember(|memory| memory.last_run = Some(summary.clone()));
        }
        Ok(Ran { summary, has_new_trouble })
    })
}

fn writes(home: &Tended, request: &RunRequest) -> bool {
    !request.dry_run && (!request.automatic || home.allows_cleaning())
}

fn clean_and_sweep(
    app: &App,
    home: &Tended,
    request: &RunRequest,
    progress: &Progress,
) -> Result<(RunReport, SweepReport), Problem> {
    let engine = app.engine_at(&home.root)?;
    let is_real = writes(home, request);
    let report = engine.run(request, progress, &|line: &JournalLine| {
        if let Entry::File(file) = &line.entry {
            tell_window(app, home, |news, language| {
                let list = if is_real { &mut news.results } else { &mut news.previews };
                list.push(Outcome::of((**file).clone(), language));
            });
        }
    })?;
    if !request.sessions.is_empty() || report.cancelled {
        return Ok((report, SweepReport::default()));
    }
    let sweep = sweep_request(app, request.trigger, report.dry_run, request.journal);
    Ok((report, engine.sweep_spill(&sweep, progress)?))
}

pub fn sweep_request(app: &App, trigger: Trigger, dry_run: bool, journal: bool) -> SweepRequest {
    let scope = app.places.spill_scope();
    SweepRequest { scope, trigger, dry_run, journal, root: None, days: None }
}

fn await_those_in_use(app: &App, home: &Tended, report: &RunReport) {
    let in_use = report.files.iter().filter(|file| file.status == Status::SkippedLive);
    let sessions: Vec<String> = in_use.map(|file| file.session.clone()).collect();
    if sessions.is_empty() {
        return;
    }
    let dsh_running = report.files.iter().any(waits_for_dsh) || app.places.dsh_is_running();
    // What is still in use then has a writer that we cannot see, and waits for the next interval.
    if dsh_running || report.trigger != Trigger::Idle {
        app.update_quietly(|state| {
            state.change_schedule(home, |it| it.wait_for(sessions, dsh_running, now_ms()));
        });
    }
}
