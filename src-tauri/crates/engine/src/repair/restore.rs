//! Undo: puts a backup back, with the turns added since wherever their seqs still fit.

use dsh_vacuum_log::Outline;
use dsh_vacuum_log::rebuild::{Joint, Tail};
use serde::Serialize;
use ts_rs::TS;

use super::fix::{RepairOptions, idle_session};
use super::rebuild::{Rebuild, Rebuilt, rebuild_log};
use crate::dsh::context::Context;
use crate::outcome::{Error, Reason};
use crate::replace::backups::{Backup, clean_backups};
use crate::replace::guards::Guards;
use crate::replace::record::{Action, BackupRecord};
use crate::sessions::read::read_outline;
use crate::sessions::scan::find_session;
use crate::sessions::{LogFile, Session};
use crate::storage::write_lock::Mode;
use crate::support::progress::Progress;

#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Restoration {
    pub backup: Backup,
    /// Turns since the backup that stay.
    pub carried_turns: u64,
    /// Turns since the backup that would be only in the displaced log.
    pub lost_turns: u64,
    /// What a person must agree to first, if anything.
    pub loss: Option<Reason>,
    /// `None` in a plan.
    pub log: Option<Rebuilt>,
    #[serde(skip)]
    #[ts(skip)]
    pub(crate) joint: Joint,
}

/// What restoring the backup of this name, or else the latest, would keep and lose.
pub(crate) fn plan_restore(
    context: Context,
    id: &str,
    name: Option<&str>,
) -> Result<Restoration, Error> {
    let session = find_session(context, id)?;
    let (_, _, restoration) = prepare_restore(context, &session, name)?;
    Ok(restoration)
}

/// Also marks the session "never clean", or the next run would undo it.
pub(crate) fn restore_backup(
    context: Context,
    id: &str,
    name: Option<&str>,
    options: &RepairOptions,
) -> Result<Restoration, Error> {
    let mode = Mode::new(context, options.dry_run)?;
    let guards = Guards::new(context, &options.overrides);
    let session = idle_session(context, id, &guards, &mode)?;
    let (current, file, restoration) = prepare_restore(context, &session, name)?;
    if let Some(loss) =
        restoration.loss.clone().filter(|_| !options.accept_loss && !options.dry_run)
    {
        return Err(loss.into());
    }
    let rebuild =
        Rebuild::Graft { backup: file.path.clone(), joint: restoration.joint, loss: None };
    let log =
        rebuild_log(context, (&session, &current), (&rebuild, Action::Restore), &guards, &mode)?;
    Ok(Restoration { log: Some(log), ..restoration })
}

fn prepare_restore<'a>(
    context: Context,
    session: &'a Session,
    name: Option<&str>,
) -> Result<(Outline, &'a LogFile, Restoration), Reason> {
    let file = chosen_backup(context, session, name)?;
    if file.path.with_extension("") != session.log {
        return Err(Reason::BackupSuperseded { name: file.file_name() });
    }
    session.require_writable()?;
    let current = read_outline(context, session.current(), &Progress::default().meter(0))?;
    let restoration = compare_backup(context, session, &current, file)?;
    Ok((current, file, restoration))
}

fn chosen_backup<'a>(
    context: Context,
    session: &'a Session,
    name: Option<&str>,
) -> Result<&'a LogFile, Reason> {
    let Some(name) = name else {
        let latest = clean_backups(context, session).first().map(|(file, _)| *file);
        let superseded = || session.backups().find(|file| file.name.version < session.format);
        return latest.or_else(superseded).ok_or(Reason::NoBackup);
    };
    let is_named = |file: &&LogFile| {
        let short = file.name.suffix.eq_ignore_ascii_case(name.trim_start_matches('.'));
        short || file.file_name().eq_ignore_ascii_case(name)
    };
    let named = session.backups().filter(is_named).max_by_key(|file| file.name.version);
    named.ok_or_else(|| Reason::NoSuchBackup { name: name.into() })
}

pub(crate) fn compare_backup(
    context: Context,
    session: &Session,
    current: &Outline,
    file: &LogFile,
) -> Result<Restoration, Reason> {
    let old = read_outline(context, file, &Progress::default().meter(0))?;
    let belongs =
        old.header.as_ref().is_some_and(|it| it.id == session.id && it.version == session.format);
    if !old.is_sound() || !belongs {
        return Err(Reason::BackupDamaged { name: file.file_name() });
    }
    let tail = match current.stale_append(&old) {
        Some(row) => Tail::FromRow(row),
        None if current.has_every_line() && current.continues(&old) => Tail::FromSeq(old.events),
        None => Tail::None,
    };
    let later_turns = current.turns_missing_from(&old);
    let entry = BackupRecord::read(context.disk, &session.log)?
        .describing(&file.name.suffix, file.metadata.len());
    let nothing_appended = entry.as_ref().is_some_and(|entry| entry.after.bytes == session.bytes);
    let (carried_turns, lost_turns) =
        if matches!(tail, Tail::None) { (0, later_turns) } else { (later_turns, 0) };
    let loss = match lost_turns {
        _ if current.hides_lines() && !nothing_appended => Some(Reason::MayLoseTurns),
        0 => None,
        turns => Some(Reason::WouldLoseTurns { turns }),
    };
    let backup = Backup { turns: Some(old.turns()), ..Backup::of(session, file, entry.as_ref()) };
    let joint = Joint { backup_rows: old.rows, tail };
    Ok(Restoration { backup, carried_turns, lost_turns, loss, log: None, joint })
}
