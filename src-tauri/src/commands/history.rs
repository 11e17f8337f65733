//! Earlier runs, from the journal.

use std::collections::BTreeMap;

use dsh_vacuum_engine::Reason;
use dsh_vacuum_engine::outcome::{RunReport, Trigger};
use dsh_vacuum_engine::overview::{HomeOverview, SessionFacts, SessionState};
use dsh_vacuum_engine::storage::journal;
use dsh_vacuum_engine::storage::settings::Settings;
use serde::Serialize;
use ts_rs::TS;

use crate::app::App;
use crate::error::{AppResult, OwnError};
use crate::state::run_summary::RunSummary;
use crate::window::rows::Row;

const MOST_RUNS: usize = 200;

/// One entry of the list of earlier runs.
#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct EarlierRun {
    started_at: String,
    trigger: Trigger,
    summary: RunSummary,
    sessions: u64,
    counts: BTreeMap<SessionState, u64>,
}

/// Newest first.
pub fn earlier_runs(app: &App) -> AppResult<Vec<EarlierRun>> {
    let mut runs = read(app, |run| {
        let HomeOverview { sessions, counts, .. } = HomeOverview::of_run(&run);
        let summary = RunSummary::of(&run);
        Some(EarlierRun {
            started_at: run.started_at,
            trigger: run.trigger,
            summary,
            sessions,
            counts,
        })
    })?;
    runs.truncate(MOST_RUNS);
    Ok(runs)
}

pub fn earlier_rows(app: &App, started_at: String) -> AppResult<Vec<Row>> {
    let runs = read(app, |run| (run.started_at == started_at).then_some(run))?;
    let files = runs.into_iter().next().ok_or(OwnError::OutOfDate)?.files;
    let sessions = app.engine()?.sessions()?;
    let titles: BTreeMap<_, _> = sessions.into_iter().map(|it| (it.id, it.title)).collect();
    let rows = files.into_iter().map(|mut file| {
        // The old plugin recorded no titles.
        file.title = file.title.take().or_else(|| titles.get(&file.session).cloned().flatten());
        Row::of(&file.file, SessionFacts::of_report(&file), app.language())
    });
    Ok(rows.collect())
}

fn read<T>(app: &App, keep: impl Fn(RunReport) -> Option<T>) -> AppResult<Vec<T>> {
    let home = app.engine()?.home;
    let journal = Settings::load(&home)?.journal_path(&home);
    Ok(journal::earlier_runs(&journal, keep).map_err(Reason::from)?)
}
