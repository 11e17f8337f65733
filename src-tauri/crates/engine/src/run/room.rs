//! A rewrite starts only if the disk has room for it and for the others under way.

use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};

use crate::Reason;

/// What automatic runs leave free.
pub const RESERVE_BYTES: u64 = 1_000_000_000;

pub(crate) struct Room {
    reserve: u64,
    claimed: AtomicU64,
}

/// Space set aside until the file that needs it has been written.
pub(crate) struct Claim<'a> {
    room: &'a Room,
    bytes: u64,
}

impl Room {
    pub fn new(reserve: u64) -> Self {
        Self { reserve, claimed: AtomicU64::new(0) }
    }

    pub fn claim(
        &self,
        engine: &crate::Engine,
        folder: &Path,
        bytes: u64,
    ) -> Result<Claim<'_>, Reason> {
        let others = self.claimed.fetch_add(bytes, Ordering::Relaxed);
        let claim = Claim { room: self, bytes };
        let free_bytes = engine.disk.free_bytes(folder)?.saturating_sub(others);
        let needed_bytes = bytes + self.reserve;
        if free_bytes < needed_bytes {
            Err(Reason::NoRoom { needed_bytes, free_bytes })
        } else {
            Ok(claim)
        }
    }
}

impl Drop for Claim<'_> {
    fn drop(&mut self) {
        self.room.claimed.fetch_sub(self.bytes, Ordering::Relaxed);
    }
}
