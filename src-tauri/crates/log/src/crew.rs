//! How many threads one log gets. They take memory, and gain nothing unless a core is idle.

use std::sync::atomic::{AtomicUsize, Ordering};

/// Below this size, starting threads costs more than they save.
const SMALL_BYTES: u64 = 1 << 20;
/// From this size a log outlasts those beside it.
const LARGE_BYTES: u64 = 32 << 20;

static AT_WORK: AtomicUsize = AtomicUsize::new(0);

/// Hold it for as long as the log is worked on.
pub(crate) struct Crew {
    /// Whether each stage has a thread.
    pub threaded: bool,
    pub encoders: usize,
}

impl Crew {
    pub fn for_log(bytes: u64) -> Self {
        let is_alone = AT_WORK.fetch_add(1, Ordering::Relaxed) == 0;
        let is_large = bytes >= LARGE_BYTES;
        Self {
            threaded: is_large || (is_alone && bytes >= SMALL_BYTES),
            encoders: if is_large && is_alone { 2 } else { 1 },
        }
    }
}

impl Drop for Crew {
    fn drop(&mut self) {
        AT_WORK.fetch_sub(1, Ordering::Relaxed);
    }
}
