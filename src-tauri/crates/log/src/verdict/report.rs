//! Collects what the checks find and, for a repair, the edits that go with it.

use std::collections::BTreeMap;

use super::{Cause, Effect, Image, Issue, Verdict};
use crate::NEWEST_FORMAT;
use crate::edit::{Change, Edit, Fix, Proposal};
use crate::obstacle::excerpt;
use crate::rows::Row;

const MAX_IMAGES: usize = 200;

/// Names an entry of the [`Report`], so that later rows can add edits to it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct EntryId(usize);

struct Entry {
    issue: Issue,
    last_row: u64,
    /// The message that makes every turn fail for as long as the model is sent it.
    message: Option<u64>,
    edits: Vec<Edit>,
}

/// What makes rows count as the same issue.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct IssueKey {
    effect: Effect,
    cause: Cause,
    fix: Option<Fix>,
}

impl IssueKey {
    fn of(issue: &Issue) -> Self {
        Self { effect: issue.effect, cause: issue.cause, fix: issue.fix }
    }
}

/// The findings so far, and the row that is being checked.
pub(super) struct Report {
    pub version: u32,
    /// Whether edits are kept. Without them, rows with the same issue share an entry.
    pub keeps_edits: bool,
    pub row: u64,
    pub seq: u64,
    /// How many events a row log inherited.
    pub seed_length: Option<u64>,
    entries: Vec<Entry>,
    shared: BTreeMap<IssueKey, EntryId>,
    /// The entries before this one were in the log when DSH last opened it.
    reopened_at: usize,
}

impl Report {
    pub fn new(version: u32, keeps_edits: bool) -> Self {
        let entries = Vec::new();
        Self {
            version,
            keeps_edits,
            row: 1,
            seq: 0,
            seed_length: None,
            entries,
            shared: BTreeMap::new(),
            reopened_at: 0,
        }
    }

    pub fn enter(&mut self, row: &Row) {
        self.row = row.number;
        self.seq = row.seq;
    }

    /// Whether a row log inherited the current row. Its host does not replay the queue of those.
    pub fn is_inherited(&self) -> bool {
        self.seed_length.is_some_and(|length| self.seq < length)
    }

    /// The effect of breaking a rule that only DSH 0.2 and later apply.
    pub fn strict(&self) -> Effect {
        if self.version == NEWEST_FORMAT {
            Effect::WillNotOpen
        } else {
            Effect::RefusedAfterUpgrade
        }
    }

    /// Notes that the current row breaks a rule of DSH 0.2, and that we cannot repair it.
    pub fn refuse_strictly(&mut self, cause: Cause, name: &[u8]) {
        self.add(cause, self.strict(), name, None);
    }

    /// Notes that no DSH loads the current row, and that we cannot repair it.
    pub fn refuse(&mut self, cause: Cause, name: &[u8]) {
        self.add(cause, Effect::WillNotOpen, name, None);
    }

    pub fn add(&mut self, cause: Cause, effect: Effect, name: &[u8], fix: Option<Fix>) -> EntryId {
        self.add_at(self.row, cause, effect, name, fix)
    }

    pub fn add_at(
        &mut self,
        row: u64,
        cause: Cause,
        effect: Effect,
        name: &[u8],
        fix: Option<Fix>,
    ) -> EntryId {
        let key = IssueKey { effect, cause, fix };
        if let Some(&id) = self.shared.get(&key) {
            let entry = &mut self.entries[id.0];
            entry.issue.count += u64::from(std::mem::replace(&mut entry.last_row, row) != row);
            return id;
        }
        let id = self.push(Issue { cause, effect, row, name: excerpt(name), count: 1, fix }, None);
        if !self.keeps_edits || fix.is_none() {
            self.shared.insert(key, id);
        }
        id
    }

    /// Notes an issue that makes every turn fail if the model is still sent `message` at the end
    /// of the log. Otherwise it has the effect that `issue` gives, where `Unknown` means none.
    pub fn add_while_sent(&mut self, message: u64, issue: Issue) -> EntryId {
        self.push(issue, Some(message))
    }

    fn push(&mut self, issue: Issue, message: Option<u64>) -> EntryId {
        self.entries.push(Entry { last_row: issue.row, issue, message, edits: Vec::new() });
        EntryId(self.entries.len() - 1)
    }

    /// Adds a change of the current row to the repair of `id`.
    pub fn edit(&mut self, id: EntryId, change: Change) {
        self.edit_at(id, self.seq, change);
    }

    pub fn edit_at(&mut self, id: EntryId, seq: u64, change: Change) {
        if self.keeps_edits {
            self.entries[id.0].edits.push(Edit { seq, change });
        }
    }

    /// Makes the edits of `needed` part of the repair of `id` too.
    pub fn require(&mut self, id: EntryId, needed: EntryId) {
        let edits = self.entries[needed.0].edits.clone();
        self.entries[id.0].edits.extend(edits);
    }

    /// The log's own DSH has opened it, so it accepts all rows so far, whatever we think of them.
    pub fn note_reopened(&mut self) {
        self.reopened_at = self.entries.len();
        self.shared.retain(|key, _| key.effect != Effect::WillNotOpen);
    }

    /// Settles the effects that depend on later rows. `is_sent` is asked about messages, by seq.
    pub fn finish(self, is_sent: impl Fn(u64, Cause) -> bool) -> Vec<Proposal> {
        let is_newest = self.version == NEWEST_FORMAT;
        let settled = |(place, entry): (usize, Entry)| {
            let Entry { mut issue, message, edits, .. } = entry;
            if issue.effect == Effect::WillNotOpen && place < self.reopened_at {
                issue.effect =
                    if is_newest { Effect::Unknown } else { Effect::RefusedAfterUpgrade };
            }
            if message.is_some_and(|seq| is_sent(seq, issue.cause)) {
                issue.effect = issue.effect.min(Effect::TurnsFail);
            }
            let matters = issue.effect != Effect::Unknown || issue.cause == Cause::UnfamiliarEvent;
            matters.then_some(Proposal { issue, edits })
        };
        self.entries.into_iter().enumerate().filter_map(settled).collect()
    }
}

impl Verdict {
    /// Merges the rows that have the same issue. There are only so many kinds of issue.
    pub(crate) fn of<'a>(found: impl Iterator<Item = &'a Issue>) -> Self {
        let mut images = Vec::new();
        let mut merged: BTreeMap<IssueKey, (Issue, u64)> = BTreeMap::new();
        for issue in found {
            if issue.cause == Cause::MissingImage {
                images.push(Image { row: issue.row, id: issue.name.clone() });
                continue;
            }
            merged
                .entry(IssueKey::of(issue))
                .and_modify(|(first, last_row)| {
                    if std::mem::replace(last_row, issue.row) != issue.row {
                        first.count += issue.count;
                    }
                })
                .or_insert_with(|| (issue.clone(), issue.row));
        }
        images.drain(..images.len().saturating_sub(MAX_IMAGES));
        let mut issues: Vec<Issue> = Vec::new();
        for (issue, _) in merged.into_values() {
            // A row that its own DSH refuses is of course refused after an upgrade too.
            let repeats = |it: &Issue| {
                it.effect == Effect::WillNotOpen
                    && (it.cause, it.row, it.count, it.fix)
                        == (issue.cause, issue.row, issue.count, issue.fix)
            };
            if !issues.iter().any(repeats) {
                issues.push(issue);
            }
        }
        issues.sort_by_key(|issue| (issue.effect, issue.row));
        Self { issues, images }
    }
}
