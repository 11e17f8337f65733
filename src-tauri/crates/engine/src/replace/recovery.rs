//! Finishes or discards what a crash left of a swap.

use std::io::{self, BufReader, Read};
use std::path::Path;

use super::guards::{Guards, Overrides};
use super::naming::{displace_if_needed, free_displaced_suffix, name_staged_file, staged_path};
use super::record::BackupRecord;
use super::swap::undo_if_grown;
use crate::dsh::context::Context;
use crate::outcome::{Error, Reason};
use crate::sessions::Session;
use crate::sessions::names::{DRAFT, PREVIOUS};
use crate::sessions::scan::{reread_session, scan_sessions};
use crate::storage::write_lock::Mode;
use crate::support::disk::{Disk, DiskResult, Operation};

/// Does that for the sessions with these ids, or for all. A plan should come after it, so that it
/// sees every backup under its final name.
pub(crate) fn finish_interrupted_swaps(context: Context, ids: &[String]) -> Result<(), Error> {
    let mode = Mode::new(context, false)?;
    let guards = Guards::new(context, &Overrides::default());
    for session in scan_sessions(context, ids)?.sessions {
        // Whatever changes this session next tries again, and reports the failure.
        let _ = finish_interrupted_swap(context, &session, &guards, &mode);
    }
    Ok(())
}

/// Returns the session as it is afterwards, if there was anything to do. A preview does nothing.
/// Otherwise the write lock proves that no swap is under way.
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
        if context.disk.metadata(&log.with_added_extension(DRAFT))?.is_some() {
            discard_swap(context, session, &log)?;
        } else if context.disk.metadata(&staged_path(&log))?.is_some() {
            finish_swap(context, session, &log, guards)?;
        }
    }
    context.disk.sync_folder(&session.folder)?;
    reread_session(context, session).map(Some)
}

/// The draft was never renamed, so the staged file is a second name or a copy of the log. That
/// holds only until something else replaces the log, as a sync tool may have done since.
fn discard_swap(context: Context, session: &Session, log: &Path) -> Result<(), Reason> {
    let disk = context.disk;
    let staged = staged_path(log);
    if disk.metadata(&staged)?.is_some() && !starts_with(disk, log, &staged).unwrap_or(false) {
        displace_if_needed(context, session, &staged)?;
    }
    disk.remove_file(&staged)?;
    Ok(disk.remove_file(&log.with_added_extension(DRAFT))?)
}

fn finish_swap(
    context: Context,
    session: &Session,
    log: &Path,
    guards: &Guards,
) -> Result<(), Reason> {
    let disk = context.disk;
    let line = BackupRecord::read(disk, log)?.entries().next();
    // If both files have grown, the new one may hold turns of its own. Healing deals with that.
    if let Some(line) =
        line.as_ref().filter(|it| log == session.log && session.bytes == it.after.bytes)
        && disk.metadata(&staged_path(log))?.is_some_and(|old| old.len() > line.before.bytes)
    {
        let _permit = guards.acquire(session)?;
        undo_if_grown(context, log, line.before.bytes, line.after.bytes)?;
        return Ok(());
    }
    let is_free = |suffix: &String| {
        suffix == PREVIOUS
            || session.files.iter().all(|it| it.path != log.with_added_extension(suffix))
    };
    let planned = line.map(|line| line.backup).filter(is_free);
    let suffix = planned.unwrap_or_else(|| free_displaced_suffix(session));
    name_staged_file(context, session, log, &log.with_added_extension(suffix)).map(drop)
}

/// Whether the file at `path` starts with all bytes of the file at `start`.
fn starts_with(disk: &Disk, path: &Path, start: &Path) -> DiskResult<bool> {
    let mut bytes = BufReader::new(disk.open(path)?).bytes();
    let expected = BufReader::new(disk.open(start)?).bytes();
    disk.perform(Operation::Read, path, || {
        for byte in expected {
            if Some(byte?) != bytes.next().transpose()? {
                return io::Result::Ok(false);
            }
        }
        Ok(true)
    })
}
