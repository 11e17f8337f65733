//! Replaces a log so that at every instant it is the old one or the new one, and the old one is
//! kept. `docs/safety.md` derives the order of the steps.

use std::fs::File;
use std::io::{self, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use super::draft::Draft;
use super::guards::Guards;
use super::record::{Action, BackupRecord, LogSize, RecordLine};
use crate::dsh::context::Context;
use crate::outcome::Reason;
use crate::sessions::Session;
use crate::sessions::names::{DISPLACED, ORIGINAL, PREVIOUS, STAGED};
use crate::sessions::scan::reread_session;
use crate::support::disk::{DiskError, DiskResult, Operation};

/// A log, and the draft that is to replace it.
pub(crate) struct Swap<'a> {
    /// As it was before its log was read.
    pub session: &'a Session,
    /// Sealed.
    pub draft: Draft,
    pub action: Action,
    pub before: LogSize,
    pub after: LogSize,
}

/// The new log is in place.
pub(crate) struct Swapped {
    pub backup: PathBuf,
    /// What went wrong afterwards, which the next run makes good.
    pub unfinished: Option<Reason>,
}

/// On an error the log is as it was.
pub(crate) fn swap_log(context: Context, swap: Swap, guards: &Guards) -> Result<Swapped, Reason> {
    let Swap { session, mut draft, action, before, after } = swap;
    let suffix = backup_suffix(session, action);
    let staged = staged_path(&session.log);
    let backup = session.log.with_added_extension(&suffix);
    let record = BackupRecord::read(context.disk, &session.log)?;
    let entry = RecordLine::new(Some(context.now_ms()), action, suffix, before, after);
    let replaced = (record.append(context.disk, &entry, session.metadata()).map_err(Reason::from))
        .and_then(|()| replace_guarded(context, session, &mut draft, guards));
    match replaced {
        Ok(Replacement::Done) => {}
        Ok(Replacement::InDoubt(reason)) => {
            return Ok(Swapped { backup, unfinished: Some(reason) });
        }
        Err(reason) => {
            // A staged file without a draft would tell the next run that the swap took place.
            match context.disk.remove_file(&staged) {
                Ok(()) => record.retract(context.disk),
                Err(_) => draft.disown(),
            }
            return Err(reason);
        }
    }
    let named = context
        .disk
        .rename(&staged, &backup)
        .and_then(|()| context.disk.sync_folder(&session.folder));
    Ok(Swapped { backup, unfinished: named.err().map(unnamed) })
}

fn replace_guarded(
    context: Context,
    session: &Session,
    draft: &mut Draft,
    guards: &Guards,
) -> Result<Replacement, Reason> {
    let log = &session.log;
    let staged = staged_path(&session.log);
    let _permit = guards.acquire(session)?;
    require_unchanged(context, session)?;
    if context.disk.hard_link(log, &staged).is_err() {
        copy_durably(context, session, &staged)?;
        require_unchanged(context, session)?;
    }
    context.disk.rename(draft.path(), log)?;
    draft.disown();
    match undo_if_grown(context, log, session.bytes, draft.bytes()) {
        Ok(false) => Ok(Replacement::Done),
        Ok(true) => Err(Reason::ChangedMeanwhile),
        Err(error) => Ok(Replacement::InDoubt(unnamed(error))),
    }
}

/// Also that no higher generation has appeared.
fn require_unchanged(context: Context, session: &Session) -> Result<(), Reason> {
    let now = reread_session(context, session)?;
    let same = now.log == session.log && now.stamp() == session.stamp();
    if same { Ok(()) } else { Err(Reason::ChangedMeanwhile) }
}

/// For volumes without hard links.
fn copy_durably(context: Context, session: &Session, copy: &Path) -> DiskResult<()> {
    let mut source = context.disk.open(&session.log)?;
    let mut file = context.disk.create_new(copy)?;
    context.disk.perform(Operation::Write, copy, || {
        io::copy(&mut source, &mut file)?;
        file.set_modified(session.metadata().modified()?)
    })?;
    context.disk.copy_access(&file, copy, session.metadata())?;
    context.disk.sync(&file, copy)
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
    let carry_over = |new: &mut File, old: &Path| {
        let mut file = context.disk.append(old)?;
        context.disk.perform(Operation::Write, old, || io::copy(new, &mut file))?;
        DiskResult::Ok(file)
    };
    carry_over(&mut new, &staged)?;
    // Not every Windows volume can rename over a file that is open.
    let new = cfg!(unix).then_some(new);
    context.disk.rename(&staged, log)?;
    if let Some(mut new) = new {
        context.disk.sync(&carry_over(&mut new, log)?, log)?;
    }
    Ok(true)
}

enum Replacement {
    Done,
    /// The new log is in place, but we could not tell or mend whether the old one had grown.
    InDoubt(Reason),
}

fn unnamed(error: DiskError) -> Reason {
    Reason::BackupUnnamed { cause: error.to_string() }
}

pub(super) fn staged_path(log: &Path) -> PathBuf {
    log.with_added_extension(STAGED)
}

/// Only `.prev` is ever given to a second file.
pub(crate) fn backup_suffix(session: &Session, action: Action) -> String {
    match action {
        Action::Slim | Action::Repack | Action::Collapse => {
            if session.beside(ORIGINAL).is_none() { ORIGINAL } else { PREVIOUS }.into()
        }
        _ => free_displaced_suffix(session),
    }
}

pub(super) fn free_displaced_suffix(session: &Session) -> String {
    let number = |suffix: &str| suffix.strip_prefix(DISPLACED)?.parse::<u64>().ok();
    let highest = session.files.iter().filter_map(|file| number(&file.name.suffix)).max();
    format!("{DISPLACED}{}", highest.unwrap_or(0).saturating_add(1))
}
