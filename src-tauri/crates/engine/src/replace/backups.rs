//! Lists a session's backups, and says what each holds.

use std::cmp::Reverse;

use dsh_vacuum_log::salvage::{Contents, Missing};
use serde::Serialize;
use ts_rs::TS;

use super::record::{Action, BackupRecord, RecordLine};
use crate::dsh::context::Context;
use crate::outcome::{Error, Reason};
use crate::sessions::names::{ORIGINAL, PREVIOUS};
use crate::sessions::read::read_contents;
use crate::sessions::scan::scan_named;
use crate::sessions::{LogFile, Session};
use crate::support::clock::milliseconds;
use crate::support::disk::Disk;
use crate::support::progress::Progress;

/// One backup, as users see it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Backup {
    pub session: String,
    pub title: Option<String>,
    /// Its file name, by which it is chosen.
    pub name: String,
    pub bytes: u64,
    /// Milliseconds since 1970. Unknown for a backup by the old plugin.
    pub made_ms: Option<u64>,
    pub turns: Option<u64>,
    pub action: Action,
    pub shrunk: bool,
    /// DSH has since upgraded the session, so this can no longer be restored.
    pub superseded: bool,
    /// What it holds that the session's log lacks. `None` unless both have been read.
    pub holds: Option<Missing>,
}

impl Backup {
    /// What it holds that the session's log lacks, in words. `None` if that is nothing, or unknown.
    pub fn holds_more(&self) -> Option<Reason> {
        Reason::of_holding(self.holds?)
    }

    /// Adds what was learnt by reading the backup and the session's log.
    pub(crate) fn compared(self, backup: &Contents, log: &Contents) -> Self {
        Self { turns: Some(backup.turns()), holds: Some(log.lacks(&[backup])), ..self }
    }
}

/// A backup's file, and the line of the record that describes it.
pub(crate) struct BackupFile<'a> {
    pub session: &'a Session,
    pub file: &'a LogFile,
    pub line: Option<RecordLine>,
}

impl BackupFile<'_> {
    pub fn describe(&self) -> Backup {
        let line = self.line.as_ref();
        Backup {
            session: self.session.id.clone(),
            title: self.session.title.clone(),
            name: self.file.file_name(),
            bytes: self.file.metadata.len(),
            made_ms: self.made_ms(),
            turns: line.map(|line| line.before.turns),
            action: line.map_or(Action::Unknown, |line| line.action),
            shrunk: line.is_some_and(|line| line.shrunk_bytes.is_some()),
            superseded: self.file.name.version < self.session.format,
            holds: None,
        }
    }

    pub fn made_ms(&self) -> Option<u64> {
        self.line.as_ref()?.at
    }

    /// Whether it is a backup of the log that DSH uses now, and not of an older generation.
    pub fn is_of_current_log(&self) -> bool {
        self.file.path.with_extension("") == self.session.log
    }

    /// Whether a clean made it. Repairs and restores make displaced backups.
    pub fn is_from_clean(&self) -> bool {
        [ORIGINAL, PREVIOUS].contains(&self.file.name.suffix.as_str())
    }
}

/// The backups of the sessions with these ids, or of all; each session's newest first.
/// Only named sessions are read, to count turns and to compare each backup with the log.
pub(crate) fn list_backups(context: Context, ids: &[String]) -> Result<Vec<Backup>, Error> {
    let progress = Progress::default();
    let read = |file| read_contents(context.disk, file, &progress.meter(0)).ok();
    let sessions = scan_named(context, ids)?.sessions;
    let mut backups = Vec::new();
    for session in &sessions {
        let files = backup_files(context.disk, session);
        let log = if ids.is_empty() || files.is_empty() { None } else { read(session.current()) };
        for backup in files {
            backups.push(match log.as_ref().and_then(|log| Some((log, read(backup.file)?))) {
                Some((log, contents)) => backup.describe().compared(&contents, log),
                None => backup.describe(),
            });
        }
    }
    Ok(backups)
}

/// Newest first. A backup that the record does not describe counts as made when it was last written.
pub(crate) fn backup_files<'a>(disk: &Disk, session: &'a Session) -> Vec<BackupFile<'a>> {
    let line = |file: &LogFile| {
        let record = BackupRecord::read(disk, &file.path.with_extension("")).ok()?;
        record.describing(&file.name.suffix, file.metadata.len())
    };
    let mut backups: Vec<_> =
        session.backups().map(|file| BackupFile { session, file, line: line(file) }).collect();
    backups.sort_by_key(|backup| {
        let made_ms = backup.made_ms().or(backup.file.metadata.modified().map(milliseconds).ok());
        Reverse((made_ms, backup.file.name.suffix == PREVIOUS))
    });
    backups
}

/// The backup that a person means by `name`: its file name or its ending, in any letter case.
pub(crate) fn named_backup<'a>(
    disk: &Disk,
    session: &'a Session,
    name: &str,
) -> Result<BackupFile<'a>, Reason> {
    let is_named = |backup: &BackupFile| {
        backup.file.name.suffix.eq_ignore_ascii_case(name.trim_start_matches('.'))
            || backup.file.file_name().eq_ignore_ascii_case(name)
    };
    let named = backup_files(disk, session).into_iter().filter(is_named);
    named
        .max_by_key(|backup| backup.file.name.version)
        .ok_or_else(|| Reason::NoSuchBackup { name: name.into() })
}
