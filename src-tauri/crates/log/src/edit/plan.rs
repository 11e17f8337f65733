//! Chooses the edits for a log.

use std::cmp::Reverse;
use std::io::BufRead;

use super::{Change, Edit};
use crate::frames::lines;
use crate::hasher::RunningHash;
use crate::rows::{Body, RowParser, plugin_events, vocabulary};
use crate::verdict::Checker;
use crate::{Blocks, Cause, Effect, Encoding, Error, Issue, Verdict};

/// An issue in one place, and the edits that would repair it.
pub(crate) struct Proposal {
    pub issue: Issue,
    pub edits: Vec<Edit>,
}

/// Which issues to repair.
#[derive(Clone, Copy)]
pub struct Scope<'a> {
    /// Also those that only a newer DSH minds.
    pub for_upgrade: bool,
    /// Whether the file of the attachment with this id is gone.
    pub is_missing: &'a dyn Fn(&str) -> bool,
}

/// The edits for one log as it was read. [`super::apply`] refuses any other.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct EditPlan {
    /// What the edits repair, gravest first. Empty if there is nothing to do.
    pub repairs: Vec<Issue>,
    /// Whether a plugin's event, or a server, may hold seqs that the edits change.
    pub may_outdate_seqs: bool,
    pub(super) before: Vec<Issue>,
    /// In the order of the log and of each line.
    pub(super) edits: Vec<Edit>,
    /// How many events the log has before the edits.
    pub events: u64,
    pub(super) source_hash: u128,
}

impl EditPlan {
    pub fn renumbers(&self) -> bool {
        self.repairs.iter().any(|issue| issue.fix.is_some_and(super::Fix::renumbers))
    }
}

/// Reads `log`, which must have no [`crate::Fault`], and plans every safe repair in `scope`.
pub fn plan(log: impl BufRead, encoding: Encoding, scope: Scope) -> Result<EditPlan, Error> {
    let mut blocks = Blocks::new(log, encoding);
    let header = blocks.sound_header()?;
    let mut rows = RowParser::new(header.version);
    let mut checker = Checker::for_repair(&header);
    let mut hash = RunningHash::default();
    hash.field(&header.line);
    let mut last_with_hidden_seqs = None;
    for block in blocks {
        for line in lines(&block?) {
            let row = rows.next(line)?;
            hash.field(line);
            checker.row(&row);
            if let Body::Event(event) = &row.body
                && (event.kind == b"session-log-deepseek/delivery-accepted"
                    || (vocabulary::is_plugins(event.kind)
                        && !plugin_events::has_only_known_seqs(event)))
            {
                last_with_hidden_seqs = Some(row.seq);
            }
        }
    }

    let mut proposals = checker.proposals();
    let before = Verdict::of(proposals.iter().map(|it| &it.issue)).issues;
    proposals.retain(|it| scope.includes(&it.issue));
    let repairs = Verdict::of(proposals.iter().map(|it| &it.issue)).issues_given(|_| true);
    let mut edits: Vec<Edit> = proposals.into_iter().flat_map(|it| it.edits).collect();
    edits.sort_by(|a, b| order(a).cmp(&order(b)));
    edits.dedup();
    let first_moved =
        edits.iter().find(|it| matches!(it.change, Change::Insert { .. })).map(|it| it.seq);
    Ok(EditPlan {
        repairs,
        may_outdate_seqs: first_moved.is_some() && last_with_hidden_seqs >= first_moved,
        before,
        edits,
        events: rows.next_seq(),
        source_hash: hash.finish(),
    })
}

impl Scope<'_> {
    fn includes(self, issue: &Issue) -> bool {
        issue.fix.is_some()
            && (self.for_upgrade || issue.effect != Effect::RefusedAfterUpgrade)
            && (issue.cause != Cause::MissingImage || (self.is_missing)(&issue.name))
    }
}

/// Puts equal edits side by side, and an edit before those that lie inside it.
fn order(edit: &Edit) -> impl Ord + '_ {
    let span = edit.change.span().map(|span| (span.start, Reverse(span.end)));
    let (inserted, text): (u64, &[u8]) = match &edit.change {
        Change::Insert { seq, .. } => (*seq, &[]),
        Change::Replace { text, .. } | Change::AddMember { text, .. } => (0, text),
        _ => (u64::MAX, &[]),
    };
    (edit.seq, span, inserted, text)
}
