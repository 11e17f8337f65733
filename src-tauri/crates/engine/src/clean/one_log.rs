//! What a run does to one log, in order:
//!
//! 1. [`Cleaner::settle`] finishes an interrupted swap and heals the log.
//! 2. [`Cleaner::prepare`] checks the guards, then writes and verifies a draft.
//! 3. [`Cleaner::commit`] syncs the draft, resets DSH's cache and swaps the draft in.

use std::sync::atomic::Ordering;

use dsh_vacuum_log::{Method, Strategy, Summary};

use super::request::Policy;
use super::rewriter::{Output, Rewrite, Rewriter, Task};
use crate::dsh::cache;
use crate::dsh::context::Context;
use crate::outcome::{FileReport, Reason, RepackReason, Status};
use crate::repair::healing::{heal, is_jump_after_slim, slims_before_last_write};
use crate::replace::disk_budget::{DiskBudget, Reservation};
use crate::replace::draft::Draft;
use crate::replace::guards::{Guards, require_idle};
use crate::replace::record::{Action, LogSize};
use crate::replace::recovery::finish_interrupted_swap;
use crate::replace::swap::{Swap, swap_log};
use crate::sessions::Session;
use crate::sessions::names::{ORIGINAL, PREVIOUS};
use crate::storage::settings::Settings;
use crate::storage::write_lock::Mode;
use crate::support::progress::{Meter, Progress};

/// What all logs of one run share.
pub(super) struct Cleaner<'a> {
    pub context: Context<'a>,
    pub settings: &'a Settings,
    pub progress: &'a Progress,
    pub mode: &'a Mode,
    pub policy: Policy,
    pub guards: Guards<'a>,
    pub rewriter: Rewriter<'a>,
    pub budget: DiskBudget,
}

/// The result of step 1.
pub(super) enum Settled {
    Unchanged,
    /// The session's files have changed.
    Changed(Box<Session>),
    /// The run does nothing more to this session.
    Done(Box<FileReport>),
}

/// The result of step 2.
pub(super) enum Prepared<'a> {
    Done(Box<FileReport>),
    Ready(Box<Ready<'a>>),
}

/// A verified draft that waits to replace its log.
pub(super) struct Ready<'a> {
    session: &'a Session,
    report: FileReport,
    summary: Summary,
    strategy: Strategy,
    draft: Draft,
}

