//! A run in a few figures, for a notification, the tray's menu and the window's messages.

use dsh_vacuum_engine::outcome::{FileReport, RunReport, Status};
use dsh_vacuum_engine::overview::{HomeOverview, Saving, SessionState};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// The figures of one run, or of several added together. It holds no title and no path.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(default, rename_all = "camelCase")]
pub struct RunSummary {
    pub dry_run: bool,
    pub cancelled: bool,
    /// The sessions that were cleaned or, in a dry run, would be.
    pub handled: u64,
    pub bytes_before: u64,
    pub bytes_after: u64,
    pub backup_bytes: u64,
    pub in_use: u64,
    /// The sessions in use that are known to shrink.
    pub waiting: Saving,
    /// Sessions that are still big enough to crash DSH.
    pub dangerous: u64,
    pub needs_fix: u64,
    pub failed: u64,
    pub healed: u64,
    /// Old backups that were kept under another name, because they hold turns that the log lacks.
    pub displaced: u64,
    /// Sessions that could shrink, but that the run's limit left out.
    pub left: u64,
    pub deleted_backups: u64,
    pub deleted_backup_bytes: u64,
    pub swept_files: u64,
    pub swept_bytes: u64,
    pub sweep_failures: u64,
}

impl RunSummary {
    pub fn of(report: &RunReport) -> Self {
        let overview = HomeOverview::of_reports(&report.files);
        let count = |test: fn(&FileReport) -> bool| {
            report.files.iter().filter(|file| test(file)).count() as u64
        };
        Self {
            dry_run: report.dry_run,
            cancelled: report.cancelled,
            handled: report.counters.handled,
            bytes_before: report.totals.bytes_before,
            bytes_after: report.totals.bytes_after,
            backup_bytes: overview.backup_bytes,
            in_use: report.counters.skipped_live,
            waiting: overview.waiting,
            dangerous: overview.dangerous,
            needs_fix: overview.count(SessionState::NeedsFix),
            failed: overview.count(SessionState::Failed),
            healed: count(|file| file.status == Status::Healed),
            displaced: count(|file| file.displaced_backup.is_some()),
            ..Self::default()
        }
    }

    pub fn bytes_saved(&self) -> u64 {
        self.bytes_before.saturating_sub(self.bytes_after)
    }

    /// The figures of two homes together.
    pub fn plus(self, other: Self) -> Self {
        // Dry runs of two homes both count the files in the one temp folder.
        let swept = |a: u64, b: u64| if self.dry_run { a.max(b) } else { a + b };
        Self {
            dry_run: self.dry_run,
            cancelled: self.cancelled || other.cancelled,
            handled: self.handled + other.handled,
            bytes_before: self.bytes_before + other.bytes_before,
            bytes_after: self.bytes_after + other.bytes_after,
            backup_bytes: self.backup_bytes + other.backup_bytes,
            in_use: self.in_use + other.in_use,
            waiting: self.waiting.plus(other.waiting),
            dangerous: self.dangerous + other.dangerous,
            needs_fix: self.needs_fix + other.needs_fix,
            failed: self.failed + other.failed,
            healed: self.healed + other.healed,
            displaced: self.displaced + other.displaced,
            left: self.left + other.left,
            deleted_backups: self.deleted_backups + other.deleted_backups,
            deleted_backup_bytes: self.deleted_backup_bytes + other.deleted_backup_bytes,
            swept_files: swept(self.swept_files, other.swept_files),
            swept_bytes: swept(self.swept_bytes, other.swept_bytes),
            sweep_failures: self.sweep_failures.max(other.sweep_failures),
        }
    }

    /// Only what the run changed. The rest describes a moment, and cannot be told later.
    pub fn changes(&self) -> Self {
        Self {
            handled: self.handled,
            bytes_before: self.bytes_before,
            bytes_after: self.bytes_after,
            deleted_backups: self.deleted_backups,
            deleted_backup_bytes: self.deleted_backup_bytes,
            swept_files: self.swept_files,
            swept_bytes: self.swept_bytes,
            ..Self::default()
        }
    }
}
