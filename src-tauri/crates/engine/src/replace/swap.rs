//! Replaces a log so that at every instant it is the old one or the new one, and the old one is
//! kept. `docs/safety.md` explains the order of the steps.

use std::fs::File;
use std::io::{self, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use super::draft::Draft;
use super::guards::Guards;
use super::naming::{backup_suffix, name_staged_file, staged_path};
use super::record::{Action, BackupRecord, LogSize, RecordLine};
use crate::dsh::context::Context;
use crate::outcome::Reason;
use crate::sessions::Session;
use crate::sessions::names::STAGED;
use crate::sessions::scan::require_unchanged;
use crate::support::disk::{Disk, DiskError, DiskResult, Operation};
use crate::support::text::{Explain, Language};

/// A log, and the draft that is to replace it.
pub(crate) struct Swap<'a> {
    /// As it was before its log was read.
    pub session: &'a Session,
    /// Already synced by [`Draft::seal`].
    pub draft: Draft,
    pub action: Action,
    pub before: LogSize,
    pub after: LogSize,
}

/// The result of a swap that has put the new log in place.
pub(crate) struct Swapped {
    /// Where the old log is, or will be once the swap is finished.
    pub backup: PathBuf,
    /// The new name of a backup that had to make way, because it holds turns that the log lacks.
    pub displaced: Option<PathBuf>,
    /// What went wrong after the rename. The next job on this session finishes the swap.
    pub unfinished: Option<Reason>,
}

/// How the step that renames the draft ended, if the new log is in place.
enum Replacement {
    Done,
    /// We could not find out whether the old log had grown, or could not put it back.
    InDoubt(DiskError),
}

/// On an error the log is as it was.
pub(crate) fn swap_log(context: Context, swap: Swap, guards: &Guards) -> Result<Swapped, Reason> {
    let Swap { session, mut draft, action, before, after } = swap;
    let disk = context.disk;
    // The staged file of an unfinished swap may be the only original. A failure below removes it.
    if session.beside(STAGED).is_some() {
        return Err(Reason::ChangedMeanwhile);
    }
    let suffix = backup_suffix(session, action);
    let backup = session.log.with_added_extension(&suffix);
    let record = BackupRecord::read(disk, &session.log)?;
    let line = RecordLine::new(Some(context.now_ms()), action, suffix, before, after);

    let replaced = (record.append(disk, &line, session.metadata()).map_err(Reason::from))
        .and_then(|()| replace_guarded(context, session, &mut draft, guards));
    let named = match replaced {
        Ok(Replacement::Done) => name_staged_file(context, session, &session.log, &backup),
        Ok(Replacement::InDoubt(error)) => Err(error.into()),
        Err(reason) => {
            // A staged file without a draft would tell the next run that the swap took place.
            match disk.remove_file(&staged_path(&session.log)) {
                Ok(()) => record.retract(disk),
                Err(_) => draft.disown(),
            }
            return Err(reason);
        }
    };

    let displaced = named.clone().unwrap_or_default();
    let finished = named.and_then(|_| Ok(disk.sync_folder(&session.folder)?));
    let cause = finished.err().map(|reason| reason.explain(Language::English).what);
    Ok(Swapped {
        backup,
        displaced,
        unfinished: cause.map(|cause| Reason::BackupUnnamed { cause }),
    })
}

fn replace_guarded(
    context: Context,
    session: &Session,
    draft: &mut Draft,
    guards: &Guards,
) -> Result<Replacement, Reason> {
    let disk = context.disk;
    let log = &session.log;
    let staged = staged_path(log);
    let _permit = guards.acquire(session)?;
    require_unchanged(context, session, None)?;

    // A link gets whatever is still appended to the old file. A copy does not, so then we hold the
    // old file open through the rename. Only row logs need that: the lease protects the others.
    let mut old_file = None;
    if disk.hard_link(log, &staged).is_err() {
        let copied = copy_durably(disk, session, &staged)?;
        old_file = session.has_rows().then_some(copied);
        require_unchanged(context, session, None)?;
    }
    match disk.rename(draft.path(), log) {
        Err(error)
            if old_file.is_some()
                && cfg!(windows)
                && error.source.kind() == io::ErrorKind::PermissionDenied =>
        {
            return Err(Reason::NoSafeSwap);
        }
        renamed => renamed?,
    }
    draft.disown();

    let caught_up = old_file.map_or(Ok(()), |old| append_rest(disk, old, &staged));
    match caught_up.and_then(|()| undo_if_grown(context, log, session.bytes, draft.bytes())) {
        Ok(false) => Ok(Replacement::Done),
        Ok(true) => Err(Reason::ChangedMeanwhile),
        Err(error) => Ok(Replacement::InDoubt(error)),
    }
}

/// For volumes without hard links. Returns the log, open at the end of what was copied.
fn copy_durably(disk: &Disk, session: &Session, copy: &Path) -> DiskResult<File> {
    let mut source = disk.open(&session.log)?;
    let mut file = disk.create_new(copy)?;
    disk.perform(Operation::Write, copy, || {
        io::copy(&mut source, &mut file)?;
        file.set_modified(session.metadata().modified()?)
    })?;
    disk.copy_access(&file, copy, session.metadata())?;
    disk.sync(&file, copy)?;
    Ok(source)
}

/// Appends what is left to read of `source` to the file at `path`, durably.
fn append_rest(disk: &Disk, mut source: impl io::Read, path: &Path) -> DiskResult<()> {
    let mut file = disk.append(path)?;
    let bytes = disk.perform(Operation::Write, path, || io::copy(&mut source, &mut file))?;
    if bytes > 0 { disk.sync(&file, path) } else { Ok(()) }
}

/// A host without a lease may have appended to the old file just before the rename. Then the
/// old file goes back, with whatever that host has appended to the new one since.
pub(super) fn undo_if_grown(
    context: Context,
    log: &Path,
    old_bytes: u64,
    new_bytes: u64,
) -> DiskResult<bool> {
    let staged = staged_path(log);
    if context.disk.metadata(&staged)?.is_none_or(|old| old.len() <= old_bytes) {
        return Ok(false);
    }
    let mut new = context.disk.open(log)?;
    context.disk.perform(Operation::Read, log, || new.seek(SeekFrom::Start(new_bytes)))?;
    append_rest(context.disk, &mut new, &staged)?;
    // Not every Windows volume can rename over a file that is open.
    let new = cfg!(unix).then_some(new);
    context.disk.rename(&staged, log)?;
    if let Some(new) = new {
        append_rest(context.disk, new, log)?;
    }
    Ok(true)
}
