//! Spreads the stages of a pipeline over cores.

use std::sync::mpsc::sync_channel;
use std::thread::Scope;

const BLOCKS_AHEAD: usize = 8;
const HUGE_BLOCK_BYTES: usize = 4 << 20;

/// Decodes ahead. Empty blocks fill the queue behind a huge line, so it never holds two of them.
pub(crate) fn blocks_ahead<'scope, E: Send + 'scope>(
    scope: Option<&'scope Scope<'scope, '_>>,
    blocks: impl Iterator<Item = Result<Vec<u8>, E>> + Send + 'scope,
) -> impl Iterator<Item = Result<Vec<u8>, E>> + Send + 'scope {
    let padded = blocks.flat_map(|block| {
        let is_huge = block.as_ref().is_ok_and(|block| block.len() > HUGE_BLOCK_BYTES);
        let padding = std::iter::repeat_with(|| Ok(Vec::new()));
        std::iter::once(block).chain(padding.take(if is_huge { BLOCKS_AHEAD + 1 } else { 0 }))
    });
    ahead(scope, BLOCKS_AHEAD, padded)
}

/// Runs `stage` on a thread of its own, at most `lead` items ahead. With no scope it runs in place.
pub(crate) fn ahead<'scope, T: Send + 'scope>(
    scope: Option<&'scope Scope<'scope, '_>>,
    lead: usize,
    mut stage: impl Iterator<Item = T> + Send + 'scope,
) -> Box<dyn Iterator<Item = T> + Send + 'scope> {
    let Some(scope) = scope else { return Box::new(stage) };
    let (sender, receiver) = sync_channel(lead);
    scope.spawn(move || stage.try_for_each(|item| sender.send(item).map_err(drop)));
    Box::new(receiver.into_iter())
}
