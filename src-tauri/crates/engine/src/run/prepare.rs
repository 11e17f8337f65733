//! Decides what becomes of one log, and has its replacement written if it is to have one.

use dsh_vacuum_log::{Method, Summary};

use super::Run;
use super::commit::Ready;
use super::shrinker::Outcome;
use crate::Reason;
use crate::progress::Meter;
use crate::report::{FileReport, Status};
use crate::sessions::Session;
use crate::sessions::names::{ORIGINAL, PREVIOUS};

pub(super) enum Prepared<'a> {
    Done(Box<FileReport>),
    Ready(Box<Ready<'a>>),
}

impl From<FileReport> for Prepared<'_> {
    fn from(report: FileReport) -> Self {
        Self::Done(Box::new(report))
    }
}

impl<'a> Run<'a> {
    pub(super) fn prepare(&self, session: &'a Session) -> Prepared<'a> {
        let meter = self.progress.meter(session.bytes);
        let prepared = self.require_readable(session).and_then(|()| {
            self.require_wanted(session)?;
            self.prepare_wanted(session, &meter)
        });
        prepared.unwrap_or_else(|reason| FileReport::of(session).skipped(reason).into())
    }

    pub(super) fn require_readable(&self, session: &Session) -> Result<(), Reason> {
        session.require_readable()?;
        if self.rescue { Ok(()) } else { self.engine.require_idle(session, self.settings) }
    }

    fn require_wanted(&self, session: &Session) -> Result<(), Reason> {
        if session.never_clean && !self.rescue {
            return Err(Reason::NeverClean);
        }
        let is_wanted = self.rescue || session.has_rows() || self.settings.v4_streams;
        if is_wanted { Ok(()) } else { Err(Reason::StreamsOff) }
    }

    /// A log that has to wait is previewed all the same: it may have nothing to wait for.
    fn prepare_wanted(&self, session: &'a Session, meter: &Meter) -> Result<Prepared<'a>, Reason> {
        let claim = |bytes| self.room.claim(self.engine, &session.folder, bytes);
        let hindrance = || session.require_writable().and_then(|()| self.sentry.foresee(session));
        // The result is smaller than the log. Only on a tight disk is it worth learning by how much.
        let lock = self.lock.filter(|_| !self.shrinker.is_known_to_fall_short(session));
        let ample = lock.and_then(|_| hindrance().and_then(|()| claim(session.bytes)).ok());
        let mut outcome = self.shrinker.shrink(session, meter, ample.is_some())?;
        if let (None, Ok(bytes)) = (&ample, self.gain(session, &outcome.summary)) {
            match hindrance().and_then(|()| claim(bytes)) {
                Ok(_claim) if self.lock.is_some() => {
                    outcome = self.shrinker.shrink(session, meter, true)?
                }
                Ok(_) => {}
                Err(reason) => {
                    let report =
                        FileReport { bytes_possible: Some(bytes), ..measured(session, &outcome) };
                    return Ok(report.skipped(reason).into());
                }
            }
        }
        Ok(self.judge(session, outcome))
    }

    pub(super) fn judge(&self, session: &'a Session, outcome: Outcome) -> Prepared<'a> {
        let report = measured(session, &outcome);
        let Outcome { summary, plan, draft, .. } = outcome;
        match (self.gain(session, &summary), draft) {
            (Err(reason), _) => {
                FileReport { events_after: report.events_before, ..report }.skipped(reason).into()
            }
            (Ok(bytes), None) => cleaned(session, report, Status::WouldVacuum, bytes).into(),
            (Ok(_), Some(draft)) => {
                Prepared::Ready(Box::new(Ready { session, report, summary, plan, draft }))
            }
        }
    }

    /// The size of the result, if it is worth having. Fewer events are, even in no fewer bytes.
    fn gain(&self, session: &Session, summary: &Summary) -> Result<u64, Reason> {
        match summary.result {
            Some(result) if result.bytes < session.bytes || summary.method == Method::Slim => {
                Ok(result.bytes)
            }
            _ => Err(self.shrinker.thresholds.shortfall(&summary.tally).unwrap_or(Reason::NoGain)),
        }
    }
}

fn measured(session: &Session, Outcome { summary, repack_reason, .. }: &Outcome) -> FileReport {
    FileReport {
        title: summary.title.clone().or_else(|| session.title.clone()),
        events_before: Some(summary.events),
        events_after: Some(summary.result.map_or(summary.events, |result| result.events)),
        repack_reason: repack_reason.clone(),
        ..FileReport::of(session).counted(summary.method, &summary.tally)
    }
}

pub(super) fn cleaned(
    session: &Session,
    report: FileReport,
    status: Status,
    bytes: u64,
) -> FileReport {
    let replaced =
        session.beside(ORIGINAL).and(session.beside(PREVIOUS)).filter(|it| it.metadata.is_file());
    report.rewritten(status, bytes, replaced.map_or(0, |file| file.metadata.len()))
}
