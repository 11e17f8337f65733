//! Earlier runs, from the journal.

use dsh_vacuum_engine::report::{Counters, RunReport, Trigger};
use dsh_vacuum_engine::settings::Settings;
use dsh_vacuum_engine::spill::SweepReport;
use dsh_vacuum_engine::{Reason, journal};
use serde::Serialize;
use ts_rs::TS;

use crate::app::App;
use crate::news::Outcome;
use crate::problem::{Problem, Trouble};
use crate::summary::Summary;

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct EarlierRun {
    started_at: String,
    trigger: Trigger,
    summary: Summary,
    counters: Counters,
}

/// Newest first.
pub fn earlier_runs(app: &App) -> Result<Vec<EarlierRun>, Problem> {
    let heading = |run: RunReport| EarlierRun {
        summary: Summary::of(&run, &SweepReport::default()),
        started_at: run.started_at,
        trigger: run.trigger,
        counters: run.counters,
    };
    read(app, |run| Some(heading(run)))
}

pub fn earlier_outcomes(app: &App, started_at: String) -> Result<Vec<Outcome>, Problem> {
    let run = read(app, |run| (run.started_at == started_at).then_some(run))?.into_iter().next();
    let (files, language) = (run.ok_or(Trouble::OutOfDate)?.files, app.language());
    Ok(files.into_iter().map(|file| Outcome::of(file, language)).collect())
}

fn read<T>(app: &App, keep: impl Fn(RunReport) -> Option<T>) -> Result<Vec<T>, Problem> {
    let home = app.engine()?.home;
    let journal = Settings::load(&home)?.journal_path(&home);
    Ok(journal::earlier_runs(&journal, keep).map_err(Reason::from)?)
}
