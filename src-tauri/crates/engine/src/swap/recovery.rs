//! Finishes or discards what a crash left of a swap.

use std::path::Path;

use super::{Record, free_displaced_suffix, staged_path};
use crate::guard::Sentry;
use crate::sessions::Session;
use crate::sessions::names::{DRAFT, PREVIOUS};
use crate::{Engine, Reason, WriteLock};

impl Engine {
    /// Returns the session as it is afterwards, if there was anything to do. The lock proves that no swap is under way.
    pub(crate) fn recover(
        &self,
        session: &Session,
        sentry: &Sentry,
        _: &WriteLock,
    ) -> Result<Option<Session>, Reason> {
        let leftovers = session.files.iter().filter(|file| file.name.is_leftover());
        let mut logs: Vec<_> = leftovers.map(|file| file.path.with_extension("")).collect();
        if logs.is_empty() {
            return Ok(None);
        }
        logs.sort();
        logs.dedup();
        for log in logs {
            let (draft, staged) = (log.with_added_extension(DRAFT), staged_path(&log));
            if self.disk.metadata(&draft)?.is_some() {
                // The rename never came, so the staged file is only a second name or a copy.
                self.disk.remove_file(&staged)?;
                self.disk.remove_file(&draft)?;
            } else if self.disk.metadata(&staged)?.is_some() {
                self.finish_swap(session, &log, sentry)?;
            }
        }
        self.disk.sync_folder(&session.folder)?;
        self.refreshed(session).map(Some)
    }

    fn finish_swap(&self, session: &Session, log: &Path, sentry: &Sentry) -> Result<(), Reason> {
        let staged = staged_path(log);
        let entry = Record::read(&self.disk, log)?.entries().next();
        // If both files have grown, the new one may hold turns of its own. Healing sorts that out.
        if let Some(entry) =
            entry.as_ref().filter(|it| log == session.log && session.bytes == it.after.bytes)
            && self.disk.metadata(&staged)?.is_some_and(|old| old.len() > entry.before.bytes)
        {
            let _guard = sentry.admit(session)?;
            self.undo_if_grown(log, entry.before.bytes, entry.after.bytes)?;
            return Ok(());
        }
        let mut suffix = entry.map(|entry| entry.backup);
        if let Some(planned) = suffix.as_ref().filter(|&it| it != PREVIOUS)
            && self.disk.metadata(&log.with_added_extension(planned))?.is_some()
        {
            suffix = None;
        }
        let suffix = suffix.unwrap_or_else(|| free_displaced_suffix(session));
        Ok(self.disk.rename(&staged, &log.with_added_extension(suffix))?)
    }
}
