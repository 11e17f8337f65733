//! The result of a run. Every front end shows these, and the journal stores them.

use dsh_vacuum_log::{Method, Tally};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::sessions::Session;
use crate::text::{Explain, Explanation, Language, explain_variant};
use crate::{Reason, RepackReason};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Trigger {
    /// The app's delayed run after its start.
    Boot,
    Interval,
    DshExit,
    /// A log that was in use has become idle.
    Idle,
    Tray,
    Window,
    Rescue,
    Tool,
    Route,
    #[default]
    Cli,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Status {
    Vacuumed,
    WouldVacuum,
    SkippedLive,
    BelowThreshold,
    Unreadable,
    UnreadableTail,
    Unparsable,
    PruneFailed,
    VerifyFailed,
    #[default]
    Error,
    Unsupported,
    Kept,
    Healed,
    WouldHeal,
}

impl Status {
    /// Whether the log was cleaned, or would be.
    pub fn is_handled(self) -> bool {
        matches!(self, Self::Vacuumed | Self::WouldVacuum)
    }

    /// Whether something went wrong, as against a skip.
    pub fn is_failure(self) -> bool {
        matches!(
            self,
            Self::Unreadable
                | Self::Unparsable
                | Self::PruneFailed
                | Self::VerifyFailed
                | Self::Error
        )
    }
}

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
    /// A rescue cut off a torn tail first.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    #[ts(as = "Option<bool>", optional)]
    pub mended: bool,
    #[serde(flatten)]
    #[ts(skip)]
    pub(crate) plugin: crate::journal::PluginFields,
}

impl FileReport {
    /// A report that nothing has changed.
    pub(crate) fn of(session: &Session) -> Self {
        Self {
            file: session.log.display().to_string(),
            rel: session.rel.clone(),
            session: session.id.clone(),
            title: session.title.clone(),
            format: session.format,
            bytes_before: session.bytes,
            bytes_after: session.bytes,
            backup_bytes: session.backup_bytes,
            ..Self::default()
        }
    }

    pub(crate) fn skipped(self, reason: Reason) -> Self {
        let status = reason.status();
        let error = status.is_failure().then(|| reason.explain(Language::English).what);
        Self { status, error, reason: Some(reason), ..self }
    }

    pub(crate) fn counted(self, method: Method, tally: &Tally) -> Self {
        Self {
            method: Some(method),
            chunks: Some(tally.removable),
            ratio: Some((tally.ratio() * 1000.0).round() / 1000.0),
            plugin: crate::journal::PluginFields::of_tally(method, tally),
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

/// `scanned` is the sum of the six buckets from `vacuumed` on, with `skippedInProcess`, which only
/// the plugin used.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(default, rename_all = "camelCase")]
pub struct Counters {
    pub scanned: u64,
    pub handled: u64,
    pub vacuumed: u64,
    pub would_vacuum: u64,
    pub skipped_in_process: u64,
    pub skipped_live: u64,
    pub below_threshold: u64,
    pub unreadable: u64,
    pub other: u64,
    /// Left by the limit, or by cancelling.
    pub not_scanned: u64,
}

impl Counters {
    pub fn of(files: &[FileReport], not_scanned: u64) -> Self {
        let mut counters = Self { not_scanned, scanned: files.len() as u64, ..Self::default() };
        for file in files {
            counters.handled += u64::from(file.status.is_handled());
            *match file.status {
                Status::Vacuumed => &mut counters.vacuumed,
                Status::WouldVacuum => &mut counters.would_vacuum,
                Status::SkippedLive => &mut counters.skipped_live,
                Status::BelowThreshold => &mut counters.below_threshold,
                Status::Unreadable | Status::UnreadableTail => &mut counters.unreadable,
                _ => &mut counters.other,
            } += 1;
        }
        counters
    }

    /// Under the names that the journal has for them.
    pub fn named(&self) -> [(&'static str, u64); 9] {
        [
            ("scanned", self.scanned),
            ("handled", self.handled),
            ("vacuumed", self.vacuumed),
            ("wouldVacuum", self.would_vacuum),
            ("skippedLive", self.skipped_live),
            ("belowThreshold", self.below_threshold),
            ("unreadable", self.unreadable),
            ("other", self.other),
            ("notScanned", self.not_scanned),
        ]
    }
}

/// The three figures of a saving. Since the old log is kept, a clean at first uses more disk.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(default, rename_all = "camelCase")]
pub struct Totals {
    /// Of the logs that were cleaned, or would be.
    pub bytes_before: u64,
    pub bytes_after: u64,
    /// Of all scanned sessions.
    pub backup_bytes: u64,
    pub disk_change_bytes: i64,
}

impl Totals {
    pub fn of(files: &[FileReport]) -> Self {
        let handled = || files.iter().filter(|file| file.status.is_handled());
        Self {
            bytes_before: handled().map(|file| file.bytes_before).sum(),
            bytes_after: handled().map(|file| file.bytes_after).sum(),
            backup_bytes: files.iter().map(|file| file.backup_bytes).sum(),
            disk_change_bytes: files.iter().map(|file| file.disk_change_bytes).sum(),
        }
    }

    pub fn bytes_saved(&self) -> u64 {
        self.bytes_before.saturating_sub(self.bytes_after)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct RunReport {
    /// ISO 8601, UTC.
    pub started_at: String,
    pub trigger: Trigger,
    pub dry_run: bool,
    /// Largest first.
    pub files: Vec<FileReport>,
    pub counters: Counters,
    pub totals: Totals,
    /// Also for an earlier run whose end is not in the journal.
    pub cancelled: bool,
    /// Why the journal lacks this run, if it does.
    pub journal_error: Option<Reason>,
}

impl RunReport {
    pub fn has_failures(&self) -> bool {
        self.files.iter().any(|file| file.status.is_failure())
    }

    pub(crate) fn sum_up(&mut self, not_scanned: u64) {
        self.files.sort_unstable_by(|a, b| {
            b.bytes_before.cmp(&a.bytes_before).then_with(|| a.file.cmp(&b.file))
        });
        self.counters = Counters::of(&self.files, not_scanned);
        self.totals = Totals::of(&self.files);
    }
}
