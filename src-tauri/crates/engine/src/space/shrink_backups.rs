//! Gets disk back from backups, and keeps every event of them.

use dsh_vacuum_log::{self as log, Plan};

use super::freeing::{Freed, Selection, free_backups};
use crate::dsh::context::Context;
use crate::outcome::{Error, Reason};
use crate::replace::backups::Recorded;
use crate::replace::disk_budget::DiskBudget;
use crate::replace::draft::Draft;
use crate::replace::record::{Action, BackupRecord, LogSize, RecordLine};
use crate::support::progress::Progress;

/// Recompresses each backup without losing an event. It stays a log that DSH loads.
pub(crate) fn shrink_backups(
    context: Context,
    selection: &Selection,
    dry_run: bool,
    progress: &Progress,
) -> Result<Vec<Freed>, Error> {
    let budget = DiskBudget::new(0);
    free_backups(context, selection, dry_run, progress, |session, backups| {
        progress.expect(backups.iter().map(|(file, _)| file.metadata.len()).sum());
        let shrink =
            |it| Freed::of(session, it, shrink_backup(context, it, dry_run, &budget, progress));
        backups.iter().map(shrink).collect()
    })
}

fn shrink_backup(
    context: Context,
    (file, entry): &Recorded,
    dry_run: bool,
    budget: &DiskBudget,
    progress: &Progress,
) -> Result<u64, Reason> {
    let log = file.path.with_extension("");
    let bytes = file.metadata.len();
    let meter = progress.meter(bytes);
    if entry.as_ref().is_some_and(|entry| entry.shrunk_bytes.is_some()) {
        return Err(Reason::AlreadyShrunk);
    }
    let _reservation = budget.reserve(
        context.disk,
        log.parent().unwrap_or(&log),
        if dry_run { 0 } else { bytes },
    )?;
    let mut draft = if dry_run { Draft::discarding() } else { Draft::beside(context.disk, &log) };
    let source = meter.reader(context.disk.open(&file.path)?);
    let summary =
        match log::shrink(source, (file.name.encoding, Plan::KeepFragments), &|_| true, &mut draft)
        {
            Err(log::Error::Fault(_)) => {
                return Err(Reason::BackupDamaged { name: file.file_name() });
            }
            other => other.map_err(|error| Reason::of_log_error(error, &file.path))?,
        };
    let shrunk_bytes = draft.bytes();
    if shrunk_bytes >= bytes {
        return Err(Reason::AlreadyShrunk);
    }
    if !dry_run {
        draft.seal(&file.metadata)?;
        let extent = LogSize { bytes, events: summary.events, turns: summary.turns };
        let unrecorded =
            || RecordLine::new(None, Action::Unknown, file.name.suffix.clone(), extent, extent);
        let mut entry = entry.clone().unwrap_or_else(unrecorded);
        entry.shrunk_bytes = Some(shrunk_bytes);
        BackupRecord::read(context.disk, &log)?.append(context.disk, &entry, &file.metadata)?;
        context.disk.rename(draft.path(), &file.path)?;
        draft.disown();
        context.disk.sync_folder(log.parent().unwrap_or(&log))?;
    }
    Ok(shrunk_bytes)
}
