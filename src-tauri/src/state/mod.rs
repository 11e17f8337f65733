//! The data that the tray, the window and the scheduler share. It is all behind one lock, so
//! nothing may list processes or touch the disk while it holds a [`State`].

pub mod home_view;
pub mod known_problems;
pub mod plans;
pub mod run_summary;
pub mod schedule;
pub mod stored;
pub mod untold;

use std::path::PathBuf;
use std::sync::{Arc, LazyLock};

use dsh_vacuum_engine::Progress;
use dsh_vacuum_engine::storage::settings::Settings;
use dsh_vacuum_engine::support::text::{Explanation, Language};
use serde::Serialize;
use ts_rs::TS;

use self::home_view::{HomeView, Stage};
use self::plans::Plans;
use self::run_summary::RunSummary;
use self::schedule::Schedule;
use self::stored::{Preferences, SavedState};

/// Everything about the app that changes while it runs.
#[derive(Default)]
pub struct State {
    pub preferences: Preferences,
    pub saved: SavedState,
    /// The home named on the command line, which replaces all others.
    pub only_home: Option<PathBuf>,
    pub homes: HomeList,
    pub job: Option<Job>,
    /// How many jobs wait for the running one to end.
    pub queued_jobs: usize,
    pub quitting: bool,
    pub is_demo: bool,
    pub window: Option<WindowState>,
    /// When the window closed or, if that was later, when the last job since then ended.
    pub unused_since_ms: Option<u64>,
}

/// The homes that the app looks after, as they were last read from disk.
#[derive(Clone, Default, PartialEq)]
pub struct HomeList {
    pub all: Vec<ManagedHome>,
    /// Why DSH's usual home was not found.
    pub not_found: Option<Explanation>,
    /// Why the homes that a person added could not be listed.
    pub list_problem: Option<Explanation>,
}

/// One home that the app looks after.
#[derive(Clone, PartialEq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct ManagedHome {
    #[serde(skip)]
    pub root: PathBuf,
    /// The root as text, which also names the home in a command.
    pub path: String,
    /// A person added it, and so can remove it.
    pub added: bool,
    pub reachable: bool,
    pub remote: bool,
    pub settings: Option<Settings>,
    /// The limit of a run that a window watches: `maxFilesPerRun`, if `config.json` sets it.
    pub file_limit: Option<usize>,
    /// Whether the settings let automatic runs write.
    pub allows_cleaning: bool,
    /// Why there are no settings.
    pub problem: Option<Explanation>,
}

/// The long piece of work that is running.
pub struct Job {
    pub activity: Activity,
    pub progress: Arc<Progress>,
}

/// The kind of a job.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Activity {
    /// The window's own preview, which gives way to all other jobs.
    Preview,
    Measure,
    DryRun,
    Plan,
    Export,
    Clean,
    /// Fixes or compresses logs, and can stop between two of them.
    Rewrite,
    /// Moves or deletes files, which is quick and cannot be cancelled.
    Change,
}

impl Activity {
    pub fn changes_home(self) -> bool {
        matches!(self, Self::Clean | Self::Rewrite | Self::Change)
    }
}

/// What is kept only while there is a window.
#[derive(Default)]
pub struct WindowState {
    /// Tells one loading of the page from another. `None` until the page has loaded.
    pub page_id: Option<u32>,
    pub has_drawn_list: bool,
    pub view: HomeView,
    pub plans: Plans,
    /// Not yet sent to the page.
    pub events: Vec<WindowEvent>,
}

/// Something that the page should react to once.
#[derive(Serialize, TS)]
#[serde(tag = "event", rename_all = "kebab-case", rename_all_fields = "camelCase")]
pub enum WindowEvent {
    /// A clean of the shown home has ended. `problem` is the first thing that it could not do.
    Cleaned { summary: Box<RunSummary>, problem: Option<Explanation> },
    /// A person chose "Free the backups" in the tray.
    OfferFreeing,
}

impl State {
    pub fn language(&self) -> Language {
        static SYSTEM: LazyLock<Language> = LazyLock::new(Language::of_system);
        self.preferences.language.unwrap_or(*SYSTEM)
    }

    /// The home that the window shows.
    pub fn shown_home(&self) -> Option<&ManagedHome> {
        let is_chosen = |home: &&ManagedHome| Some(&home.path) == self.preferences.home.as_ref();
        self.homes.all.iter().find(is_chosen).or(self.homes.all.first())
    }

    pub fn view(&self) -> Option<&HomeView> {
        self.window.as_ref().map(|window| &window.view)
    }

    pub fn view_mut(&mut self) -> Option<&mut HomeView> {
        self.window.as_mut().map(|window| &mut window.view)
    }

    /// The window, if it is open and shows `home`.
    pub fn window_showing(&mut self, home: &ManagedHome) -> Option<&mut WindowState> {
        let is_shown = self.shown_home().is_some_and(|shown| shown.root == home.root);
        self.window.as_mut().filter(|_| is_shown)
    }

    pub fn schedule(&self, home: &ManagedHome) -> Option<&Schedule> {
        self.saved.schedules.get(&home.path)
    }

    pub fn change_schedule(&mut self, home: &ManagedHome, change: impl FnOnce(&mut Schedule)) {
        self.saved.schedules.get_mut(&home.path).map(change);
    }

    /// Whether a session of `home` that has to wait will be cleaned without a person's help.
    pub fn cleans_by_itself(&self, home: &ManagedHome) -> bool {
        let is_held_back = self.schedule(home).is_some_and(Schedule::is_held_back);
        home.allows_cleaning && !home.remote && !self.preferences.paused && !is_held_back
    }

    /// Has the shown home listed and previewed again.
    pub fn reload_view(&mut self) {
        self.cancel_preview();
        if let Some(view) = self.view_mut() {
            view.stage = Stage::Stale;
        }
    }

    pub fn cancel_preview(&self) {
        if self.job.as_ref().is_some_and(|job| job.activity == Activity::Preview) {
            self.cancel_job();
        }
    }

    pub fn cancel_job(&self) {
        if let Some(job) = &self.job {
            job.progress.cancel();
        }
    }
}
