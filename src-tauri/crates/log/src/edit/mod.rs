//! Repairs a log that is intact but that DSH refuses, by small edits made together in one pass.
//!
//! [`plan`] reads the log and chooses the edits. [`apply`] writes the edited log and verifies it:
//! every other line must be the same but for its seqs, and no new issue may have appeared.

mod apply;
mod change;
mod missing_result;
mod numbering;
mod plan;
mod verify;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

pub use self::apply::{Edited, apply};
pub(crate) use self::change::{Change, Edit};
pub(crate) use self::missing_result::{MissingResult, NOT_STARTED_TEXT};
pub(crate) use self::numbering::FIRST_INSERTED_SEQ;
pub(crate) use self::plan::Proposal;
pub use self::plan::{EditPlan, Scope, plan};

/// A kind of repair.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Fix {
    MarkIgnorable,
    /// Puts the whole line, as a string, into an event that DSH knows and never reads.
    ParkEvent,
    RaiseDescriptorVersion,
    AddMessageId,
    RewriteSource,
    DeleteKey,
    ExpandPackedRow,
    RenameCall,
    AddResult,
    MoveStepStart,
    ReplaceSurrogate,
    ReplaceImage,
}

impl Fix {
    /// Whether later events get other seqs.
    pub fn renumbers(self) -> bool {
        matches!(self, Self::AddResult | Self::MoveStepStart)
    }

    /// Whether the log loses something that DSH or a plugin could have used.
    pub fn takes_away(self) -> bool {
        matches!(self, Self::ParkEvent | Self::RewriteSource | Self::DeleteKey | Self::ReplaceImage)
    }
}
