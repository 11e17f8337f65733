//! What the app says about itself and about the shown home, in every update of the window.

use dsh_vacuum_engine::dsh::hosts::Blocker;
use dsh_vacuum_engine::overview::HomeOverview;
use dsh_vacuum_engine::support::text::{Explanation, Language};
use serde::Serialize;
use ts_rs::TS;

use crate::state::home_view::{HomeView, Stage};
use crate::state::stored::Preferences;
use crate::state::{Activity, ManagedHome, State};
use crate::system::project_page;

/// All that the page draws, apart from the rows.
#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct AppStatus {
    version: &'static str,
    has_project_page: bool,
    demo: bool,
    language: Language,
    preferences: Preferences,
    homes: Vec<ManagedHome>,
    home: Option<ManagedHome>,
    no_home: Option<Explanation>,
    list_problem: Option<Explanation>,
    job: Option<JobStatus>,
    /// `None` if automatic runs are off or paused.
    next_run: Option<NextRun>,
    /// Whether sessions that have to wait will be cleaned without a person's help.
    cleans_by_itself: bool,
    view: ViewStatus,
}

/// How far the running job has come.
#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
struct JobStatus {
    activity: Activity,
    can_cancel: bool,
    bytes_done: u64,
    bytes_total: u64,
}

/// The next automatic run.
#[derive(Serialize, TS)]
#[serde(tag = "kind", rename_all = "kebab-case", rename_all_fields = "camelCase")]
enum NextRun {
    /// Its countdown starts when the preview is complete.
    AfterPreview,
    /// `other_home` is set if the run is not for the shown home.
    Countdown {
        at_ms: u64,
        dry_run: bool,
        other_home: Option<String>,
    },
    Later {
        at_ms: u64,
        dry_run: bool,
    },
}

/// The shown home as a whole.
#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
struct ViewStatus {
    stage: Stage,
    loads: u64,
    is_listed: bool,
    failure: Option<Explanation>,
    overview: HomeOverview,
    bytes_ever_saved: u64,
    expired_spill_files: u64,
    blockers: Vec<BlockerRow>,
    has_unseen_writer: bool,
    repack_only: bool,
    old_plugin: Vec<Explanation>,
    newer_homes: Vec<String>,
}

/// A program that is DSH, or may be.
#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
struct BlockerRow {
    blocker: Blocker,
    can_dismiss: bool,
}

impl BlockerRow {
    fn of(blocker: &Blocker) -> Self {
        Self { can_dismiss: blocker.can_be_dismissed(), blocker: blocker.clone() }
    }
}

impl AppStatus {
    /// `None` if there is no window.
    pub fn of(state: &State) -> Option<Self> {
        let home = state.shown_home();
        Some(Self {
            version: env!("CARGO_PKG_VERSION"),
            has_project_page: project_page::ADDRESS.is_some(),
            demo: state.is_demo,
            language: state.language(),
            preferences: state.preferences.clone(),
            homes: state.homes.all.clone(),
            home: home.cloned(),
            no_home: state.homes.not_found.clone(),
            list_problem: state.homes.list_problem.clone(),
            job: state.job.as_ref().map(|job| JobStatus {
                activity: job.activity,
                can_cancel: job.activity != Activity::Change,
                bytes_done: job.progress.bytes_done(),
                bytes_total: job.progress.bytes_total(),
            }),
            next_run: next_run(state).filter(|_| !state.preferences.paused),
            cleans_by_itself: home.is_some_and(|home| state.cleans_by_itself(home))
                && !state.view()?.facts.has_unseen_writer,
            view: ViewStatus::of(state.view()?, home, state.language()),
        })
    }

    pub fn has_job(&self) -> bool {
        self.job.is_some()
    }
}

fn next_run(state: &State) -> Option<NextRun> {
    let shown = state.shown_home()?;
    let countdown = |home: &ManagedHome| {
        Some(NextRun::Countdown {
            at_ms: state.schedule(home)?.countdown_ends_ms()?,
            dry_run: !home.allows_cleaning,
            other_home: (home.root != shown.root).then(|| home.path.clone()),
        })
    };
    if let Some(countdown) = state.homes.all.iter().find_map(countdown) {
        return Some(countdown);
    }
    let settings = shown.settings.as_ref().filter(|settings| settings.enabled)?;
    let schedule = state.schedule(shown)?;
    Some(if schedule.awaits_first_run() {
        NextRun::AfterPreview
    } else {
        NextRun::Later { at_ms: schedule.next_run_ms(settings), dry_run: !shown.allows_cleaning }
    })
}

impl ViewStatus {
    fn of(view: &HomeView, home: Option<&ManagedHome>, language: Language) -> Self {
        let facts = &view.facts;
        // No automatic run changes a remote home.
        let file_limit = home.and_then(|home| if home.remote { Some(0) } else { home.file_limit });
        let overview = view.overview(file_limit);
        Self {
            stage: view.stage,
            loads: view.loads,
            is_listed: view.is_listed,
            failure: view.failure.as_ref().map(|error| error.explain(language)),
            bytes_ever_saved: overview.cleaned.bytes_saved + view.saved_before_upgrades,
            overview,
            expired_spill_files: view.sweep.as_ref().map_or(0, |plan| plan.report.swept_files),
            blockers: facts.blockers.iter().map(BlockerRow::of).collect(),
            has_unseen_writer: facts.has_unseen_writer,
            repack_only: facts.repack_only,
            old_plugin: facts.old_plugin.iter().map(|mount| mount.explain(language)).collect(),
            newer_homes: facts.newer_homes.iter().map(|root| root.display().to_string()).collect(),
        }
    }
}
