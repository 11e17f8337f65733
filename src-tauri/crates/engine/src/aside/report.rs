//! What has been set aside, and why something could not be moved.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::text::{Explain, Explanation, Language, explain_variant};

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

/// What one order moved. It is put back or deleted as a whole.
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
    /// Where its files and folders were, relative to the home if they were in it.
    pub origins: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct PutBack {
    pub entry: AsideEntry,
    /// DSH is running, and shows the session in its workspace only after a restart.
    pub restart_dsh: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, thiserror::Error)]
#[serde(tag = "reason", rename_all = "kebab-case", rename_all_fields = "camelCase")]
#[error("{}", self.explain(Language::English).what)]
pub enum AsideError {
    Scheduled {
        id: String,
    },
    NotMovable {
        path: String,
    },
    CurrentGeneration {
        path: String,
    },
    OtherVolume {
        path: String,
    },
    NoStaleCache,
    /// For the cache and the workspaces, which a running host holds in memory.
    StoreInUse {
        process: String,
    },
    NoSuchEntry {
        name: String,
    },
    RecordUnusable {
        path: String,
    },
    Occupied {
        path: String,
    },
    CacheOutdated,
}

impl Explain for AsideError {
    fn explain(&self, language: Language) -> Explanation {
        explain_variant("aside", self, language)
    }
}
