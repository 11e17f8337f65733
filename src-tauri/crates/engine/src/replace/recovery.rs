//! Finishes or discards what a crash left of a swap.

use std::path::Path;

use super::guards::Guards;
use super::record::BackupRecord;
use super::swap::{free_displaced_suffix, staged_path, undo_if_grown};
use crate::dsh::context::Context;
use crate::outcome::Reason;
use crate::sessions::Session;
use crate::sessions::names::{DRAFT, PREVIOUS};
use crate::sessions::scan::reread_session;
use crate::storage::write_lock::Mode;

/// Returns the session as it is afterwards, if there was anything to do. The lock proves that no swap is under way.
pub(crate) fn finish_interrupted_swap(
    context: Context,
    session: &Session,
    guards: &Guards,
    mode: &Mode,
) -> Result<Option<Session>, Reason> {
    let leftovers = session.files.iter().filter(|file| file.name.is_leftover());
    let mut logs: Vec<_> = leftovers.map(|file| file.path.with_extension("")).collect();
    if logs.is_empty() || mode.is_preview() {
        return Ok(None);
    }
    logs.sort();
    logs.dedup();
    for log in logs {
        let draft = log.with_added_extension(DRAFT);
        let staged = staged_path(&log);
        if context.disk.metadata(&draft)?.is_some() {
            // The rename never came, so the staged file is only a second name or a copy.
            context.disk.remove_file(&staged)?;
            context.disk.remove_file(&draft)?;
        } else if context.disk.metadata(&staged)?.is_some() {
            finish_swap(context, session, &log, guards)?;
        }
    }
    context.disk.sync_folder(&session.folder)?;
    reread_session(context, session).map(Some)
}

fn finish_swap(
    context: Context,
    session: &Session,
    log: &Path,
    guards: &Guards,
) -> Result<(), Reason> {
    let staged = staged_path(log);
    let entry = BackupRecord::read(context.disk, log)?.entries().next();
    // If both files have grown, the new one may hold turns of its own. Healing sorts that out.
    if let Some(entry) =
        entry.as_ref().filter(|it| log == session.log && session.bytes == it.after.bytes)
        && context.disk.metadata(&staged)?.is_some_and(|old| old.len() > entry.before.bytes)
    {
        let _permit = guards.acquire(session)?;
        undo_if_grown(context, log, entry.before.bytes, entry.after.bytes)?;
        return Ok(());
    }
    let mut suffix = entry.map(|entry| entry.backup);
    if let Some(planned) = suffix.as_ref().filter(|&it| it != PREVIOUS)
        && context.disk.metadata(&log.with_added_extension(planned))?.is_some()
    {
        suffix = None;
    }
    let suffix = suffix.unwrap_or_else(|| free_displaced_suffix(session));
    Ok(context.disk.rename(&staged, &log.with_added_extension(suffix))?)
}
