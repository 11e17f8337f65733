//! The running app: its state behind one lock, and the parts of the computer that it may look at.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use dsh_vacuum_engine::Engine;
use dsh_vacuum_engine::dsh::environment::Environment;
use dsh_vacuum_engine::dsh::hosts::{Hosts, ProcessSource, SystemProcesses};
use dsh_vacuum_engine::outcome::HomeError;
use dsh_vacuum_engine::space::spill::SpillScope;
use dsh_vacuum_engine::storage::host_finder::HostFinder;
use dsh_vacuum_engine::storage::kept_homes::KeptHomes;
use dsh_vacuum_engine::support::text::Language;
use parking_lot::Mutex;
use tauri::{AppHandle, Manager};
use tokio::sync::watch;

use crate::error::{AppResult, OwnError};
use crate::state::stored::{Preferences, SavedState, Stored};
use crate::state::{ManagedHome, State};

/// The user's real folders and processes, or the demo's stand-ins for them.
pub struct Platform {
    pub environment: Environment,
    pub config_folder: PathBuf,
    pub processes: Arc<dyn ProcessSource>,
    pub is_demo: bool,
}

impl Platform {
    pub fn of_user() -> AppResult<Self> {
        let environment = Environment::of_process();
        Ok(Self {
            config_folder: environment.config_folder.clone().ok_or(HomeError::NoUserFolder)?,
            environment,
            processes: Arc::new(SystemProcesses),
            is_demo: false,
        })
    }

    pub fn added_homes(&self) -> KeptHomes {
        KeptHomes::in_folder(&self.config_folder)
    }

    pub fn host_finder(&self) -> HostFinder<'_> {
        HostFinder::new(&*self.processes, &self.environment)
    }

    pub fn hosts(&self) -> Hosts {
        self.host_finder().find()
    }

    pub fn dsh_is_running(&self) -> bool {
        self.hosts().blocker().is_some()
    }

    pub fn spill_scope(&self) -> SpillScope {
        SpillScope::of_user(&self.hosts(), &self.environment)
    }
}

/// The one object that every thread of the app shares.
pub struct App {
    pub handle: AppHandle,
    pub platform: Platform,
    /// Held by the one job that may run.
    pub job_lock: Mutex<()>,
    /// Held from reading a value to writing its file, so that an older one never wins.
    save_lock: Mutex<()>,
    state: watch::Sender<State>,
}

impl App {
    /// The app lasts as long as the process, so every thread may simply borrow it.
    pub fn install(
        handle: &AppHandle,
        platform: Platform,
        only_home: Option<PathBuf>,
    ) -> &'static Self {
        let state = State {
            preferences: Stored::load(&platform.config_folder),
            saved: Stored::load(&platform.config_folder),
            only_home,
            is_demo: platform.is_demo,
            ..State::default()
        };
        let app: &'static Self = Box::leak(Box::new(Self {
            handle: handle.clone(),
            platform,
            job_lock: Mutex::default(),
            save_lock: Mutex::default(),
            state: watch::Sender::new(state),
        }));
        handle.manage(app);
        app
    }

    pub fn of(handle: &AppHandle) -> Option<&'static Self> {
        handle.try_state::<&'static Self>().map(|app| *app)
    }

    pub fn read<T>(&self, look: impl FnOnce(&State) -> T) -> T {
        look(&self.state.borrow())
    }

    /// Changes the state, and wakes the tray and the window to show it.
    pub fn update<T>(&self, change: impl FnOnce(&mut State) -> T) -> T {
        self.modify(change, true)
    }

    /// Changes the state, and wakes nobody.
    pub fn update_quietly<T>(&self, change: impl FnOnce(&mut State) -> T) -> T {
        self.modify(change, false)
    }

    fn modify<T>(&self, change: impl FnOnce(&mut State) -> T, wake: bool) -> T {
        let mut result = None;
        self.state.send_if_modified(|state| {
            result = Some(change(state));
            wake
        });
        result.expect("the change has been made")
    }

    pub fn changes(&self) -> watch::Receiver<State> {
        self.state.subscribe()
    }

    /// Blocks the calling thread until an [`Self::update`] makes `condition` true.
    pub fn wait_until(&self, condition: impl FnMut(&State) -> bool) {
        drop(tauri::async_runtime::block_on(self.changes().wait_for(condition)));
    }

    pub fn language(&self) -> Language {
        self.read(State::language)
    }

    pub fn set_preferences(&self, change: impl FnOnce(&mut Preferences)) -> AppResult<()> {
        self.update(|state| change(&mut state.preferences));
        self.save(|state| &state.preferences)
    }

    /// Changes what outlasts the process. If saving fails, a notification may only be repeated.
    pub fn remember<T>(&self, change: impl FnOnce(&mut SavedState) -> T) -> T {
        let result = self.update(|state| change(&mut state.saved));
        let _ = self.save(|state| &state.saved);
        result
    }

    pub fn save<T: Stored + Clone>(&self, part: impl FnOnce(&State) -> &T) -> AppResult<()> {
        let _saving = self.save_lock.lock();
        let value = self.read(|state| part(state).clone());
        let saved = value.save(&self.platform.config_folder);
        saved.inspect_err(|_| tracing::warn!(file = T::FILE, "could not be saved"))
    }

    pub fn engine_at(&self, root: &Path) -> AppResult<Engine> {
        let engine = Engine::locate(Some(root), &self.platform.environment)?;
        Ok(Engine { processes: self.platform.processes.clone(), ..engine })
    }

    pub fn shown_home(&self) -> AppResult<ManagedHome> {
        Ok(self.read(|state| state.shown_home().cloned()).ok_or(OwnError::NoHome)?)
    }

    /// The engine for the home that the window shows.
    pub fn engine(&self) -> AppResult<Engine> {
        self.engine_at(&self.shown_home()?.root)
    }
}
