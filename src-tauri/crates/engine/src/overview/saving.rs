//! Sizes before and after cleaning.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// How much smaller some sessions are, or could be.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(default, rename_all = "camelCase")]
pub struct Saving {
    pub sessions: u64,
    pub bytes_before: u64,
    pub bytes_after: u64,
    pub bytes_saved: u64,
}

impl Saving {
    pub(super) fn of_one(bytes_before: u64, bytes_after: u64) -> Self {
        let bytes_saved = bytes_before.saturating_sub(bytes_after);
        Self { sessions: 1, bytes_before, bytes_after, bytes_saved }
    }

    pub fn plus(self, other: Self) -> Self {
        Self {
            sessions: self.sessions + other.sessions,
            bytes_before: self.bytes_before + other.bytes_before,
            bytes_after: self.bytes_after + other.bytes_after,
            bytes_saved: self.bytes_saved + other.bytes_saved,
        }
    }

    pub(super) fn sum(savings: impl Iterator<Item = Self>) -> Self {
        savings.fold(Self::default(), Self::plus)
    }
}
