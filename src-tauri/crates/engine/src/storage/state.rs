//! Decisions about a home that must outlast a run: `dsh-session-vacuum/state.json`.

use std::collections::BTreeSet;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::dsh::context::Context;
use crate::outcome::Error;
use crate::support::disk::Operation;

const VERSION: u32 = 1;

/// The content of `state.json`.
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

fn path(context: Context) -> PathBuf {
    context.home.own_dir().join("state.json")
}

impl State {
    /// A file that cannot be read is an error: it may hold a "never clean".
    pub fn load(context: Context) -> Result<Self, Error> {
        let path = path(context);
        let unusable =
            |cause: String| Error::StateUnusable { path: path.display().to_string(), cause };
        let Some(text) = context.disk.read_text(&path)? else { return Ok(Self::default()) };
        let state: Self =
            serde_json::from_str(&text).map_err(|error| unusable(error.to_string()))?;
        if state.version > VERSION {
            return Err(unusable(format!("version {}", state.version)));
        }
        Ok(state)
    }
}

pub(crate) fn set_never_clean(
    context: Context,
    ids: &[&str],
    never_clean: bool,
) -> Result<(), Error> {
    update_state(context, |state| {
        for &id in ids {
            state.never_clean.remove(id);
            state.never_clean.extend(never_clean.then(|| id.to_owned()));
        }
    })
}

pub(crate) fn is_repack_only(context: Context) -> Result<bool, Error> {
    Ok(State::load(context)?.repack_only)
}

/// A person's word that no hidden DSH uses this home any more.
pub(crate) fn allow_slim(context: Context) -> Result<(), Error> {
    update_state(context, |state| state.repack_only = false)
}

/// Has a lock of its own, so that a session can be marked while a run goes on.
pub(crate) fn update_state(context: Context, change: impl FnOnce(&mut State)) -> Result<(), Error> {
    let lock_path = context.home.own_dir().join("state.lock");
    context.disk.create_folder(&context.home.own_dir())?;
    let lock = context.disk.append(&lock_path)?;
    context.disk.perform(Operation::Write, &lock_path, || lock.lock())?;
    let mut state = State::load(context)?;
    change(&mut state);
    let write = |file: &std::fs::File| Ok(serde_json::to_writer_pretty(file, &state)?);
    Ok(context.disk.replace_with(&path(context), write)?)
}
