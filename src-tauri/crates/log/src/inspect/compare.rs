//! Compares a log with an earlier version of itself.

use std::collections::BTreeSet;

use super::Outline;
use super::fingerprint::{EventFingerprint, EventRole, is_reopening};
use crate::Fault;

impl Outline {
    pub fn is_same_session(&self, other: &Self) -> bool {
        self.header.as_ref().zip(other.header.as_ref()).is_some_and(|(a, b)| a.is_same_session(b))
    }

    /// How many of its turns `other` does not have.
    pub fn turns_missing_from(&self, other: &Self) -> u64 {
        let theirs: BTreeSet<i64> = other.times_of(EventRole::TurnStart).collect();
        self.times_of(EventRole::TurnStart).filter(|time| !theirs.contains(time)).count() as u64
    }

    /// Whether every turn that ended in `older` ended here too, at the same time.
    pub fn has_every_turn_end_of(&self, older: &Self) -> bool {
        let ends = |outline: &Self| -> BTreeSet<i64> {
            outline
                .times_of(EventRole::TurnEnd)
                .chain(outline.times_of(EventRole::InterruptedTurnEnd))
                .collect()
        };
        ends(older).is_subset(&ends(self))
    }

    /// Whether this log is `backup` under the same seqs, perhaps with later events.
    pub fn continues(&self, backup: &Self) -> bool {
        let shared = self.fingerprints.iter().take_while(|it| it.seq < backup.events);
        let same = |(ours, theirs): (&EventFingerprint, &EventFingerprint)| {
            ours.seq == theirs.seq && ours.is_like(theirs)
        };
        self.is_same_session(backup)
            && self.events >= backup.events
            && shared.clone().count() == backup.fingerprints.len()
            && shared.zip(&backup.fingerprints).all(same)
    }

    /// The row from which a host that still held `backup` appended to this renumbered log.
    /// `None` unless the backup and the rows from there on hold everything.
    pub fn stale_append(&self, backup: &Self) -> Option<u64> {
        let &Fault::SeqGap { row, found, .. } = self.faults.first()? else { return None };
        let before = &self.fingerprints[..self.fingerprints.partition_point(|it| it.row < row)];
        let matched = matches(before, &backup.fingerprints).count();
        let covered = (matched..before.len()).all(|place| is_reopening(before, place));
        (found == backup.events && covered && self.is_same_session(backup)).then_some(row)
    }

    /// The right `seedLength`, if a cleaner dropped the fragments of `backup` and left the old one.
    pub fn corrected_seed_length(&self, backup: &Self) -> Option<u64> {
        let stale = self.header.as_ref()?.seed_length?;
        if backup.header.as_ref()?.seed_length != Some(stale) || !self.is_same_session(backup) {
            return None;
        }
        let inherited =
            matches(&self.fingerprints, &backup.fingerprints).take_while(|it| it.seq < stale);
        let length = inherited.count();
        let has_no_fragments = self.fingerprints[..length].last()?.seq + 1 == length as u64;
        let lost_fragments = backup.fingerprints.get(length - 1)?.seq >= length as u64;
        (has_no_fragments && lost_fragments).then_some(length as u64)
    }
}

/// For each of `ours` in turn, the next like it in `theirs`, until one has none.
fn matches<'a>(
    ours: &[EventFingerprint],
    theirs: &'a [EventFingerprint],
) -> impl Iterator<Item = &'a EventFingerprint> {
    let mut theirs = theirs.iter();
    ours.iter().map_while(move |fingerprint| theirs.find(|it| it.is_like(fingerprint)))
}
