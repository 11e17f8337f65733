//! The current time, in a form that tests can replace.

use std::sync::Arc;
use std::time::{SystemTime, UNIX_EPOCH};

/// Gives the current time.
pub type Clock = Arc<dyn Fn() -> SystemTime + Send + Sync>;

/// Milliseconds since 1970.
pub(crate) fn milliseconds(time: SystemTime) -> u64 {
    time.duration_since(UNIX_EPOCH).map_or(0, |since| since.as_millis() as u64)
}
