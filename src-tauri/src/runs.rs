//! One run of the engine on one home, whoever asked for it, and all that follows from it.

use dsh_vacuum_engine::journal::{Entry, JournalLine};
use dsh_vacuum_engine::report::{Counters, FileReport, RunReport, Status, Trigger};
use dsh_vacuum_engine::run::RunRequest;
use dsh_vacuum_engine::spill::{SweepReport, SweepRequest};
use dsh_vacuum_engine::text::{Explain, Explanation, Language};
use dsh_vacuum_engine::{Progress, Reason};
use serde::Serialize;
use ts_rs::TS;

use crate::app::{App, State, now_ms};
use crate::care::troubles::is_trouble;
use crate::homes::Tended;
use crate::jobs::{self, Activity};
use crate::problem::Problem;
use crate::summary::Summary;

/// What has happened in the window's home since the window last asked.
#[derive(Default, Serialize, TS)]
pub struct News {
    previews: Vec<Outcome>,
    results: Vec<Outcome>,
    endings: Vec<Ending>,
}

impl News {
    pub fn is_empty(&self) -> bool {
        self.previews.is_empty() && self.results.is_empty() && self.endings.is_empty()
    }
}

/// A log's report, with its sentences.
#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Outcome {
    report: FileReport,
    says: Explanation,
    /// The run-end counter that it counts under.
    #[ts(type = "keyof Counters")]
    counter: &'static str,
    troubled: bool,
    waits_for_dsh: bool,
    why_repacked: Option<Explanation>,
    offers_slim: bool,
}

impl Outcome {
    pub fn of(report: FileReport, language: Language) -> Self {
        let counters = Counters::of(std::slice::from_ref(&report), 0).named();
        // The sums come first, and then the buckets.
        let counter = counters.iter().rfind(|(_, count)| *count > 0).map_or("other", |it| it.0);
        Self {
            says: report.explain(language),
            counter,
            troubled: is_trouble(report.status),
            waits_for_dsh: waits_for_dsh(&report),
            why_repacked: report.repack_reason.as_ref().map(|reason| reason.explain(language)),
            offers_slim: report.offers_forced_slim(),
            report,
        }
    }
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Ending {
    trigger: Trigger,
    /// It was asked to cover all sessions, and so swept too.
    whole: bool,
    summary: Summary,
    journal_error: Option<Explanation>,
}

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

fn waits_for_dsh(file: &FileReport) -> bool {
    matches!(file.reason, Some(Reason::DshRunning { .. }))
}

fn tell_window(app: &App, home: &Tended, tell: impl FnOnce(&mut News, Language)) {
    app.update_quietly(|state: &mut State| {
        let is_shown = state.home().is_some_and(|shown| shown.root == home.root);
        let language = state.language();
        if let Some(window) = state.window.as_mut().filter(|_| is_shown) {
            tell(&mut window.news, language);
        }
    });
}