/// The result of step 3.
pub(super) enum Committed<'a> {
    Done(Box<FileReport>),
    /// Old hosts keep the cache of all sessions in one large file, which a run edits only once.
    WaitsForCacheFile(Box<Ready<'a>>),
    /// DSH's cache could not be reset, so the log must keep its seqs.
    NeedsRepack(Task<'a>),
}

impl Cleaner<'_> {
    pub fn settle(&self, session: &Session) -> Settled {
        self.try_settle(session)
            .unwrap_or_else(|reason| Settled::Done(FileReport::of(session).skipped(reason).into()))
    }

    fn try_settle(&self, found: &Session) -> Result<Settled, Reason> {
        let recovered = finish_interrupted_swap(self.context, found, &self.guards, self.mode)?;
        let session = recovered.as_ref().unwrap_or(found);
        if self.require_readable(session).is_ok()
            && let Some(report) = self.heal_if_needed(session)?
        {
            return Ok(Settled::Done(report.into()));
        }
        Ok(recovered.map_or(Settled::Unchanged, |session| Settled::Changed(session.into())))
    }

    fn heal_if_needed(&self, session: &Session) -> Result<Option<FileReport>, Reason> {
        let slims = slims_before_last_write(self.context, session);
        if slims.is_empty() {
            return Ok(None);
        }
        // The scan cache keeps what this pass finds, so an unchanged log is read only once.
        let pass =
            self.rewriter.rewrite(&Task::new(session), &self.progress.meter(0), Output::Discard);
        let fault = match pass {
            Err(Reason::Fault(fault)) if is_jump_after_slim(&fault, &slims) => fault,
            _ => return Ok(None),
        };
        let healed = heal(self.context, session, &fault, &self.guards, self.mode, self.progress)?;
        let Some(healed) = healed else { return Ok(None) };

        self.rewriter.repack_only.store(true, Ordering::Relaxed);
        let status = if self.mode.is_preview() { Status::WouldHeal } else { Status::Healed };
        let report = FileReport {
            events_after: Some(healed.events),
            reason: healed.unfinished,
            ..FileReport::of(session)
        };
        Ok(Some(report.rewritten(status, healed.bytes, 0)))
    }

    pub fn prepare<'s>(&self, task: &Task<'s>) -> Prepared<'s> {
        let session = task.session;
        let is_first_round = task.repack_reason.is_none();
        let meter = self.progress.meter(if is_first_round { session.bytes } else { 0 });
        self.try_prepare(task, &meter)
            .unwrap_or_else(|reason| Prepared::Done(FileReport::of(session).skipped(reason).into()))
    }

    fn try_prepare<'s>(&self, task: &Task<'s>, meter: &Meter) -> Result<Prepared<'s>, Reason> {
        let session = task.session;
        self.require_readable(session)?;
        self.require_wanted(session)?;

        // Usually nothing is in the way and the disk has room for a file as large as the log.
        // Then a single pass both measures the log and writes its draft.
        if !self.mode.is_preview()
            && !self.rewriter.is_known_to_be_below_thresholds(session)
            && let Ok(_reservation) = self.allow_rewrite(session, session.bytes)
        {
            return Ok(self.evaluate(session, self.rewriter.rewrite(task, meter, Output::Draft)?));
        }

        // Otherwise measure first. A log with nothing to gain has nothing to wait for.
        let measured = self.rewriter.rewrite(task, meter, Output::Discard)?;
        let Ok(bytes) = self.size_if_worthwhile(session, &measured.summary) else {
            return Ok(self.evaluate(session, measured));
        };
        let _reservation = match self.allow_rewrite(session, bytes) {
            Ok(reservation) => reservation,
            Err(reason) => {
                let report = FileReport { bytes_possible: Some(bytes), ..measured.report(session) };
                return Ok(Prepared::Done(report.skipped(reason).into()));
            }
        };
        if self.mode.is_preview() {
            return Ok(self.evaluate(session, measured));
        }
        Ok(self.evaluate(session, self.rewriter.rewrite(task, meter, Output::Draft)?))
    }

    fn require_readable(&self, session: &Session) -> Result<(), Reason> {
        session.require_readable()?;
        match self.policy {
            Policy::Ordinary => require_idle(self.context, session, self.settings),
            Policy::Rescue { .. } => Ok(()),
        }
    }

    fn require_wanted(&self, session: &Session) -> Result<(), Reason> {
        match self.policy {
            Policy::Rescue { .. } => Ok(()),
            _ if session.never_clean => Err(Reason::NeverClean),
            _ if !session.has_rows() && !self.settings.v4_streams => Err(Reason::StreamsOff),
            _ => Ok(()),
        }
    }

    /// Checks the guards, and reserves disk space for a draft of `bytes`.
    fn allow_rewrite(&self, session: &Session, bytes: u64) -> Result<Reservation<'_>, Reason> {
        session.require_writable()?;
        self.guards.check(session)?;
        self.budget.reserve(self.context.disk, &session.folder, bytes)
    }

    /// A Slim is worthwhile even if it saves no bytes, because DSH then loads fewer events.
    fn size_if_worthwhile(&self, session: &Session, summary: &Summary) -> Result<u64, Reason> {
        match summary.result {
            Some(result) if result.bytes < session.bytes || summary.method == Method::Slim => {
                Ok(result.bytes)
            }
            _ if summary.method == Method::Repack && summary.tally.removable == 0 => {
                Err(Reason::OnlyRepacked)
            }
            _ => Err(self.rewriter.thresholds.shortfall(&summary.tally).unwrap_or(Reason::NoGain)),
        }
    }

    /// Turns a finished pass into a skip, a preview's report, or a draft to commit.
    fn evaluate<'s>(&self, session: &'s Session, rewrite: Rewrite) -> Prepared<'s> {
        let report = rewrite.report(session);
        let Rewrite { summary, strategy, draft, .. } = rewrite;
        match (self.size_if_worthwhile(session, &summary), draft) {
            (Err(reason), _) => {
                let unchanged = FileReport { events_after: report.events_before, ..report };
                Prepared::Done(unchanged.skipped(reason).into())
            }
            (Ok(bytes), None) => Prepared::Done(
                report.rewritten(Status::WouldVacuum, bytes, replaced_backup_bytes(session)).into(),
            ),
            (Ok(_), Some(draft)) => {
                Prepared::Ready(Ready { session, report, summary, strategy, draft }.into())
            }
        }
    }

    pub fn commit<'s>(&self, mut ready: Box<Ready<'s>>) -> Committed<'s> {
        if let Err(reason) = ready.draft.seal(ready.session.metadata()) {
            return ready.skip(reason);
        }
        if ready.renumbers() && cache::has_single_file(self.context.home) {
            return Committed::WaitsForCacheFile(ready);
        }
        self.swap_in(*ready)
    }

    /// Resets all these sessions in the single cache file, and then swaps each draft in.
    pub fn commit_with_cache_file<'s>(&self, drafts: Vec<Ready<'s>>, done: impl Fn(Committed<'s>)) {
        let Some(first) = drafts.first().filter(|_| !self.progress.is_cancelled()) else { return };
        // A running host would write its own copy of the cache back.
        if let Err(reason) = self.guards.check(first.session) {
            return drafts.into_iter().for_each(|ready| done(ready.skip(reason.clone())));
        }
        let Context { home, disk, .. } = self.context;
        let ids = drafts.iter().map(|ready| ready.session.id.as_str()).collect();
        let reset = cache::forget_in_single_files(home, disk, &ids).map_err(RepackReason::from);
        for ready in drafts {
            done(match &reset {
                Ok(()) => self.swap_in(ready),
                Err(reason) => ready.repack_instead(reason.clone()),
            });
        }
    }

    fn swap_in<'s>(&self, ready: Ready<'s>) -> Committed<'s> {
        if self.progress.is_cancelled() {
            return ready.skip(Reason::Cancelled);
        }
        if ready.renumbers() {
            if let Err(reason) = self.guards.check(ready.session) {
                return ready.skip(reason);
            }
            let Context { home, disk, .. } = self.context;
            if let Err(error) = cache::forget_in_record_files(home, disk, &ready.session.id) {
                return ready.repack_instead(error.into());
            }
        }

        let Ready { session, report, summary, strategy, draft } = ready;
        let action = Action::of_method(summary.method);
        let before = LogSize { bytes: session.bytes, events: summary.events, turns: summary.turns };
        let events = report.events_after.unwrap_or(before.events);
        let after = LogSize { bytes: draft.bytes(), events, turns: before.turns };
        let swap = Swap { session, draft, action, before, after };
        let report = match swap_log(self.context, swap, &self.guards) {
            Ok(swapped) => {
                self.rewriter.remember_cleaned(session, strategy, &summary);
                let replaced =
                    if swapped.displaced.is_some() { 0 } else { replaced_backup_bytes(session) };
                let displaced_backup =
                    swapped.displaced.map(|path| self.context.home.relative(&path));
                let report = report.rewritten(Status::Vacuumed, after.bytes, replaced);
                FileReport { reason: swapped.unfinished, displaced_backup, ..report }
            }
            Err(reason) => {
                FileReport { bytes_possible: Some(after.bytes), ..report }.skipped(reason)
            }
        };
        Committed::Done(report.into())
    }
}

impl<'a> Ready<'a> {
    fn renumbers(&self) -> bool {
        self.summary.method == Method::Slim
    }

    fn skip(self, reason: Reason) -> Committed<'a> {
        Committed::Done(self.report.skipped(reason).into())
    }

    fn repack_instead(self, reason: RepackReason) -> Committed<'a> {
        Committed::NeedsRepack(Task { session: self.session, repack_reason: Some(reason) })
    }
}

impl Committed<'_> {
    /// Whether it counts against the run's file limit.
    pub fn counts_as_cleaned(&self) -> bool {
        match self {
            Self::Done(report) => report.status.is_handled(),
            Self::WaitsForCacheFile(_) | Self::NeedsRepack(_) => true,
        }
    }
}

/// The size of the `.prev` that a clean would replace.
fn replaced_backup_bytes(session: &Session) -> u64 {
    let replaced = session.beside(ORIGINAL).and(session.beside(PREVIOUS));
    replaced.filter(|file| file.metadata.is_file()).map_or(0, |file| file.metadata.len())
}
