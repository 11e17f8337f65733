//! Gives a replaced log its backup name, and never overwrites a file that holds turns of its own.

use std::path::{Path, PathBuf};

use super::record::Action;
use crate::dsh::context::Context;
use crate::outcome::Reason;
use crate::sessions::Session;
use crate::sessions::names::{DISPLACED, ORIGINAL, PREVIOUS, STAGED};
use crate::sessions::read::read_contents;
use crate::sessions::scan::reread_session;
use crate::support::progress::Progress;

/// The name that the log which `action` replaces is to get. Only `.prev` is ever used twice.
pub(crate) fn backup_suffix(session: &Session, action: Action) -> String {
    match action {
        Action::Slim | Action::Repack | Action::Collapse => {
            if session.beside(ORIGINAL).is_none() { ORIGINAL } else { PREVIOUS }.into()
        }
        Action::Heal | Action::Repair | Action::Restore | Action::Unknown => {
            free_displaced_suffix(session)
        }
    }
}

pub(crate) fn free_displaced_suffix(session: &Session) -> String {
    let number = |suffix: &str| suffix.strip_prefix(DISPLACED)?.parse::<u64>().ok();
    let highest = session.files.iter().filter_map(|file| number(&file.name.suffix)).max();
    format!("{DISPLACED}{}", highest.unwrap_or(0).saturating_add(1))
}

/// Where the old log lies during a swap.
pub(super) fn staged_path(log: &Path) -> PathBuf {
    log.with_added_extension(STAGED)
}

/// Renames the staged file of `log` to `backup`. If that name is taken by a file that holds more
/// than the session's log, the file gets a new name first, which is returned.
pub(super) fn name_staged_file(
    context: Context,
    session: &Session,
    log: &Path,
    backup: &Path,
) -> Result<Option<PathBuf>, Reason> {
    let is_taken = context.disk.metadata(backup)?.is_some();
    let displaced = if is_taken { displace_if_needed(context, session, backup)? } else { None };
    context.disk.rename(&staged_path(log), backup)?;
    Ok(displaced)
}

/// Call this before the file at `path` is overwritten or removed. If it holds anything that the
/// session's log lacks, it becomes a displaced backup, whose path is returned.
pub(super) fn displace_if_needed(
    context: Context,
    session: &Session,
    path: &Path,
) -> Result<Option<PathBuf>, Reason> {
    let session = reread_session(context, session)?;
    let file = session.files.iter().find(|file| file.path == path && file.metadata.is_file());
    let Some(file) = file else { return Ok(None) };

    let progress = Progress::default();
    let read = |file| read_contents(context.disk, file, &progress.meter(0));
    if read(session.current())?.lacks(&[&read(file)?]).is_empty() {
        return Ok(None);
    }
    let displaced = path.with_extension(free_displaced_suffix(&session));
    context.disk.rename(path, &displaced)?;
    Ok(Some(displaced))
}
