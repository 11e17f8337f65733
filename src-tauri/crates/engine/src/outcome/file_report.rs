//! The result of a run for one log.

use dsh_vacuum_log::{Method, Tally};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::finding::Meaning;
use super::plugin_fields::PluginFields;
use super::reason::Reason;
use super::repack_reason::RepackReason;
use super::status::Status;
use crate::support::text::{Explain, Explanation, Language, explain_variant};

/// One log's outcome: a `file` line of the journal. The plugin's lines lack most fields.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(default, rename_all = "camelCase")]
pub struct FileReport {
    pub file: String,
    pub status: Status,
    /// Its code is the line's `reason`, and its fields stand beside that.
    #[serde(flatten)]
    #[ts(skip)]
    pub reason: Option<Reason>,
    /// The reason in English, where something went wrong.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub error: Option<String>,
    pub rel: String,
    pub session: String,
    pub title: Option<String>,
    pub format: u32,
    pub bytes_before: u64,
    /// In a preview, what a real run would leave.
    pub bytes_after: u64,
    /// What a log that has to wait could shrink to.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub bytes_possible: Option<u64>,
    /// What the session's backups hold afterwards.
    pub backup_bytes: u64,
    /// The change of the log and its backups together.
    pub disk_change_bytes: i64,
    /// This and the next four are known once the log has been read.
    pub method: Option<Method>,
    /// The lines of a row log, or the fragments of a stream log, that a clean removes.
    pub chunks: Option<u64>,
    pub ratio: Option<f64>,
    pub events_before: Option<u64>,
    pub events_after: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub repack_reason: Option<RepackReason>,
    /// What DSH makes of the log, if it has been read and something is wrong. `check` says more.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub verdict: Option<Meaning>,
    /// The earlier `.prev` held turns that the log lacks, so it was kept under this name.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub displaced_backup: Option<String>,
    /// A rescue repaired the log first.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    #[ts(as = "Option<bool>", optional)]
    pub mended: bool,
    #[serde(flatten)]
    #[ts(skip)]
    pub(crate) plugin: PluginFields,
}

impl FileReport {
    pub(crate) fn skipped(self, reason: Reason) -> Self {
        let status = reason.status();
        let error = status.is_failure().then(|| reason.explain(Language::English).what);
        let verdict = match reason {
            Reason::Fault(_) => Some(Meaning::of(&reason)),
            _ => self.verdict,
        };
        Self { status, error, verdict, reason: Some(reason), ..self }
    }

    pub(crate) fn counted(self, method: Method, tally: &Tally) -> Self {
        Self {
            method: Some(method),
            chunks: Some(tally.removable),
            ratio: Some((tally.ratio() * 1000.0).round() / 1000.0),
            plugin: PluginFields::of_tally(method, tally),
            ..self
        }
    }

    /// The log has, or would have, `bytes`, and the old one takes the place of a backup of `replaced`.
    pub(crate) fn rewritten(self, status: Status, bytes: u64, replaced: u64) -> Self {
        Self {
            status,
            bytes_after: bytes,
            backup_bytes: self.backup_bytes + self.bytes_before - replaced,
            disk_change_bytes: self.disk_change_bytes + bytes.cast_signed()
                - replaced.cast_signed(),
            ..self
        }
    }

    /// Whether a person may ask for a forced Slim of this session.
    pub fn offers_forced_slim(&self) -> bool {
        self.repack_reason.as_ref().is_some_and(RepackReason::can_be_forced)
    }
}

impl Explain for FileReport {
    fn explain(&self, language: Language) -> Explanation {
        let by_status = serde_json::json!({ "reason": self.status, "error": self.error.as_deref().unwrap_or_default() });
        match &self.reason {
            Some(reason) => reason.explain(language),
            None => explain_variant("status", &by_status, language),
        }
    }
}
