//! Gets disk space back from backups, and keeps every event of them.

use dsh_vacuum_log::{self as log, Strategy, Summary};

use super::freeing::{Freed, Selection};
use crate::dsh::context::Context;
use crate::outcome::{Error, Reason};
use crate::replace::backups::BackupFile;
use crate::replace::disk_budget::DiskBudget;
use crate::replace::draft::Draft;
use crate::replace::guards::{Guards, Overrides};
use crate::replace::record::{Action, BackupRecord, LogSize, RecordLine};
use crate::replace::recovery::finish_interrupted_swap;
use crate::sessions::{FileStamp, LogFile};
use crate::storage::write_lock::Mode;
use crate::support::disk::Disk;
use crate::support::parallel;
use crate::support::progress::{Meter, Progress};

/// Recompresses each backup without losing an event. It stays a log that DSH loads.
pub(crate) fn shrink_backups(
    context: Context,
    selection: &Selection,
    dry_run: bool,
    progress: &Progress,
) -> Result<Vec<Freed>, Error> {
    let mode = &Mode::new(context, dry_run)?;
    let guards = Guards::new(context, &Overrides::default());
    let shrinker =
        BackupShrinker { disk: context.disk, mode, budget: DiskBudget::new(0), progress };

    let freed = parallel::map(&selection.scan(context)?, |found| {
        let settled = finish_interrupted_swap(context, found, &guards, mode);
        let session = settled.as_ref().ok().and_then(Option::as_ref).unwrap_or(found);
        let backups = selection.backups_of(context, session)?;
        progress.expect(backups.iter().map(|backup| backup.file.metadata.len()).sum());
        let shrink = |backup: &BackupFile| {
            let outcome =
                settled.as_ref().map_err(Reason::clone).and_then(|_| shrinker.shrink(backup));
            Freed::new(backup.describe(), outcome)
        };
        Ok(backups.iter().take_while(|_| !progress.is_cancelled()).map(shrink).collect())
    });
    let freed: Result<Vec<Vec<Freed>>, Reason> = freed.into_iter().collect();
    Ok(freed?.concat())
}

/// What all backups of one job share.
struct BackupShrinker<'a> {
    disk: &'a Disk,
    mode: &'a Mode,
    budget: DiskBudget,
    progress: &'a Progress,
}

impl BackupShrinker<'_> {
    /// Returns the backup's new size.
    fn shrink(&self, backup: &BackupFile) -> Result<u64, Reason> {
        let BackupFile { session, file, line } = backup;
        let bytes = file.metadata.len();
        let meter = &self.progress.meter(bytes);
        if line.as_ref().is_some_and(|line| line.shrunk_bytes.is_some()) {
            return Err(Reason::AlreadyShrunk);
        }
        let measure = || {
            let mut draft = Draft::discarding();
            self.recompress(file, meter, &mut draft).map(|_| draft.bytes())
        };
        if self.mode.is_preview() {
            return measure();
        }
        // The result is smaller than the backup. Only on a full disk is it worth learning by how much.
        let reserve = |bytes| self.budget.reserve(self.disk, &session.folder, bytes);
        let _reservation = reserve(bytes).or_else(|_| reserve(measure()?))?;

        let log = file.path.with_extension("");
        let mut draft = Draft::beside(self.disk, &log);
        let summary = self.recompress(file, meter, &mut draft)?;
        draft.seal(&file.metadata)?;

        let size = LogSize { bytes, events: summary.events, turns: summary.turns };
        let unrecorded =
            || RecordLine::new(None, Action::Unknown, file.name.suffix.clone(), size, size);
        let mut line = line.clone().unwrap_or_else(unrecorded);
        line.shrunk_bytes = Some(draft.bytes());
        BackupRecord::read(self.disk, &log)?.append(self.disk, &line, &file.metadata)?;

        // A sync tool may have replaced the backup while we read it.
        let now = self.disk.metadata(&file.path)?;
        if now.as_ref().map(FileStamp::of) != Some(FileStamp::of(&file.metadata)) {
            return Err(Reason::ChangedMeanwhile);
        }
        self.disk.rename(draft.path(), &file.path)?;
        draft.disown();
        self.disk.sync_folder(&session.folder)?;
        Ok(draft.bytes())
    }

    /// Fails if the result is no smaller.
    fn recompress(
        &self,
        file: &LogFile,
        meter: &Meter,
        draft: &mut Draft,
    ) -> Result<Summary, Reason> {
        let source = meter.reader(self.disk.open(&file.path)?);
        match log::shrink(source, (file.name.encoding, Strategy::KeepFragments), &|_| true, draft) {
            Ok(_) if draft.bytes() >= file.metadata.len() => Err(Reason::AlreadyShrunk),
            Ok(summary) => Ok(summary),
            Err(log::Error::Fault(_)) => Err(Reason::BackupDamaged { name: file.file_name() }),
            Err(error) => Err(Reason::of_log_error(error, &file.path)),
        }
    }
}
