//! A table from seqs to other numbers, stored as stretches because most seqs have no entry.

#[derive(Default)]
pub(crate) struct SeqMap {
    stretches: Vec<Stretch>,
}

struct Stretch {
    from: u64,
    to: u64,
    length: u64,
}

impl SeqMap {
    /// Seqs must come in rising order.
    pub fn insert(&mut self, from: u64, to: u64) {
        match self.stretches.last_mut() {
            Some(last) if (last.from + last.length, last.to + last.length) == (from, to) => {
                last.length += 1;
            }
            _ => self.stretches.push(Stretch { from, to, length: 1 }),
        }
    }

    pub fn get(&self, from: u64) -> Option<u64> {
        let stretch = self.stretch(from)?;
        Some(stretch.to + (from - stretch.from))
    }

    /// Whether every seq from `first` to `last` has an entry, and they stay neighbours.
    pub fn is_unbroken(&self, first: u64, last: u64) -> bool {
        self.stretch(first).is_some_and(|it| (first..it.from + it.length).contains(&last))
    }

    fn stretch(&self, seq: u64) -> Option<&Stretch> {
        let after = self.stretches.partition_point(|stretch| stretch.from <= seq);
        self.stretches[..after].last().filter(|stretch| seq < stretch.from + stretch.length)
    }
}
