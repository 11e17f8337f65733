//! The result of a whole run. Every front end shows it, and the journal stores it.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::file_report::FileReport;
use super::reason::Reason;
use super::status::Status;

/// What started a run, as the journal names it.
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
    /// Logs that the run did not reach, because of its limit or because it was cancelled.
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

    /// Each counter with its name in the journal.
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

/// A run's sizes. The old logs are kept as backups, so at first a clean uses more disk.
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

/// Everything that one run did, or would do.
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
    /// Also true for an earlier run whose end is missing from the journal.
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
