//! Proves that a repair changed only the rows that its plan names.

use std::collections::BTreeSet;
use std::ops::Range;

use super::numbering::Numbering;
use super::{Change, Edit, FIRST_INSERTED_SEQ};
use crate::hasher::RunningHash;
use crate::rows::references::{self, Reference};
use crate::rows::renumber::seq_in_forked_id;
use crate::rows::{Body, Row, SeqMap};
use crate::{Issue, Mismatch, Verdict};

/// Hashes the rows that no edit names, with every seq in them as the source numbers it.
/// Of the other rows it counts only the events and messages.
pub(super) struct UneditedRows<'a> {
    /// `None` when the source is read.
    to_old: Option<&'a SeqMap>,
    edited: BTreeSet<u64>,
    expanded: BTreeSet<u64>,
    is_in_expanded_run: bool,
    hash: RunningHash,
    events: u64,
    messages: u64,
}

impl<'a> UneditedRows<'a> {
    pub fn of_source(edits: &[Edit]) -> Self {
        let seqs = |wanted: fn(&Change) -> bool| {
            edits.iter().filter(|it| wanted(&it.change)).map(|it| it.seq).collect()
        };
        Self {
            to_old: None,
            edited: seqs(|change| !matches!(change, Change::Insert { .. })),
            expanded: seqs(|change| *change == Change::Expand),
            is_in_expanded_run: false,
            hash: RunningHash::default(),
            events: 0,
            messages: 0,
        }
    }

    pub fn of_result(edits: &[Edit], numbering: &'a Numbering) -> Self {
        Self { to_old: Some(&numbering.to_old), ..Self::of_source(edits) }
    }

    fn old(&self, seq: u64) -> u64 {
        self.to_old.and_then(|map| map.get(seq)).unwrap_or(seq)
    }

    pub fn row(&mut self, row: &Row) {
        let seq = self.old(row.seq);
        if seq >= FIRST_INSERTED_SEQ {
            return;
        }
        self.events += row.events;
        self.messages += u64::from(matches!(&row.body, Body::Event(event) if event.is_surface()));
        // An expanded row has become many, so the fragments up to the next other event are left out.
        self.is_in_expanded_run = self.expanded.contains(&seq)
            || (self.is_in_expanded_run && !matches!(row.body, Body::Event(_)));
        if self.edited.contains(&seq) || self.is_in_expanded_run {
            return;
        }
        let mut hashed = 0;
        for Numbers { span, seqs } in numbers(row) {
            // A pair may have become a list, so the commas between numbers do not count.
            let between = &row.line[hashed..span.start];
            if between.trim_ascii() != b"," {
                self.hash.field(between);
            }
            seqs.for_each(|seq| {
                self.hash.number(self.to_old.and_then(|map| map.get(seq)).unwrap_or(seq))
            });
            hashed = span.end;
        }
        self.hash.field(&row.line[hashed..]);
    }
}

/// A part of a line that names seqs.
struct Numbers {
    span: Range<usize>,
    seqs: Range<u64>,
}

/// In the order of the line. What does not name an event up to this one is left as text.
fn numbers(row: &Row) -> Vec<Numbers> {
    let mut found = vec![Numbers { span: row.seq_value.span(), seqs: row.seq..row.seq + 1 }];
    if let Body::Event(event) = &row.body {
        found.extend(references::of(event, true).into_iter().filter_map(|reference| {
            let (whole, first, last) = match reference {
                Reference::Seq(value) => (value, value, value),
                Reference::Pair { whole, first, last } => (whole, first, last),
            };
            let seqs = first.count()?..last.count()? + 1;
            (seqs.end.saturating_sub(seqs.start) <= row.seq + 1)
                .then_some(Numbers { span: whole.span(), seqs })
        }));
        found.extend(
            seq_in_forked_id(event).map(|(span, seq)| Numbers { span, seqs: seq..seq + 1 }),
        );
    }
    found.sort_unstable_by_key(|it| it.span.start);
    found
}

pub(super) fn confirm(
    source: &UneditedRows,
    result: &UneditedRows,
    before: &[Issue],
    after: &Verdict,
) -> Result<(), Mismatch> {
    let summary = |it: &UneditedRows| (it.hash.finish(), it.events, it.messages);
    if summary(source) != summary(result) {
        return Err(Mismatch::Events);
    }
    let is_old = |issue: &Issue| {
        before.iter().any(|it| it.cause == issue.cause && it.effect <= issue.effect)
    };
    after
        .issues
        .iter()
        .find(|issue| !is_old(issue))
        .map_or(Ok(()), |new| Err(Mismatch::NewIssue(new.cause)))
}
