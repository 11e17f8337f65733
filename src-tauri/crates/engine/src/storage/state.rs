//! Decisions about a home that must outlast a run: `dsh-session-vacuum/state.json`.

use std::collections::BTreeSet;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::dsh::context::Context;
use crate::outcome::{Error, Reason};
use crate::support::disk::Operation;
use crate::support::text::{Explain, Explanation, Language};

const VERSION: u32 = 1;
/// How long the evidence of an unseen writer counts.
const UNSEEN_WRITER_MS: u64 = 24 * 60 * 60 * 1000;

/// The content of `state.json`.
#[derive(Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct State {
    version: u32,
    pub never_clean: BTreeSet<String>,
    /// Set by a healing: some DSH that we cannot see uses this home.
    pub repack_only: bool,
    /// The latest evidence of one, however old.
    #[serde(skip_serializing_if = "Option::is_none")]
    unseen_writer: Option<UnseenWriter>,
}

/// Evidence of a DSH that we cannot see: a row log grew while no host was running.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct UnseenWriter {
    /// The session whose log grew.
    pub session: String,
    pub seen_ms: u64,
    /// Until then, automatic runs leave the home's row logs alone.
    pub until_ms: u64,
}

impl From<&UnseenWriter> for Reason {
    fn from(writer: &UnseenWriter) -> Self {
        Self::UnseenWriter { written_session: writer.session.clone() }
    }
}

impl Explain for UnseenWriter {
    fn explain(&self, language: Language) -> Explanation {
        Reason::from(self).explain(language)
    }
}

impl Default for State {
    fn default() -> Self {
        Self {
            version: VERSION,
            never_clean: BTreeSet::new(),
            repack_only: false,
            unseen_writer: None,
        }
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

    /// The evidence of an unseen writer, while it still counts.
    pub fn unseen_writer(&self, context: Context) -> Option<UnseenWriter> {
        self.unseen_writer.clone().filter(|writer| context.now_ms() < writer.until_ms)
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

/// Lifts the restriction to Repack, when a person says that no unseen DSH uses this home any more.
pub(crate) fn allow_slim(context: Context) -> Result<(), Error> {
    update_state(context, |state| state.repack_only = false)
}

pub(crate) fn record_unseen_writer(context: Context, session: &str) -> Result<(), Error> {
    let seen_ms = context.now_ms();
    let until_ms = seen_ms + UNSEEN_WRITER_MS;
    let writer = UnseenWriter { session: session.into(), seen_ms, until_ms };
    update_state(context, |state| state.unseen_writer = Some(writer))
}

pub(crate) fn forget_unseen_writer(context: Context) -> Result<(), Error> {
    update_state(context, |state| state.unseen_writer = None)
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
