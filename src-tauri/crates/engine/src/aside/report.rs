//! What has been set aside, and why something could not be moved.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::outcome::Error;

/// What an entry holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum AsideKind {
    /// With its subagent sessions.
    Session,
    /// A stray file or a copied folder.
    #[default]
    Path,
    Cache,
}

/// What one action set aside. It is put back or deleted as a whole.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct AsideEntry {
    /// Names the entry to put it back or delete it.
    pub name: String,
    pub kind: AsideKind,
    pub session: Option<String>,
    pub title: Option<String>,
    pub set_aside_ms: u64,
    pub bytes: u64,
    /// The subagent sessions that went with the session.
    pub subagents: Vec<SessionName>,
    /// Where its files and folders were, relative to the home if they were in it.
    pub origins: Vec<String>,
}

/// An entry that has been put back.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct PutBack {
    pub entry: AsideEntry,
    /// DSH is running, and shows the session in its workspace only after a restart.
    pub restart_dsh: bool,
}

/// For each session or entry that was asked for, its name and what became of it.
pub type AsideResults<T = AsideEntry> = Vec<(String, Result<T, Error>)>;

/// A session, as a question names it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
pub struct SessionName {
    pub id: String,
    pub title: Option<String>,
}
