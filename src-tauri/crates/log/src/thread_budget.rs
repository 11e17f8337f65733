//! Decides how many threads work on one log. Threads take memory and help only if a core is idle.

use std::sync::atomic::{AtomicUsize, Ordering};

/// Below this size, starting threads costs more than they save.
const SMALL_BYTES: u64 = 1 << 20;
/// From this size a log usually takes longer than all the others that are cleaned with it.
const LARGE_BYTES: u64 = 32 << 20;

static LOGS_IN_PROGRESS: AtomicUsize = AtomicUsize::new(0);

/// The threads that one log may use. The log counts as in progress until this is dropped.
pub(crate) struct ThreadBudget {
    /// Whether each stage has a thread.
    pub threaded: bool,
    pub encoders: usize,
}

impl ThreadBudget {
    pub fn for_log(bytes: u64) -> Self {
        let is_alone = LOGS_IN_PROGRESS.fetch_add(1, Ordering::Relaxed) == 0;
        let is_large = bytes >= LARGE_BYTES;
        Self {
            threaded: is_large || (is_alone && bytes >= SMALL_BYTES),
            encoders: if is_large && is_alone { 2 } else { 1 },
        }
    }
}

impl Drop for ThreadBudget {
    fn drop(&mut self) {
        LOGS_IN_PROGRESS.fetch_sub(1, Ordering::Relaxed);
    }
}
