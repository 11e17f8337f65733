//! What the app is doing, which the window asks for over and over.

use std::mem;
use std::time::Duration;

use dsh_vacuum_engine::text::{Explanation, Language};
use serde::Serialize;
use ts_rs::TS;

use crate::app::{App, State, now_ms};
use crate::homes::Tended;
use crate::jobs::{self, Activity};
use crate::news::News;
use crate::problem::Problem;
use crate::stored::Preferences;

const PROGRESS_EVERY: Duration = Duration::from_millis(200);
const IDLE_EVERY: Duration = Duration::from_secs(60);

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct AppStatus {
    revision: u64,
    version: &'static str,
    demo: bool,
    language: Language,
    preferences: Preferences,
    homes: Vec<Tended>,
    home: Option<Tended>,
    no_home: Option<Explanation>,
    list_problem: Option<Explanation>,
    job: Option<JobStatus>,
    /// `None` if automatic runs are off or paused.
    next_run: Option<NextRun>,
    has_news: bool,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
struct JobStatus {
    activity: Activity,
    bytes_done: u64,
    bytes_total: u64,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
struct NextRun {
    at_ms: u64,
    is_countdown: bool,
}

/// Answers once the state has moved on from revision `seen`, or when there is progress to show.
#[tauri::command]
pub async fn next_status(
    app: tauri::State<'_, &'static App>,
    seen: Option<u64>,
) -> Result<AppStatus, ()> {
    let patience = if app.read(|state| state.job.is_some()) { PROGRESS_EVERY } else { IDLE_EVERY };
    let mut changes = app.changes();
    let moved_on = changes.wait_for(|state| Some(state.revision) != seen);
    drop(tokio::time::timeout(patience, moved_on).await);
    Ok(app.read(|state| AppStatus {
        revision: state.revision,
        version: env!("CARGO_PKG_VERSION"),
        demo: app.places.is_demo(),
        language: state.language(),
        preferences: state.preferences.clone(),
        homes: state.homes.clone(),
        home: state.home().cloned(),
        no_home: state.no_home.clone(),
        list_problem: state.list_problem.clone(),
        job: state.job.as_ref().map(|job| JobStatus {
            activity: job.activity,
            bytes_done: job.progress.bytes_done(),
            bytes_total: job.progress.bytes_total(),
        }),
        next_run: next_run(state),
        has_news: state.window.as_ref().is_some_and(|window| !window.news.is_empty()),
    }))
}

fn next_run(state: &State) -> Option<NextRun> {
    let home = state.home().filter(|_| !state.preferences.paused)?;
    let settings = home.settings.as_ref().filter(|settings| settings.enabled)?;
    let schedule = state.memory.schedules.get(&home.path)?;
    let is_countdown = schedule.countdown_ends_ms(settings).is_some();
    Some(NextRun { at_ms: schedule.next_run_ms(settings), is_countdown })
}

pub fn news(app: &App) -> Result<News, Problem> {
    let take = |state: &mut State| state.window.as_mut().map(|it| mem::take(&mut it.news));
    Ok(app.update_quietly(take).unwrap_or_default())
}

pub fn cancel(app: &App) -> Result<(), Problem> {
    app.read(jobs::cancel);
    Ok(())
}

/// For every home: a person who says so expects nothing to be cleaned.
pub fn not_now(app: &App) -> Result<(), Problem> {
    app.update(|state| state.memory.schedules.values_mut().for_each(|it| it.hold_back(now_ms())));
    Ok(())
}
