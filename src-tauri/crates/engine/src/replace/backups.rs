//! What the backups hold. Nothing here ever happens by itself.

use serde::Serialize;
use ts_rs::TS;

use super::record::{Action, BackupRecord, RecordLine};
use crate::dsh::context::Context;
use crate::outcome::Error;
use crate::sessions::names::{ORIGINAL, PREVIOUS};
use crate::sessions::read::read_outline;
use crate::sessions::scan::scan_named;
use crate::sessions::{LogFile, Session};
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
}

impl Backup {
    pub(crate) fn of(session: &Session, file: &LogFile, entry: Option<&RecordLine>) -> Self {
        Self {
            session: session.id.clone(),
            title: session.title.clone(),
            name: file.file_name(),
            bytes: file.metadata.len(),
            made_ms: entry.and_then(|entry| entry.at),
            turns: entry.map(|entry| entry.before.turns),
            action: entry.map_or(Action::Unknown, |entry| entry.action),
            shrunk: entry.is_some_and(|entry| entry.shrunk_bytes.is_some()),
            superseded: file.name.version < session.format,
        }
    }
}

pub(crate) type Recorded<'a> = (&'a LogFile, Option<RecordLine>);

/// The backups of the sessions with these ids, or of all; each session's newest first.
/// Only for named sessions is a backup without a record read to count its turns.
pub(crate) fn list_backups(context: Context, ids: &[String]) -> Result<Vec<Backup>, Error> {
    let mut backups = Vec::new();
    for session in &scan_named(context, ids)?.sessions {
        for (file, entry) in recorded_backups(context, session) {
            let mut backup = Backup::of(session, file, entry.as_ref());
            if backup.turns.is_none() && !ids.is_empty() {
                backup.turns = read_outline(context, file, &Progress::default().meter(0))
                    .ok()
                    .map(|it| it.turns());
            }
            backups.push(backup);
        }
    }
    Ok(backups)
}

/// Newest first. A record that cannot be read leaves the dates unknown.
pub(crate) fn recorded_backups<'a>(context: Context, session: &'a Session) -> Vec<Recorded<'a>> {
    let entry = |file: &LogFile| {
        let record = BackupRecord::read(context.disk, &file.path.with_extension("")).ok()?;
        record.describing(&file.name.suffix, file.metadata.len())
    };
    let mut backups: Vec<Recorded> = session.backups().map(|file| (file, entry(file))).collect();
    backups.sort_by_key(|(file, entry)| {
        std::cmp::Reverse((entry.as_ref().and_then(|it| it.at), file.name.suffix == PREVIOUS))
    });
    backups
}

/// What cleans have kept of the current generation, newest first.
pub(crate) fn clean_backups<'a>(context: Context, session: &'a Session) -> Vec<Recorded<'a>> {
    let mut backups = recorded_backups(context, session);
    backups.retain(|(file, _)| {
        [ORIGINAL, PREVIOUS].contains(&file.name.suffix.as_str())
            && file.path.with_extension("") == session.log
    });
    backups
}
