//! Replaces a log so that at every instant it is the old one or the new one, and the old one is
//! kept. `docs/safety.md` derives the order of the steps.

mod draft;
mod record;
mod recovery;

use std::fs::File;
use std::io::{self, Seek, SeekFrom};
use std::path::{Path, PathBuf};

pub(crate) use self::draft::Draft;
pub use self::record::Action;
pub(crate) use self::record::{Entry, Extent, Record};
use crate::disk::{DiskResult, Operation};
use crate::guard::Sentry;
use crate::sessions::Session;
use crate::sessions::names::{DISPLACED, ORIGINAL, PREVIOUS, STAGED};
use crate::{Engine, Reason};

pub(crate) struct Swap<'a> {
    /// As it was before its log was read.
    pub session: &'a Session,
    /// Sealed.
    pub draft: Draft,
    pub action: Action,
    pub extents: (Extent, Extent),
}

/// The new log is in place.
pub(crate) struct Swapped {
    pub backup: PathBuf,
    /// What went wrong afterwards, which the next run makes good.
    pub unfinished: Option<Reason>,
}

impl Engine {
    /// On an error the log is as it was.
    pub(crate) fn swap(&self, swap: Swap, sentry: &Sentry) -> Result<Swapped, Reason> {
        let Swap { session, mut draft, action, extents } = swap;
        let suffix = backup_suffix(session, action);
        let (staged, backup) =
            (staged_path(&session.log), session.log.with_added_extension(&suffix));
        let record = Record::read(&self.disk, &session.log)?;
        let entry = Entry::new(Some(self.now_ms()), action, suffix, extents);
        let replaced =
            (record.append(&self.disk, &entry, session.metadata()).map_err(Reason::from))
                .and_then(|()| self.replace_guarded(session, &mut draft, sentry));
        match replaced {
            Ok(Replacement::Done) => {}
            Ok(Replacement::InDoubt(reason)) => {
                return Ok(Swapped { backup, unfinished: Some(reason) });
            }
            Err(reason) => {
                // A staged file without a draft would tell the next run that the swap took place.
                match self.disk.remove_file(&staged) {
                    Ok(()) => record.retract(&self.disk),
                    Err(_) => draft.disown(),
                }
                return Err(reason);
            }
        }
        let named = self
            .disk
            .rename(&staged, &backup)
            .and_then(|()| self.disk.sync_folder(&session.folder));
        Ok(Swapped { backup, unfinished: named.err().map(unnamed) })
    }

    fn replace_guarded(
        &self,
        session: &Session,
        draft: &mut Draft,
        sentry: &Sentry,
    ) -> Result<Replacement, Reason> {
        let (log, staged) = (&session.log, staged_path(&session.log));
        let _guard = sentry.admit(session)?;
        self.require_unchanged(session)?;
        if self.disk.hard_link(log, &staged).is_err() {
            self.copy_durably(session, &staged)?;
            self.require_unchanged(session)?;
        }
        self.disk.rename(draft.path(), log)?;
        draft.disown();
        match self.undo_if_grown(log, session.bytes, draft.bytes()) {
            Ok(false) => Ok(Replacement::Done),
            Ok(true) => Err(Reason::ChangedMeanwhile),
            Err(error) => Ok(Replacement::InDoubt(unnamed(error))),
        }
    }

    /// Also that no higher generation has appeared.
    fn require_unchanged(&self, session: &Session) -> Result<(), Reason> {
        let now = self.refreshed(session)?;
        let same = now.log == session.log && now.stamp() == session.stamp();
        if same { Ok(()) } else { Err(Reason::ChangedMeanwhile) }
    }

    /// For volumes without hard links.
    fn copy_durably(&self, session: &Session, copy: &Path) -> DiskResult<()> {
        let (mut source, mut file) = (self.disk.open(&session.log)?, self.disk.create_new(copy)?);
        self.disk.perform(Operation::Write, copy, || {
            io::copy(&mut source, &mut file)?;
            file.set_modified(session.metadata().modified()?)
        })?;
        self.disk.copy_access(&file, copy, session.metadata())?;
        self.disk.sync(&file, copy)
    }

    /// A host without a lease may have appended to the old file just before the rename. Then the
    /// old file goes back, with whatever that host has appended to the new one since.
    fn undo_if_grown(&self, log: &Path, old_bytes: u64, new_bytes: u64) -> DiskResult<bool> {
        let staged = staged_path(log);
        if self.disk.metadata(&staged)?.is_none_or(|old| old.len() <= old_bytes) {
            return Ok(false);
        }
        let mut new = self.disk.open(log)?;
        self.disk.perform(Operation::Read, log, || new.seek(SeekFrom::Start(new_bytes)))?;
        let carry_over = |new: &mut File, old: &Path| {
            let mut file = self.disk.append(old)?;
            self.disk.perform(Operation::Write, old, || io::copy(new, &mut file))?;
            DiskResult::Ok(file)
        };
        carry_over(&mut new, &staged)?;
        // Not every Windows volume can rename over a file that is open.
        let new = cfg!(unix).then_some(new);
        self.disk.rename(&staged, log)?;
        if let Some(mut new) = new {
            self.disk.sync(&carry_over(&mut new, log)?, log)?;
        }
        Ok(true)
    }
}

enum Replacement {
    Done,
    /// The new log is in place, but we could not tell or mend whether the old one had grown.
    InDoubt(Reason),
}

fn unnamed(error: crate::disk::DiskError) -> Reason {
    Reason::BackupUnnamed { cause: error.to_string() }
}

fn staged_path(log: &Path) -> PathBuf {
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

fn free_displaced_suffix(session: &Session) -> String {
    let number = |suffix: &str| suffix.strip_prefix(DISPLACED)?.parse::<u64>().ok();
    let highest = session.files.iter().filter_map(|file| number(&file.name.suffix)).max();
    format!("{DISPLACED}{}", highest.unwrap_or(0).saturating_add(1))
}
