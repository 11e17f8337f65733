//! Spreads the stages of a pipeline over cores.

use std::sync::mpsc::sync_channel;
use std::thread::Scope;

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
