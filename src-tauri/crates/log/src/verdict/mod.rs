//! Predicts what DSH does with a log whose bytes and numbering are intact.
//!
//! `checker` shows each row to the tables in `shapes` and to a few small state machines, one to a
//! file. Where a rule is broken in a way that has a safe repair, the same code also writes down
//! the edits, which [`crate::edit`] applies. `docs/formats.md` lists the rules.

mod calls;
mod chains;
mod checker;
mod citations;
mod conversation;
mod inbox;
mod keys;
mod nesting;
mod reply;
mod report;
mod sent;
mod shapes;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

pub(crate) use self::checker::Checker;
use crate::edit::Fix;

/// What DSH makes of a log. Its size is bounded, so it can be cached.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Verdict {
    /// Gravest first. Empty if DSH opens the log, upgrades it and takes a turn.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub issues: Vec<Issue>,
    /// The newest images that the model is sent. Whether their files exist is not in the log.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub images: Vec<Image>,
}

/// An attachment that a message shows to the model.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Image {
    pub row: u64,
    pub id: String,
}

/// All the rows of a log that break one rule in one way.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Issue {
    #[serde(rename = "reason")]
    pub cause: Cause,
    pub effect: Effect,
    /// The first such row, counted from 1.
    pub row: u64,
    /// The event type, key, call or attachment at fault in that row.
    pub name: String,
    /// How many rows there are.
    pub count: u64,
    /// `None` if we know no safe repair.
    pub fix: Option<Fix>,
}

/// What an issue means for the session, gravest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Effect {
    /// The DSH that writes this format refuses the log.
    WillNotOpen,
    /// It opens, but the model's provider refuses what it is sent.
    TurnsFail,
    /// It opens and takes turns, but DSH cannot measure or compact it.
    CompactionFails,
    RefusedAfterUpgrade,
    /// We cannot tell, and raise no alarm.
    Unknown,
}

/// The rule that a row breaks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Cause {
    PluginEvent,
    /// A type that a DSH newer or older than those we know may have written.
    UnfamiliarEvent,
    OldSubagentDescriptor,
    MessageWithoutId,
    InvalidSource,
    UnexpectedKey,
    MissingKey,
    WrongValue,
    /// A packed tool call with an empty `id` or `name`.
    IrregularPackedRow,
    /// A tool call with an empty id or name.
    EmptyCall,
    RepeatedCallId,
    UnansweredCall,
    /// A call that the model did not make, or a result without a call.
    UnmatchedCall,
    MessageBeforeFirstStep,
    /// A turn or step that starts or ends out of order.
    BrokenNesting,
    OutsideStep,
    /// A message that does not cite exactly the fragments of its reply.
    WrongCitation,
    /// A message that differs from what its fragments add up to.
    ReplyDisagrees,
    WrongReference,
    /// A compaction, retry, command or nested call with a part missing or out of order.
    BrokenChain,
    /// A change to the queue of messages that cannot be replayed.
    InvalidQueue,
    WrongForkMarker,
    LoneSurrogate,
    MissingImage,
}

impl Verdict {
    /// Its issues, and one more if the file of an image is missing. Gravest first.
    pub fn issues_given(&self, is_missing: impl Fn(&str) -> bool) -> Vec<Issue> {
        let missing: Vec<&Image> = self.images.iter().filter(|it| is_missing(&it.id)).collect();
        let mut issues = self.issues.clone();
        issues.extend(missing.first().map(|first| Issue {
            cause: Cause::MissingImage,
            effect: Effect::TurnsFail,
            row: first.row,
            name: first.id.clone(),
            count: missing.len() as u64,
            fix: Some(Fix::ReplaceImage),
        }));
        issues.sort_by_key(|issue| issue.effect);
        issues
    }
}
