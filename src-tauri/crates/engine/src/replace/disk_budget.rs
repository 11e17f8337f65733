//! A rewrite starts only if the disk has room for it and for the others under way.

use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};

use crate::outcome::Reason;
use crate::support::disk::Disk;

/// The disk space that automatic runs leave free.
pub const RESERVE_BYTES: u64 = 1_000_000_000;

/// Counts the disk space that the rewrites of one job have reserved.
pub(crate) struct DiskBudget {
    reserve: u64,
    claimed: AtomicU64,
}

/// Disk space that stays reserved until this is dropped.
pub(crate) struct Reservation<'a> {
    budget: &'a DiskBudget,
    bytes: u64,
}

impl DiskBudget {
    pub fn new(reserve: u64) -> Self {
        Self { reserve, claimed: AtomicU64::new(0) }
    }

    pub fn reserve(
        &self,
        disk: &Disk,
        folder: &Path,
        bytes: u64,
    ) -> Result<Reservation<'_>, Reason> {
        let others = self.claimed.fetch_add(bytes, Ordering::Relaxed);
        let reserve = Reservation { budget: self, bytes };
        let free_bytes = disk.free_bytes(folder)?.saturating_sub(others);
        let needed_bytes = bytes + self.reserve;
        if free_bytes < needed_bytes {
            Err(Reason::NoRoom { needed_bytes, free_bytes })
        } else {
            Ok(reserve)
        }
    }
}

impl Drop for Reservation<'_> {
    fn drop(&mut self) {
        self.budget.claimed.fetch_sub(self.bytes, Ordering::Relaxed);
    }
}
