//! How much of a log a clean would remove.

use serde::{Deserialize, Serialize};

use crate::rows::Stream;

/// What the thresholds count: lines in a row log, run members in a stream log.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tally {
    pub removable: u64,
    /// The other lines, or the stream records.
    pub others: u64,
    /// Runs that have members to lose, and events that have a stream.
    pub runs: u64,
    pub carriers: u64,
}

impl Tally {
    pub(crate) fn of_rows(before: u64, after: u64) -> Self {
        Self { removable: before.saturating_sub(after), others: after, ..Self::default() }
    }

    pub(crate) fn add_stream(&mut self, stream: &Stream) {
        self.removable += stream.removable();
        self.others += stream.records;
        self.runs += stream.runs.iter().filter(|run| run.removable() > 0).count() as u64;
        self.carriers += u64::from(stream.records > 0);
    }

    /// The share of all that is removable, from 0 to 1.
    pub fn ratio(&self) -> f64 {
        self.removable as f64 / (self.removable + self.others).max(1) as f64
    }
}
