//! A run in a few figures, for a notification, the tray's menu and the window's headline.

use dsh_vacuum_engine::report::{RunReport, Status};
use dsh_vacuum_engine::spill::SweepReport;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::care::troubles::is_trouble;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(default, rename_all = "camelCase")]
pub struct Summary {
    pub dry_run: bool,
    pub cancelled: bool,
    /// Cleaned, or in a dry run ready to be.
    pub handled: u64,
    pub bytes_before: u64,
    pub bytes_after: u64,
    pub in_use: u64,
    pub troubled: u64,
    pub healed: u64,
    pub not_scanned: u64,
    pub swept_files: u64,
    pub swept_bytes: u64,
    pub sweep_failures: u64,
}

impl Summary {
    pub fn of(report: &RunReport, sweep: &SweepReport) -> Self {
        let count = |test: fn(Status) -> bool| {
            report.files.iter().filter(|file| test(file.status)).count() as u64
        };
        Self {
            dry_run: report.dry_run,
            cancelled: report.cancelled,
            handled: report.counters.handled,
            bytes_before: report.totals.bytes_before,
            bytes_after: report.totals.bytes_after,
            in_use: report.counters.skipped_live,
            troubled: count(is_trouble),
            healed: count(|status| status == Status::Healed),
            not_scanned: report.counters.not_scanned,
            swept_files: sweep.swept_files,
            swept_bytes: sweep.swept_bytes,
            sweep_failures: sweep.failures,
        }
    }

    /// Of two homes together. Their previews count the same temp folder twice, and so take the larger.
    pub fn and(self, other: Self) -> Self {
        let swept = |a: u64, b: u64| if self.dry_run { a.max(b) } else { a + b };
        Self {
            dry_run: self.dry_run,
            cancelled: self.cancelled || other.cancelled,
            handled: self.handled + other.handled,
            bytes_before: self.bytes_before + other.bytes_before,
            bytes_after: self.bytes_after + other.bytes_after,
            in_use: self.in_use + other.in_use,
            troubled: self.troubled + other.troubled,
            healed: self.healed + other.healed,
            not_scanned: self.not_scanned + other.not_scanned,
            swept_files: swept(self.swept_files, other.swept_files),
            swept_bytes: swept(self.swept_bytes, other.swept_bytes),
            sweep_failures: self.sweep_failures.max(other.sweep_failures),
        }
    }

    pub fn changed_something(&self) -> bool {
        !self.dry_run && self.handled + self.healed + self.swept_files > 0
    }
}
