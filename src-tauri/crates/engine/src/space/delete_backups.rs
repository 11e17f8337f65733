//! Deletes the backups that hold nothing which their session lacks. The record stays, because
//! healing needs it.

use dsh_vacuum_log::salvage::Contents;

use super::deletion::Deletion;
use super::freeing::{Freed, Selection};
use crate::dsh::context::Context;
use crate::outcome::{Error, Reason};
use crate::replace::backups::{Backup, BackupFile};
use crate::replace::guards::{Guards, Overrides};
use crate::replace::plan::Plan;
use crate::sessions::Session;
use crate::sessions::read::read_contents;
use crate::storage::journal::{self, JournalLine};
use crate::storage::settings::Settings;
use crate::storage::write_lock::lock_for_writing;
use crate::support::parallel;
use crate::support::progress::Progress;

/// The selected backups, each with its deletion or with the reason why it stays.
pub type BackupDeletionPlan = Plan<Freed, Deletion>;

pub(crate) fn plan_backup_deletion(
    context: Context,
    selection: &Selection,
    progress: &Progress,
) -> Result<BackupDeletionPlan, Error> {
    let sessions = selection.scan(context)?;
    let mut selected = Vec::new();
    for session in &sessions {
        let backups = selection.backups_of(context, session)?;
        if !backups.is_empty() {
            let backup_bytes: u64 = backups.iter().map(|it| it.file.metadata.len()).sum();
            progress.expect(session.bytes + backup_bytes);
            selected.push(backups);
        }
    }

    let is_named = selection.backup.is_some();
    let entries = parallel::map(&selected, |backups| {
        let session = backups[0].session;
        let log = read_intact_log(context, session, progress);
        let entry = |backup: &BackupFile| {
            let freed = judge(context, backup, log.as_ref(), is_named, progress);
            let deletion = freed.reason.is_none().then(|| Deletion::new(session, backup.file));
            (freed, deletion)
        };
        backups.iter().map(entry).collect::<Vec<_>>()
    });
    if progress.is_cancelled() {
        return Err(Reason::Cancelled.into());
    }
    Ok(entries.into_iter().flatten().collect())
}

fn read_intact_log(
    context: Context,
    session: &Session,
    progress: &Progress,
) -> Result<Contents, Reason> {
    let meter = progress.meter(session.bytes);
    session.require_readable().map_err(|_| Reason::LogNeedsBackup)?;
    let log = read_contents(context.disk, session.current(), &meter)?;
    let header = log.header.as_ref();
    let is_its_own = header.is_some_and(|it| it.id == session.id && it.version == session.format);
    if log.is_intact() && is_its_own { Ok(log) } else { Err(Reason::LogNeedsBackup) }
}

/// Whether one backup may go, given its session's log.
fn judge(
    context: Context,
    backup: &BackupFile,
    log: Result<&Contents, &Reason>,
    is_named: bool,
    progress: &Progress,
) -> Freed {
    let meter = progress.meter(backup.file.metadata.len());
    let read = log
        .map_err(Reason::clone)
        .and_then(|log| Ok((log, read_contents(context.disk, backup.file, &meter)?)));
    let (log, contents) = match read {
        Ok(both) => both,
        Err(reason) => return Freed::new(backup.describe(), Err(reason)),
    };
    let compared = backup.describe().compared(&contents, log);
    let refusal = match log.corrected_seed_length(&contents) {
        // Only this backup can correct the header that the old plugin left.
        Some(_) => Some(Reason::LogNeedsBackup),
        None => compared.holds_more().filter(|_| !is_named),
    };
    Freed::new(compared, refusal.map_or(Ok(0), Err))
}

/// Has a result for each item of the plan, also for those that it refused.
pub(crate) fn delete_backups(
    context: Context,
    plan: BackupDeletionPlan,
    progress: &Progress,
) -> Result<Vec<Freed>, Error> {
    let _lock = lock_for_writing(context)?;
    let guards = Guards::new(context, &Overrides::default());
    let delete = |(freed, deletion): (Freed, Option<Deletion>)| match deletion {
        Some(it) => Freed::new(freed.backup, it.carry_out(context, &guards, progress).map(|()| 0)),
        None => freed,
    };
    Ok(plan.into_entries().into_iter().map(delete).collect())
}

/// Applies `deleteBackupsAfterDays`, if a person has set it and automatic jobs may write.
pub(crate) fn delete_expired_backups(
    context: Context,
    progress: &Progress,
) -> Result<Vec<Freed>, Error> {
    let settings = Settings::load(context.home)?;
    let days = settings.delete_backups_after_days.filter(|_| settings.allows_automatic_writes());
    if days.is_none() {
        return Ok(Vec::new());
    }
    let selection = Selection { older_than_days: days, ..Selection::default() };
    let freed =
        delete_backups(context, plan_backup_deletion(context, &selection, progress)?, progress)?;
    for deleted in freed.iter().filter(|it| it.reason.is_none()) {
        let Backup { session, name, bytes, .. } = &deleted.backup;
        let event = serde_json::json!({ "mark": "backup-expired", "session": session, "backup": name, "bytes": bytes });
        // A journal that cannot be written never stops a job.
        let _ = journal::append(context, &settings, &JournalLine::now(context.clock, event));
    }
    Ok(freed)
}
