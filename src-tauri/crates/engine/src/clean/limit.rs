//! The per-run limit. Only a cleaned log uses it up, which is known only afterwards.

use parking_lot::{Condvar, Mutex};

/// Hands out slots until enough logs have been cleaned.
pub(super) struct FileLimit {
    /// What is unspent, and how much of that is out on tickets.
    counts: Mutex<(usize, usize)>,
    returned: Condvar,
}

/// Permission to work on one log. Unless it is spent, it returns to the limit.
pub(super) struct Slot<'a> {
    limit: &'a FileLimit,
    spent: bool,
}

impl FileLimit {
    pub fn new(most: Option<usize>) -> Self {
        Self { counts: Mutex::new((most.unwrap_or(usize::MAX), 0)), returned: Condvar::new() }
    }

    /// Waits while the logs in hand may use up the rest. `None` once they have.
    pub fn slot(&self) -> Option<Slot<'_>> {
        let undecided = |&mut (left, out): &mut (usize, usize)| out == left && left > 0;
        let mut counts = self.counts.lock();
        self.returned.wait_while(&mut counts, undecided);
        let (left, out) = &mut *counts;
        (*left > 0).then(|| {
            *out += 1;
            Slot { limit: self, spent: false }
        })
    }
}

impl Slot<'_> {
    pub fn spend(mut self) {
        self.spent = true;
    }
}

impl Drop for Slot<'_> {
    fn drop(&mut self) {
        let (left, out) = &mut *self.limit.counts.lock();
        *left -= usize::from(self.spent);
        *out -= 1;
        self.limit.returned.notify_all();
    }
}
