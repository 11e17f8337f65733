//! Gets disk back from backups, and keeps every event of them.

use dsh_vacuum_log::{self as log, Plan};

use super::{Freed, Recorded, Selection};
use crate::run::Room;
use crate::swap::{Action, Draft, Entry, Extent, Record};
use crate::{Engine, Error, Progress, Reason};

impl Engine {
    /// Recompresses each backup without losing an event. It stays a log that DSH loads.
    pub fn shrink_backups(
        &self,
        selection: &Selection,
        dry_run: bool,
        progress: &Progress,
    ) -> Result<Vec<Freed>, Error> {
        let room = Room::new(0);
        self.free(selection, dry_run, progress, |session, backups| {
            progress.expect(backups.iter().map(|(file, _)| file.metadata.len()).sum());
            let shrink =
                |it| Freed::of(session, it, self.shrink_backup(it, dry_run, &room, progress));
            backups.iter().map(shrink).collect()
        })
    }

    fn shrink_backup(
        &self,
        (file, entry): &Recorded,
        dry_run: bool,
        room: &Room,
        progress: &Progress,
    ) -> Result<u64, Reason> {
        let (log, bytes) = (file.path.with_extension(""), file.metadata.len());
        let meter = progress.meter(bytes);
        if entry.as_ref().is_some_and(|entry| entry.shrunk_bytes.is_some()) {
            return Err(Reason::AlreadyShrunk);
        }
        let _claim =
            room.claim(self, log.parent().unwrap_or(&log), if dry_run { 0 } else { bytes })?;
        let mut draft = if dry_run { Draft::discarding() } else { Draft::beside(&self.disk, &log) };
        let source = meter.reader(self.disk.open(&file.path)?);
        let summary = match log::shrink(
            source,
            (file.name.encoding, Plan::KeepFragments),
            &|_| true,
            &mut draft,
        ) {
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
            let extent = Extent { bytes, events: summary.events, turns: summary.turns };
            let unrecorded =
                || Entry::new(None, Action::Unknown, file.name.suffix.clone(), (extent, extent));
            let mut entry = entry.clone().unwrap_or_else(unrecorded);
            entry.shrunk_bytes = Some(shrunk_bytes);
            Record::read(&self.disk, &log)?.append(&self.disk, &entry, &file.metadata)?;
            self.disk.rename(draft.path(), &file.path)?;
            draft.disown();
            self.disk.sync_folder(log.parent().unwrap_or(&log))?;
        }
        Ok(shrunk_bytes)
    }
}
