//! Spreads the stages of a pipeline over cores.

use std::collections::VecDeque;
use std::sync::mpsc::sync_channel;
use std::thread::Scope;

const BLOCKS_AHEAD: usize = 8;
const HUGE_BLOCK_BYTES: usize = 4 << 20;

/// Decodes blocks on another thread. After a huge line the queue is filled with empty blocks, so
/// that two huge lines are never in memory at once.
pub(crate) fn prefetch_blocks<'scope, E: Send + 'scope>(
    scope: Option<&'scope Scope<'scope, '_>>,
    blocks: impl Iterator<Item = Result<Vec<u8>, E>> + Send + 'scope,
) -> impl Iterator<Item = Result<Vec<u8>, E>> + Send + 'scope {
    let padded = blocks.flat_map(|block| {
        let is_huge = block.as_ref().is_ok_and(|block| block.len() > HUGE_BLOCK_BYTES);
        let padding = std::iter::repeat_with(|| Ok(Vec::new()));
        std::iter::once(block).chain(padding.take(if is_huge { BLOCKS_AHEAD + 1 } else { 0 }))
    });
    prefetch(scope, BLOCKS_AHEAD, padded)
}

/// As [`prefetch_blocks`], for a log of unknown length. The thread starts after the first blocks.
pub(crate) fn prefetch_blocks_if_long<'scope, E: Send + 'scope>(
    scope: &'scope Scope<'scope, '_>,
    blocks: impl Iterator<Item = Result<Vec<u8>, E>> + Send + 'scope,
) -> impl Iterator<Item = Result<Vec<u8>, E>> + 'scope {
    let mut blocks: Box<dyn Iterator<Item = _> + Send> = Box::new(blocks);
    (0..).map_while(move |place| {
        if place == BLOCKS_AHEAD {
            let rest = std::mem::replace(&mut blocks, Box::new(std::iter::empty()));
            blocks = Box::new(prefetch_blocks(Some(scope), rest));
        }
        blocks.next()
    })
}

/// Runs `stage` on a thread of its own, at most `lead` items ahead. With no scope it runs in place.
pub(crate) fn prefetch<'scope, T: Send + 'scope>(
    scope: Option<&'scope Scope<'scope, '_>>,
    lead: usize,
    mut stage: impl Iterator<Item = T> + Send + 'scope,
) -> Box<dyn Iterator<Item = T> + Send + 'scope> {
    let Some(scope) = scope else { return Box::new(stage) };
    let (sender, receiver) = sync_channel(lead);
    scope.spawn(move || stage.try_for_each(|item| sender.send(item).map_err(drop)));
    Box::new(receiver.into_iter())
}

/// Runs `width` jobs at a time and yields their results in order. Width 1 starts no thread.
pub(crate) fn parallel_ordered<'scope, T: Send + 'scope>(
    scope: &'scope Scope<'scope, '_>,
    width: usize,
    mut jobs: impl Iterator<Item = impl FnOnce() -> T + Send + 'scope> + Send,
) -> impl Iterator<Item = T> + Send {
    let mut running = VecDeque::new();
    std::iter::from_fn(move || {
        if width == 1 {
            return jobs.next().map(|job| job());
        }
        running.extend(jobs.by_ref().take(width - running.len()).map(|job| scope.spawn(job)));
        Some(running.pop_front()?.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    })
}

#[test]
fn parallel_results_keep_the_order_of_their_jobs() {
    let (second_is_done, wait_for_second) = sync_channel(1);
    let jobs: [Box<dyn FnOnce() -> u8 + Send>; 3] = [
        Box::new(move || wait_for_second.recv().map_or(0, |()| 1)),
        Box::new(move || second_is_done.send(()).map_or(0, |()| 2)),
        Box::new(|| 3),
    ];
    let results: Vec<u8> =
        std::thread::scope(|scope| parallel_ordered(scope, 2, jobs.into_iter()).collect());
    assert_eq!(results, [1, 2, 3]);
}
