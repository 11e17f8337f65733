//! The breakdown that `list` and the Space view show. Sizes are file lengths.

use std::collections::BTreeMap;

use serde::Serialize;
use ts_rs::TS;

use super::spill::SweepReport;

/// Each byte is in exactly one part. They are in the order in which to show them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Part {
    /// What a clean leaves of the logs of sessions that are neither archived nor empty.
    Content,
    /// What a clean removes from those logs.
    Fragments,
    Backups,
    Aside,
    Superseded,
    /// The logs of archived sessions.
    Archived,
    /// The logs of sessions without a turn.
    Empty,
    Attachments,
    Cache,
    Spill,
    Subprocess,
    /// Profiles, settings, journals and all else in the home.
    Other,
}

impl Part {
    pub const ALL: [Self; 12] = [
        Self::Content,
        Self::Fragments,
        Self::Backups,
        Self::Aside,
        Self::Superseded,
        Self::Archived,
        Self::Empty,
        Self::Attachments,
        Self::Cache,
        Self::Spill,
        Self::Subprocess,
        Self::Other,
    ];
}

/// Where the space of one home goes.
#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Space {
    pub total_bytes: u64,
    /// Every part, even those of no size. They add up to the total.
    pub parts: Vec<PartSize>,
    /// Largest first.
    pub projects: Vec<ProjectSpace>,
    pub stale_cache: StaleCache,
    /// A dry run of the sweep.
    pub spill: SweepReport,
    /// The largest files of the part `Other`, which we never change. Largest first.
    pub large_files: Vec<LargeFile>,
    /// Folders and files that could not be measured.
    pub unreadable: Vec<String>,
}

/// The size of one part.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct PartSize {
    pub part: Part,
    pub bytes: u64,
    /// The most that the part's action can free.
    pub freeable_bytes: u64,
}

/// The sessions of one project.
#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct ProjectSpace {
    /// The sessions' working folder, if they have one.
    pub project: Option<String>,
    pub bytes: u64,
    /// Largest first.
    pub sessions: Vec<SessionSpace>,
}

/// The space of one session.
#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct SessionSpace {
    pub id: String,
    pub title: Option<String>,
    pub archived: bool,
    pub empty: bool,
    pub bytes: u64,
    /// Only the parts that have a size.
    pub parts: BTreeMap<Part, u64>,
}

/// What setting the cache aside would move.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct StaleCache {
    /// Entries whose session is gone.
    pub orphans: usize,
    pub orphan_bytes: u64,
    /// The single-file cache of older hosts, if it is large enough to endanger DSH; else 0.
    pub oversized_bytes: u64,
}

/// A file of 10 MB or more that we do not manage.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
pub struct LargeFile {
    /// From the home.
    pub path: String,
    pub bytes: u64,
}
