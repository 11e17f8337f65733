//! The state that the tray, the window and the automatic runs share.

use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock, Mutex};
use std::thread::JoinHandle;
use std::time::UNIX_EPOCH;

use dsh_vacuum_engine::Engine;
use dsh_vacuum_engine::doctor::Finding;
use dsh_vacuum_engine::home::{self, Home, HomeError};
use dsh_vacuum_engine::hosts::{Hosts, ProcessSource, SystemProcesses};
use dsh_vacuum_engine::sessions::Session;
use dsh_vacuum_engine::spill::SpillScope;
use dsh_vacuum_engine::text::{Explanation, Language};
use tauri::{AppHandle, Manager};
use tokio::sync::watch;

use crate::care::schedule::Schedule;
use crate::homes::Tended;
use crate::jobs::Job;
use crate::news::News;
use crate::problem::{Problem, Trouble};
use crate::stored::{Memory, Preferences, Stored};

/// The parts of the computer that the app may look at.
pub struct Places {
    pub config: PathBuf,
    pub processes: Arc<dyn ProcessSource>,
    /// Stands in for the temp folder that all homes share.
    pub demo_temp: Option<PathBuf>,
}

impl Places {
    pub fn of_user() -> Result<Self, HomeError> {
        let config = home::config_folder()?;
        Ok(Self { config, processes: Arc::new(SystemProcesses), demo_temp: None })
    }

    pub fn is_demo(&self) -> bool {
        self.demo_temp.is_some()
    }

    pub fn hosts(&self) -> Hosts {
        Hosts::find(&*self.processes)
    }

    pub fn dsh_is_running(&self) -> bool {
        self.hosts().blocker().is_some()
    }

    pub fn spill_scope(&self) -> SpillScope {
        match self.demo_temp.clone() {
            Some(temp) => SpillScope { temp, homes: Ok(Vec::new()) },
            None => SpillScope::of_user(&self.hosts()),
        }
    }
}

#[derive(Default)]
pub struct State {
    pub revision: u64,
    pub preferences: Preferences,
    pub memory: Memory,
    /// Named on the command line, in place of all others.
    pub only_home: Option<PathBuf>,
    pub homes: Vec<Tended>,
    /// Where we looked in vain.
    pub no_home: Option<Explanation>,
    /// Why the homes that a person added are not among them.
    pub list_problem: Option<Explanation>,
    pub job: Option<Job>,
    pub quitting: bool,
    pub window: Option<Shown>,
    /// When the window closed or, if that was later, when work last ended since.
    pub unused_since_ms: Option<u64>,
}

/// What is kept only while there is a window.
#[derive(Default)]
pub struct Shown {
    /// The first list is made while the page loads.
    pub first_list: Option<JoinHandle<Result<Vec<Session>, Problem>>>,
    pub news: News,
    /// The window can have only these repaired, so it never names a file of its own choosing.
    pub findings: Vec<Finding>,
}

impl State {
    pub fn language(&self) -> Language {
        static SYSTEM: LazyLock<Language> = LazyLock::new(Language::of_system);
        self.preferences.language.unwrap_or(*SYSTEM)
    }

    /// The home that the window shows.
    pub fn home(&self) -> Option<&Tended> {
        let chosen = |home: &&Tended| Some(&home.path) == self.preferences.home.as_ref();
        self.homes.iter().find(chosen).or(self.homes.first())
    }

    pub fn change_schedule(&mut self, home: &Tended, change: impl FnOnce(&mut Schedule)) {
        self.memory.schedules.get_mut(&home.path).map(change);
    }
}

pub struct App {
    pub handle: AppHandle,
    pub places: Places,
    /// Held by the one job that may run.
    pub turn: Mutex<()>,
    state: watch::Sender<State>,
}

impl App {
    /// The app lasts as long as the process, so every thread may simply borrow it.
    pub fn install(
        handle: &AppHandle,
        places: Places,
        only_home: Option<PathBuf>,
    ) -> &'static Self {
        let (preferences, memory) = (Stored::load(&places.config), Stored::load(&places.config));
        let state =
            watch::Sender::new(State { preferences, memory, only_home, ..State::default() });
        let app = Self { handle: handle.clone(), places, turn: Mutex::default(), state };
        let app: &'static Self = Box::leak(Box::new(app));
        handle.manage(app);
        app
    }

    pub fn of(handle: &AppHandle) -> Option<&'static Self> {
        handle.try_state::<&'static Self>().map(|app| *app)
    }

    pub fn read<T>(&self, look: impl FnOnce(&State) -> T) -> T {
        look(&self.state.borrow())
    }

    /// Changes the state, and has the tray and the window show it.
    pub fn update(&self, change: impl FnOnce(&mut State)) {
        self.state.send_modify(|state| {
            change(state);
            state.revision += 1;
        });
    }

    /// For a change that need not be shown at once.
    pub fn update_quietly<T>(&self, change: impl FnOnce(&mut State) -> T) -> T {
        let mut result = None;
        self.state.send_if_modified(|state| {
            result = Some(change(state));
            false
        });
        result.expect("the change has been made")
    }

    pub fn changes(&self) -> watch::Receiver<State> {
        self.state.subscribe()
    }

    pub fn language(&self) -> Language {
        self.read(State::language)
    }

    pub fn set_preferences(&self, change: impl FnOnce(&mut Preferences)) -> Result<(), Problem> {
        let mut saved = Ok(());
        self.update(|state| {
            change(&mut state.preferences);
            saved = state.preferences.save(&self.places.config);
        });
        saved
    }

    /// As [`Self::update`], for what should outlast the process. Its loss only repeats a notification.
    pub fn remember(&self, change: impl FnOnce(&mut Memory)) {
        self.update(|state| change(&mut state.memory));
        let _ = self.save_memory();
    }

    pub fn save_memory(&self) -> Result<(), Problem> {
        // The writer's lock keeps two saves apart.
        self.update_quietly(|state| state.memory.save(&self.places.config))
    }

    pub fn engine_at(&self, root: &Path) -> Result<Engine, Problem> {
        Ok(Engine { processes: self.places.processes.clone(), ..Engine::new(Home::at(root)?) })
    }

    /// Of the home that the window shows.
    pub fn engine(&self) -> Result<Engine, Problem> {
        let root = self.read(|state| state.home().map(|home| home.root.clone()));
        self.engine_at(&root.ok_or(Trouble::NoHome)?)
    }
}

pub fn now_ms() -> u64 {
    UNIX_EPOCH.elapsed().map_or(0, |since| since.as_millis() as u64)
}
