//! Why something cannot be set aside or put back.

use serde::Serialize;

use crate::support::text::{Explain, Explanation, Language, explain_variant};

/// Why a move into or out of the aside folder was refused.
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
