//! Deletes backups that their sessions can do without.

use super::{Freed, Selection};
use crate::sessions::LogFile;
use crate::sessions::names::RECORD;
use crate::{Engine, Error, Progress, Reason};

impl Engine {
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
}
