//! Deletes backups that their sessions can do without.

use super::freeing::{Freed, Selection, free_backups};
use crate::dsh::context::Context;
use crate::outcome::{Error, Reason};
use crate::repair::check::examine;
use crate::sessions::LogFile;
use crate::sessions::names::RECORD;
use crate::support::progress::Progress;

/// Deletes only the backups of sessions whose current log is sound. A dry run says which.
pub(crate) fn delete_backups(
    context: Context,
    selection: &Selection,
    dry_run: bool,
    progress: &Progress,
) -> Result<Vec<Freed>, Error> {
    free_backups(context, selection, dry_run, progress, |session, backups| {
        progress.expect(session.bytes);
        let (finding, _) = examine(context, session, progress);
        let sound = finding.is_none_or(|finding| matches!(finding.reason, Reason::Refusal(_)));
        let delete = |file: &LogFile| {
            if progress.is_cancelled() {
                return Err(Reason::Cancelled);
            }
            if !sound {
                return Err(Reason::LogNeedsBackup);
            }
            if !dry_run {
                context.disk.remove_file(&file.path)?;
            }
            Ok(0)
        };
        let freed: Vec<Freed> =
            backups.iter().map(|it| Freed::of(session, it, delete(it.0))).collect();
        if !dry_run
            && freed.iter().filter(|it| it.reason.is_none()).count() == session.backups().count()
        {
            for record in session.files.iter().filter(|file| file.name.suffix == RECORD) {
                // One that stays describes nothing.
                let _ = context.disk.remove_file(&record.path);
            }
        }
        freed
    })
}
