//! Work on several logs at once. Threads are the caller's children, and so share its priority.

use std::sync::atomic::{AtomicUsize, Ordering};

use parking_lot::Mutex;

/// A large log keeps three threads busy and takes about 20 MiB, so more would gain little.
const MOST_WORKERS: usize = 4;

pub(crate) fn workers() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from).min(MOST_WORKERS)
}

/// Starts the items in order, and returns the results in that order.
pub(crate) fn map<'a, T: Sync, R: Send>(
    items: &'a [T],
    work: impl Fn(&'a T) -> R + Sync,
) -> Vec<R> {
    let next = AtomicUsize::new(0);
    let results: Vec<Mutex<Option<R>>> = items.iter().map(|_| Mutex::new(None)).collect();
    std::thread::scope(|scope| {
        for _ in 0..workers().min(items.len()) {
            scope.spawn(|| {
                loop {
                    let place = next.fetch_add(1, Ordering::Relaxed);
                    let Some(item) = items.get(place) else { break };
                    let result = work(item);
                    *results[place].lock() = Some(result);
                }
            });
        }
    });
    results.into_iter().filter_map(Mutex::into_inner).collect()
}
