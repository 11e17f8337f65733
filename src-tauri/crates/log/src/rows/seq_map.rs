//! A table from seqs to other numbers, stored as ranges because most seqs have no entry.

/// Maps old seqs to new ones.
#[derive(Default)]
pub(crate) struct SeqMap {
    ranges: Vec<SeqRange>,
}

/// Consecutive seqs that map to consecutive seqs.
struct SeqRange {
    from: u64,
    to: u64,
    length: u64,
}

impl SeqMap {
    /// Seqs must come in rising order.
    pub fn insert(&mut self, from: u64, to: u64) {
        self.insert_range(from, to, 1);
    }

    /// As [`Self::insert`], for `length` consecutive seqs.
    pub fn insert_range(&mut self, from: u64, to: u64, length: u64) {
        match self.ranges.last_mut() {
            Some(last) if (last.from + last.length, last.to + last.length) == (from, to) => {
                last.length += length;
            }
            _ => self.ranges.push(SeqRange { from, to, length }),
        }
    }

    pub fn get(&self, from: u64) -> Option<u64> {
        let range = self.range(from)?;
        Some(range.to + (from - range.from))
    }

    /// Whether every seq from `first` to `last` has an entry, and they stay neighbours.
    pub fn is_unbroken(&self, first: u64, last: u64) -> bool {
        self.range(first).is_some_and(|it| (first..it.from + it.length).contains(&last))
    }

    fn range(&self, seq: u64) -> Option<&SeqRange> {
        let after = self.ranges.partition_point(|range| range.from <= seq);
        self.ranges[..after].last().filter(|range| seq < range.from + range.length)
    }
}
