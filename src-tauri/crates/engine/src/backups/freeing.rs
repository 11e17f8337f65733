//! The two ways to get disk back from backups: shrink them, or delete them.

use dsh_vacuum_log::{self as log, Plan};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{Backup, Recorded};
use crate::guard::Overrides;
use crate::run::Room;
use crate::sessions::names::RECORD;
use crate::sessions::{LogFile, Session};
use crate::swap::{Action, Draft, Entry, Extent, Record};
use crate::{Engine, Error, Progress, Reason, WriteLock, parallel};

const DAY_MS: u64 = 86_400_000;

#[derive(Clone, Debug, Default, Serialize, Deserialize, TS)]
#[serde(default, rename_all = "camelCase")]
pub struct Selection {
    /// Empty for all.
    pub sessions: Vec<String>,
    /// A backup without a record has no age, and is left out.
    pub older_than_days: Option<u32>,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Freed {
    #[serde(flatten)]
    pub backup: Backup,
    pub bytes_after: u64,
    /// Why it stayed as it was.
    #[serde(flatten)]
    #[ts(skip)]
    pub reason: Option<Reason>,
}

impl Freed {
    fn of(session: &Session, (file, entry): &Recorded, outcome: Result<u64, Reason>) -> Self {
        let backup = Backup::of(session, file, entry.as_ref());
        Self {
            bytes_after: *outcome.as_ref().unwrap_or(&backup.bytes),
            reason: outcome.err(),
            backup,
        }
    }

    pub fn bytes_freed(&self) -> u64 {
        self.backup.bytes - self.bytes_after
    }

    /// A backup with nothing to gain, or that is a damaged log, is no failure.
    pub fn is_failure(&self) -> bool {
        self.reason.as_ref().is_some_and(|it| {
            !matches!(it, Reason::BackupDamaged { .. }) && it.status().is_failure()
        })
    }
}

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

    /// Deletes only the backups of sessions whose current log is sound. A dry run says which.
    pub fn delete_backups(
        &self,
        selection: &Selection,
        dry_run: bool,
        progress: &Progress,
    ) -> Result<Vec<Freed>, Error> {
        self.free(selection, dry_run, progress, |session, backups| {
            progress.expect(session.bytes);
            let (finding, _) = self.examine(session, progress);
            let sound = finding.is_none_or(|finding| matches!(finding.reason, Reason::Refusal(_)));
            let delete = |file: &LogFile| {
                if progress.is_cancelled() {
                    return Err(Reason::Cancelled);
                }
                if !sound {
                    return Err(Reason::LogNeedsBackup);
                }
                if !dry_run {
                    self.disk.remove_file(&file.path)?;
                }
                Ok(0)
            };
            let freed: Vec<Freed> =
                backups.iter().map(|it| Freed::of(session, it, delete(it.0))).collect();
            if !dry_run
                && freed.iter().filter(|it| it.reason.is_none()).count()
                    == session.backups().count()
            {
                for record in session.files.iter().filter(|file| file.name.suffix == RECORD) {
                    // One that stays describes nothing.
                    let _ = self.disk.remove_file(&record.path);
                }
            }
            freed
        })
    }

    fn free(
        &self,
        selection: &Selection,
        dry_run: bool,
        progress: &Progress,
        free: impl Fn(&Session, &[Recorded]) -> Vec<Freed> + Sync,
    ) -> Result<Vec<Freed>, Error> {
        let lock: Option<WriteLock> = (!dry_run).then(|| self.lock_for_writing()).transpose()?;
        let sentry = self.sentry(&Overrides::default());
        let cutoff = selection
            .older_than_days
            .map(|days| self.now_ms().saturating_sub(u64::from(days) * DAY_MS));
        let selected = |session| {
            let mut backups = self.recorded_backups(session);
            backups.retain(|(_, entry)| {
                cutoff.is_none_or(|cutoff| {
                    entry.as_ref().and_then(|it| it.at).is_some_and(|at| at <= cutoff)
                })
            });
            backups
        };
        let sessions = self.scan_named(&selection.sessions)?.sessions;
        let settle =
            |session| lock.as_ref().map_or(Ok(None), |lock| self.recover(session, &sentry, lock));
        let settled: Vec<_> = sessions.iter().map(|session| (session, settle(session))).collect();
        let freed = parallel::map(&settled, |(found, settled)| match settled {
            Ok(recovered) => {
                let session = recovered.as_ref().unwrap_or(found);
                let backups = selected(session);
                if backups.is_empty() || progress.is_cancelled() {
                    Vec::new()
                } else {
                    free(session, &backups)
                }
            }
            Err(reason) => {
                selected(found).iter().map(|it| Freed::of(found, it, Err(reason.clone()))).collect()
            }
        });
        Ok(freed.into_iter().flatten().collect())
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
