//! What a sweep found and did.

use serde::Serialize;
use ts_rs::TS;

use crate::support::text::{Explain, Explanation, Language, explain_variant};

const MOST_WARNINGS: usize = 100;

/// The result of one sweep.
#[derive(Clone, Debug, Default, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct SweepReport {
    pub dry_run: bool,
    /// `None` if the sweep was stopped, and so only measured.
    pub period_days: Option<u32>,
    pub stopped: Option<SweepStop>,
    /// The files that were there when the sweep began.
    pub files: u64,
    pub bytes: u64,
    /// Those that were deleted or, in a dry run, would be.
    pub swept_files: u64,
    pub swept_bytes: u64,
    pub pruned_folders: u64,
    /// Largest first.
    pub groups: Vec<SpillGroup>,
    /// Only the first hundred warnings are kept.
    pub warnings: Vec<SweepWarning>,
    pub warning_count: u64,
    /// How many of the warnings are failures, not folders left alone on purpose.
    pub failures: u64,
    pub cancelled: bool,
}

impl SweepReport {
    pub(super) fn warn(&mut self, warning: SweepWarning) {
        self.warning_count += 1;
        self.failures += u64::from(matches!(warning, SweepWarning::Failed { .. }));
        if self.warnings.len() < MOST_WARNINGS {
            self.warnings.push(warning);
        }
    }
}

/// Oversized tool results, or saved command output.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum SpillKind {
    #[default]
    Spill,
    Subprocess,
}

/// The spill files of one session in all roots, or all saved command output.
#[derive(Clone, Debug, Default, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct SpillGroup {
    pub kind: SpillKind,
    /// The hash of the session's id. Command output has none.
    pub hash: Option<String>,
    /// `None` if no session of this home has that hash.
    pub session: Option<String>,
    pub title: Option<String>,
    pub files: u64,
    pub bytes: u64,
    pub swept_files: u64,
    pub swept_bytes: u64,
    pub oldest_ms: u64,
    pub newest_ms: u64,
}

/// Why a sweep deleted nothing.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(tag = "reason", rename_all = "kebab-case", rename_all_fields = "camelCase")]
pub enum SweepStop {
    TurnedOff,
    TurnedOffElsewhere { path: String },
    PeriodUnknown { path: String },
}

impl Explain for SweepStop {
    fn explain(&self, language: Language) -> Explanation {
        explain_variant("spill", self, language)
    }
}

/// A folder that a sweep left alone, or a failure.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(tag = "reason", rename_all = "kebab-case", rename_all_fields = "camelCase")]
pub enum SweepWarning {
    UnsafeFolder {
        path: String,
    },
    UnsafeAncestor {
        path: String,
    },
    NotAFolder {
        path: String,
    },
    Failed {
        path: String,
        error: String,
    },
    NotJournaled {
        path: String,
        error: String,
    },
    /// Files that may belong to another home follow that home's longer period.
    OthersStayLonger {
        days: u32,
    },
    /// The same, where that home keeps them for ever or its period is unknown.
    OthersStay,
}

impl Explain for SweepWarning {
    fn explain(&self, language: Language) -> Explanation {
        explain_variant("spill", self, language)
    }
}
