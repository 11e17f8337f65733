//! The limit on how many logs one run cleans. Only a cleaned log counts against it, and that is
//! known only after the log has been read.

use parking_lot::{Condvar, Mutex};

/// Hands out slots until enough logs have been cleaned.
pub(super) struct FileLimit {
    counts: Mutex<Counts>,
    slot_returned: Condvar,
}

struct Counts {
    /// How many more logs may be cleaned.
    left: usize,
    /// How many slots are held for logs whose result is not known yet.
    in_use: usize,
}

/// Permission to work on one log. Unless it is spent, it returns to the limit.
pub(super) struct Slot<'a> {
    limit: &'a FileLimit,
    spent: bool,
}

impl FileLimit {
    pub fn new(most: Option<usize>) -> Self {
        let counts = Counts { left: most.unwrap_or(usize::MAX), in_use: 0 };
        Self { counts: Mutex::new(counts), slot_returned: Condvar::new() }
    }

    /// Waits while the logs in progress may still use up the limit. `None` once they have.
    pub fn slot(&self) -> Option<Slot<'_>> {
        let mut counts = self.counts.lock();
        self.slot_returned.wait_while(&mut counts, |it| it.in_use == it.left && it.left > 0);
        (counts.left > 0).then(|| {
            counts.in_use += 1;
            Slot { limit: self, spent: false }
        })
    }
}

impl Slot<'_> {
    /// Call this when the log has been cleaned.
    pub fn spend(mut self) {
        self.spent = true;
    }
}

impl Drop for Slot<'_> {
    fn drop(&mut self) {
        let mut counts = self.limit.counts.lock();
        counts.left -= usize::from(self.spent);
        counts.in_use -= 1;
        self.limit.slot_returned.notify_all();
    }
}
