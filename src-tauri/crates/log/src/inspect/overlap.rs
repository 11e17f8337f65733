//! Finds the rows to drop where two hosts wrote the same seqs.

use std::ops::Range;

use super::Outline;
use super::fingerprint::is_reopening;
use crate::Fault;

impl Outline {
    /// The rows that make seqs step back. `None` if a real turn would have to go.
    pub fn duplicate_rows(&self) -> Option<Vec<Range<u64>>> {
        let mut duplicates = Vec::new();
        for fault in &self.faults {
            let &Fault::SeqStepsBack { row, expected, found } = fault else { continue };
            let earlier = row.checked_sub(expected - found).map(|start| start..row);
            let earlier =
                earlier.filter(|rows| self.reopening_rows(rows.start) >= expected - found);
            let later = row..row + self.reopening_rows(row).min(expected - found);
            duplicates.push(earlier.or(Some(later).filter(|rows| !rows.is_empty()))?);
        }
        Some(duplicates)
    }

    /// How many rows from `start` on only record that a host opened the session.
    fn reopening_rows(&self, start: u64) -> u64 {
        let first = self.fingerprints.partition_point(|it| it.row < start);
        let holds = |&(row, place): &(u64, usize)| {
            is_reopening(&self.fingerprints, place) && self.fingerprints[place].row == row
        };
        (start..).zip(first..).take_while(holds).count() as u64
    }
}
