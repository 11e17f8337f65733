//! The one place where a backup or an old log is deleted.

use crate::dsh::context::Context;
use crate::outcome::Reason;
use crate::replace::guards::Guards;
use crate::sessions::scan::require_unchanged;
use crate::sessions::{LogFile, Session};
use crate::support::progress::Progress;

/// A file that was compared with its session's log, and may go as long as neither has changed.
pub struct Deletion {
    session: Session,
    file: LogFile,
}

impl Deletion {
    pub(super) fn new(session: &Session, file: &LogFile) -> Self {
        Self { session: session.clone(), file: file.clone() }
    }

    pub(super) fn carry_out(
        &self,
        context: Context,
        guards: &Guards,
        progress: &Progress,
    ) -> Result<(), Reason> {
        let Self { session, file } = self;
        if progress.is_cancelled() {
            return Err(Reason::Cancelled);
        }
        // DSH may have a log open, but never a backup.
        let acquire = || guards.acquire_for_removal(session, &file.path);
        let _permit = file.name.is_log().then(acquire).transpose()?;
        require_unchanged(context, session, Some(file))?;
        Ok(context.disk.remove_file(&file.path)?)
    }
}
