//! Loads the window's view whenever it is stale: lists the sessions, previews them, finds damage.

use std::thread;

use dsh_vacuum_engine::clean::RunRequest;
use dsh_vacuum_engine::dsh::patches::Patches;
use dsh_vacuum_engine::outcome::{FileReport, Trigger};
use dsh_vacuum_engine::replace::guards::Overrides;
use dsh_vacuum_engine::space::spill::SweepRequest;
use dsh_vacuum_engine::storage::journal::{JournalEvent, JournalLine};
use dsh_vacuum_engine::{Engine, Progress, Reason};

use super::{homes, jobs, runs};
use crate::app::App;
use crate::error::AppResult;
use crate::state::home_view::{HomeFacts, HomeView, Stage};
use crate::state::{Activity, ManagedHome, State};
use crate::system::now_ms;
use crate::text::code_of;

/// Starts the thread that does so for as long as the app runs.
pub fn start(app: &'static App) {
    thread::spawn(move || {
        loop {
            app.wait_until(can_load);
            load(app);
        }
    });
}

fn can_load(state: &State) -> bool {
    state.view().is_some_and(|view| view.stage == Stage::Stale)
        && state.shown_home().is_some()
        && state.job.is_none()
        && state.queued_jobs == 0
        && !state.quitting
}

fn load(app: &App) {
    app.update(|state| state.view_mut().map(|view| view.stage = Stage::Loading));
    let loaded = jobs::run(app, Activity::Preview, |progress| {
        let home = app.shown_home()?;
        let engine = app.engine_at(&home.root)?;
        list(app, &engine)?;
        // A preview takes every core, so the page draws the list first.
        app.wait_until(|state| {
            progress.is_cancelled() || state.window.as_ref().is_none_or(|it| it.has_drawn_list)
        });
        if home.settings.is_none() {
            return Ok(Stage::Stopped);
        }
        preview(app, &home, &engine, progress)?;
        Ok(if progress.is_cancelled() { Stage::Stale } else { Stage::Complete })
    });
    while_loading(app, |view| match loaded {
        Ok(stage) => {
            view.stage = stage;
            view.loads += 1;
        }
        Err(error) if error.code() == code_of(&Reason::Cancelled) => {
            view.stage = Stage::Stale;
        }
        Err(error) => {
            view.stage = Stage::Stopped;
            view.failure = Some(error);
        }
    });
}

/// Changes the view, unless it has been stopped, replaced or marked stale since this load began.
fn while_loading(app: &App, change: impl FnOnce(&mut HomeView)) {
    app.update(|state| loading_view(state).map(change));
}

fn loading_view(state: &mut State) -> Option<&mut HomeView> {
    state.view_mut().filter(|view| view.stage == Stage::Loading)
}

fn list(app: &App, engine: &Engine) -> AppResult<()> {
    let sessions = engine.sessions()?;
    let savings = engine.savings(&sessions);
    let old_plugin = Patches::read(engine.home.root()).old_plugin();
    let facts = HomeFacts {
        blockers: app.platform.hosts().blockers(),
        repack_only: engine.repack_only()?,
        old_plugin: old_plugin.into_iter().map(Into::into).collect(),
        newer_homes: homes::newer_homes(app),
        has_unseen_writer: engine.unseen_writer()?.is_some(),
    };
    while_loading(app, |view| {
        view.set_sessions(sessions, &savings);
        view.facts = facts;
        view.failure = None;
    });
    Ok(())
}

/// It leaves no line in the journal, because it happens whenever the window opens.
fn preview(app: &App, home: &ManagedHome, engine: &Engine, progress: &Progress) -> AppResult<()> {
    let request = RunRequest {
        trigger: Trigger::Window,
        dry_run: true,
        // The window asks before it cleans a remote home, so its preview may assume the answer.
        overrides: Overrides { remote_home: true, ..Overrides::default() },
        ..RunRequest::default()
    };
    let report = engine.run(&request, progress, &|line: &JournalLine| {
        if let JournalEvent::File(file) = &line.entry {
            app.update_quietly(|state| loading_view(state).map(|view| view.record_preview(file)));
        }
    })?;
    if report.cancelled {
        return Ok(());
    }
    runs::schedule_those_in_use(app, home, &report);
    let findings = engine.check_after_preview(&report.files, progress)?;
    let sweep = SweepRequest { journal: true, ..runs::sweep_request(app, &request) };
    let sweep = engine.plan_sweep(&sweep, progress)?;
    while_loading(app, |view| {
        view.set_findings(findings);
        view.sweep = Some(sweep);
        view.expires_ms = report.files.iter().filter_map(idle_at_ms).min();
    });
    Ok(())
}

fn idle_at_ms(file: &FileReport) -> Option<u64> {
    let Some(Reason::RecentlyWritten { idle_in_seconds }) = file.reason else { return None };
    Some(now_ms().saturating_add(idle_in_seconds.saturating_mul(1000)))
}
