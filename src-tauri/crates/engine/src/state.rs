//! Decisions about a home that must outlast a run: `dsh-session-vacuum/state.json`.

use std::collections::BTreeSet;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::disk::Operation;
use crate::{Engine, Error};

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct State {
    version: u32,
    pub never_clean: BTreeSet<String>,
    /// Set by a healing: some DSH that we cannot see uses this home.
    pub repack_only: bool,
}

impl Default for State {
    fn default() -> Self {
        Self { version: VERSION, never_clean: BTreeSet::new(), repack_only: false }
    }
}

fn path(engine: &Engine) -> PathBuf {
    engine.home.own_dir().join("state.json")
}

impl State {
    /// A file that cannot be read is an error: it may hold a "never clean".
    pub fn load(engine: &Engine) -> Result<Self, Error> {
        let path = path(engine);
        let unusable =
            |cause: String| Error::StateUnusable { path: path.display().to_string(), cause };
        let Some(text) = engine.disk.read_text(&path)? else { return Ok(Self::default()) };
        let state: Self =
            serde_json::from_str(&text).map_err(|error| unusable(error.to_string()))?;
        if state.version > VERSION {
            return Err(unusable(format!("version {}", state.version)));
        }
        Ok(state)
    }
}

impl Engine {
    pub fn set_never_clean(&self, ids: &[&str], never_clean: bool) -> Result<(), Error> {
        self.update_state(|state| {
            for &id in ids {
                state.never_clean.remove(id);
                state.never_clean.extend(never_clean.then(|| id.to_owned()));
            }
        })
    }

    pub fn repack_only(&self) -> Result<bool, Error> {
        Ok(State::load(self)?.repack_only)
    }

    /// A person's word that no hidden DSH uses this home any more.
    pub fn allow_slim(&self) -> Result<(), Error> {
        self.update_state(|state| state.repack_only = false)
    }

    /// Has a lock of its own, so that a session can be marked while a run goes on.
    pub(crate) fn update_state(&self, change: impl FnOnce(&mut State)) -> Result<(), Error> {
        let lock_path = self.home.own_dir().join("state.lock");
        self.disk.create_folder(&self.home.own_dir())?;
        let lock = self.disk.append(&lock_path)?;
        self.disk.perform(Operation::Write, &lock_path, || lock.lock())?;
        let mut state = State::load(self)?;
        change(&mut state);
        let write = |file: &std::fs::File| Ok(serde_json::to_writer_pretty(file, &state)?);
        Ok(self.disk.replace_with(&path(self), write)?)
    }
}
