//! Puts a written log in place, after the edit of DSH's cache that renumbering needs.

use dsh_vacuum_log::{Method, Plan, Summary};

use super::Run;
use super::prepare::{Prepared, cleaned};
use crate::report::{FileReport, Status};
use crate::sessions::Session;
use crate::swap::{Action, Draft, Extent, Swap};
use crate::{Reason, RepackReason, projections};

pub(super) struct Ready<'a> {
    pub session: &'a Session,
    pub report: FileReport,
    pub summary: Summary,
    pub plan: Plan,
    pub draft: Draft,
}

impl<'a> Run<'a> {
    /// Hands the log back if it waits for the single-file cache, which is edited once for all.
    pub(super) fn commit(&self, mut ready: Box<Ready<'a>>) -> Prepared<'a> {
        if let Err(reason) = ready.draft.seal(ready.session.metadata()) {
            return ready.report.skipped(reason).into();
        }
        if ready.summary.method == Method::Slim && projections::has_single_file(self.engine) {
            return Prepared::Ready(ready);
        }
        self.put_in_place(*ready).into()
    }

    pub(super) fn commit_postponed(&self, postponed: Vec<Ready<'a>>) {
        let Some(first) = postponed.first().filter(|_| !self.progress.is_cancelled()) else {
            return;
        };
        let ids = postponed.iter().map(|ready| ready.session.id.as_str()).collect();
        // A running host would write its own copy of the cache back.
        let edited = self.sentry.foresee(first.session).map(|()| {
            projections::forget_in_single_files(self.engine, &ids).map_err(RepackReason::from)
        });
        for ready in postponed {
            self.outlet.report(match &edited {
                Ok(Ok(())) => self.put_in_place(ready),
                Ok(Err(problem)) => self.repack_instead(ready, problem.clone()),
                Err(reason) => ready.report.skipped(reason.clone()),
            });
        }
    }

    fn put_in_place(&self, ready: Ready<'a>) -> FileReport {
        if self.progress.is_cancelled() {
            return ready.report.skipped(Reason::Cancelled);
        }
        if ready.summary.method == Method::Slim {
            if let Err(reason) = self.sentry.foresee(ready.session) {
                return ready.report.skipped(reason);
            }
            if let Err(error) = projections::forget_in_record_files(self.engine, &ready.session.id)
            {
                return self.repack_instead(ready, error.into());
            }
        }
        let Ready { session, report, summary, plan, draft } = ready;
        let action = match summary.method {
            Method::Slim => Action::Slim,
            Method::Repack => Action::Repack,
            Method::Collapse | Method::Recompress => Action::Collapse,
        };
        let before = Extent { bytes: session.bytes, events: summary.events, turns: summary.turns };
        let after = Extent {
            bytes: draft.bytes(),
            events: report.events_after.unwrap_or(before.events),
            ..before
        };
        match self
            .engine
            .swap(Swap { session, draft, action, extents: (before, after) }, &self.sentry)
        {
            Ok(swapped) => {
                if let Ok(now) = self.engine.refreshed(session) {
                    self.shrinker.note_cleaned(&now, plan, &summary);
                }
                FileReport {
                    reason: swapped.unfinished,
                    ..cleaned(session, report, Status::Vacuumed, after.bytes)
                }
            }
            Err(reason) => {
                FileReport { bytes_possible: Some(after.bytes), ..report }.skipped(reason)
            }
        }
    }

    fn repack_instead(
        &self,
        Ready { session, draft, .. }: Ready<'a>,
        why: RepackReason,
    ) -> FileReport {
        drop(draft);
        let outcome = self.shrinker.repack(session, &self.progress.meter(0), true, why);
        let mut prepared = match outcome {
            Ok(outcome) => self.judge(session, outcome),
            Err(reason) => return FileReport::of(session).skipped(reason),
        };
        loop {
            match prepared {
                Prepared::Done(report) => return *report,
                Prepared::Ready(ready) => prepared = self.commit(ready),
            }
        }
    }
}
