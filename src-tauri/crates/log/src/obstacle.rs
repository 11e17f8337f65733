//! Why a row log must keep its seqs, so that only Repack is safe.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// Something in a row log that makes renumbering unsafe.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(tag = "reason", rename_all = "kebab-case", rename_all_fields = "camelCase")]
pub enum Obstacle {
    UnknownType {
        row: u64,
        name: String,
    },
    /// An unknown key of the header or envelope, or one in the data whose name contains `seq`.
    UnknownKey {
        row: u64,
        name: String,
    },
    /// A server holds the old numbers.
    Uploaded {
        row: u64,
    },
    /// DSH derives an id from the seq, and feedback refers to it.
    MessageWithoutId {
        row: u64,
    },
    /// A reference to a fragment or to nothing, or a message that cites part of its reply.
    OddReference {
        row: u64,
    },
    SeedSplitsReply,
}

impl Obstacle {
    /// Whether the user may ask for renumbering in spite of it.
    pub fn can_be_forced(&self) -> bool {
        matches!(self, Self::UnknownType { .. } | Self::UnknownKey { .. })
    }
}

/// A name from a log, cut to a length that fits a sentence.
pub(crate) fn excerpt(name: &[u8]) -> String {
    String::from_utf8_lossy(&name[..name.len().min(80)]).into_owned()
}
