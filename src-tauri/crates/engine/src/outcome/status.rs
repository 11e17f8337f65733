//! The short result of a run for one log.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// The `status` of a `file` line in the journal.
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

    /// Whether a person should look at the session: a failure, or damage that no run has mended yet.
    pub fn needs_attention(self) -> bool {
        self.is_failure() || matches!(self, Self::UnreadableTail | Self::WouldHeal)
    }

    /// Whether something went wrong. The other statuses are successes or skips.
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
