//! Why a row log got Repack and not Slim.

use dsh_vacuum_log::Obstacle;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::support::disk::DiskError;
use crate::support::text::{Explain, Explanation, Language, explain_variant};

/// Something that may depend on a row log's seqs, so that they must not change.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "reason", rename_all = "kebab-case", rename_all_fields = "camelCase")]
pub enum RepackReason {
    /// A plugin's store names the session and may hold its seqs.
    PluginStore {
        path: String,
    },
    CacheNotEditable {
        path: String,
        cause: String,
    },
    UnknownStorage,
    /// A DSH that we cannot see has used this home.
    HealedHome,
    #[serde(untagged)]
    InLog(Obstacle),
}

impl RepackReason {
    /// Whether a forced Slim is on offer.
    pub fn can_be_forced(&self) -> bool {
        match self {
            Self::PluginStore { .. } => true,
            Self::InLog(obstacle) => obstacle.can_be_forced(),
            _ => false,
        }
    }
}

impl From<DiskError> for RepackReason {
    fn from(DiskError { path, source }: DiskError) -> Self {
        Self::CacheNotEditable { path: path.display().to_string(), cause: source.to_string() }
    }
}

impl Explain for RepackReason {
    fn explain(&self, language: Language) -> Explanation {
        explain_variant("repack", self, language)
    }
}
