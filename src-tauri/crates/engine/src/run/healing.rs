//! What a run sees to before it cleans: leftovers of a crash, and logs that a hidden DSH broke.

use dsh_vacuum_log::Fault;

use super::Run;
use crate::doctor::Remedy;
use crate::report::{FileReport, Status};
use crate::sessions::Session;
use crate::sessions::names::RECORD;
use crate::swap::{Action, Record};
use crate::{Reason, parallel};

/// The session if its files have changed, or the report with which it ends.
type Attended = Result<Option<Box<Session>>, Box<FileReport>>;

impl Run<'_> {
    /// Reports the sessions that end here, and returns the others as they now are.
    /// The limit does not apply, so that a small log is not left broken for the sake of big ones.
    pub(super) fn recover_and_heal(&mut self, sessions: Vec<Session>) -> Vec<Session> {
        let attended = parallel::map(&sessions, |session| self.attend(session));
        let goes_on = |(found, attended): (Session, Attended)| match attended {
            Ok(changed) => Some(changed.map_or(found, |session| *session)),
            Err(report) => {
                self.shrinker.repack_only |=
                    matches!(report.status, Status::Healed | Status::WouldHeal);
                drop(self.progress.meter(report.bytes_before));
                self.outlet.report(*report);
                None
            }
        };
        sessions.into_iter().zip(attended).filter_map(goes_on).collect()
    }

    fn attend(&self, found: &Session) -> Attended {
        let skipped = |reason| Box::new(FileReport::of(found).skipped(reason));
        let mut changed = None;
        if let Some(lock) = self.lock {
            changed = self.engine.recover(found, &self.sentry, lock).map_err(skipped)?;
            let session = changed.as_ref().unwrap_or(found);
            if self.rescue && self.require_readable(session).is_ok() {
                changed = self.mend(session).map_err(skipped)?.or(changed);
            }
        }
        let session = changed.as_ref().unwrap_or(found);
        let was_renumbered = session.has_rows() && session.beside(RECORD).is_some();
        if was_renumbered
            && self.require_readable(session).is_ok()
            && self.jumps_at_our_rewrite(session)
            && let Some(report) = self.heal(session).map_err(skipped)?
        {
            return Err(Box::new(report));
        }
        Ok(changed.map(Box::new))
    }

    /// Makes the repairs that lose no whole line, so that a rescue can go on to clean.
    fn mend(&self, session: &Session) -> Result<Option<Session>, Reason> {
        let diagnosis = self.engine.diagnose(session, &self.progress.meter(0))?;
        if !matches!(diagnosis.remedy(), Some(Remedy::KeepWholeLines | Remedy::Reframe)) {
            return Ok(None);
        }
        let mended = self.engine.apply(session, &diagnosis, &self.sentry, self.lock)?;
        self.outlet.mended_bytes.get_or_init(|| mended.bytes);
        self.engine.refreshed(session).map(Some)
    }

    fn jumps_at_our_rewrite(&self, session: &Session) -> bool {
        let Ok(record) = Record::read(&self.engine.disk, &session.log) else { return false };
        let slims: Vec<_> = record.entries().filter(|entry| entry.action == Action::Slim).collect();
        if slims.first().is_none_or(|last| last.after.bytes == session.bytes) {
            return false;
        }
        let fault = self.shrinker.shrink(session, &self.progress.meter(0), false).err();
        matches!(fault, Some(Reason::Fault(Fault::SeqGap { expected, found, .. }))
            if slims.iter().any(|slim| slim.after.events <= expected && slim.before.events <= found))
    }

    /// `None` if no backup holds what is missing.
    fn heal(&self, session: &Session) -> Result<Option<FileReport>, Reason> {
        let diagnosis = self.engine.diagnose(session, &self.progress.meter(0))?;
        if !matches!(diagnosis.remedy(), Some(Remedy::Heal { .. })) {
            return Ok(None);
        }
        let repaired = self.engine.apply(session, &diagnosis, &self.sentry, self.lock)?;
        let status = if self.lock.is_some() { Status::Healed } else { Status::WouldHeal };
        let report = FileReport { events_after: Some(repaired.events), ..FileReport::of(session) };
        Ok(Some(report.rewritten(status, repaired.bytes, 0)))
    }
}
