//! The state of one session, and what cleaning has saved or would save of it.

use serde::Serialize;
use ts_rs::TS;

use super::saving::Saving;
use crate::outcome::{FileReport, Finding, FindingTotals, Meaning, Status};
use crate::sessions::{Session, is_dangerous_size};

/// The one group that a session is counted in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum SessionState {
    /// DSH cannot open it, or cannot start because of it.
    NeedsFix,
    CanShrink,
    /// It is in use, or may be.
    Waiting,
    Cleaned,
    NothingToClean,
    /// A clean of it went wrong, and left it as it was.
    Failed,
    /// It was left alone on purpose.
    Skipped,
    NotPreviewed,
}

/// All that is known about one session, or about one file that does not belong among the sessions.
#[derive(Clone, Copy, Default)]
pub struct SessionFacts<'a> {
    pub session: Option<&'a Session>,
    pub report: Option<&'a FileReport>,
    pub findings: &'a [Finding],
    /// The size of the listed log if it had never been cleaned. `None` if it never was.
    pub bytes_before_cleans: Option<u64>,
}

impl<'a> SessionFacts<'a> {
    pub fn of_report(report: &'a FileReport) -> Self {
        Self { report: Some(report), ..Self::default() }
    }

    pub fn state(&self) -> SessionState {
        let verdict = self.report.and_then(|report| report.verdict);
        if self.findings.iter().any(needs_fix) || verdict.is_some_and(Meaning::is_damage) {
            return SessionState::NeedsFix;
        }
        let Some(report) = self.report else { return SessionState::NotPreviewed };
        match report.status {
            Status::Unreadable
            | Status::UnreadableTail
            | Status::Unparsable
            | Status::PruneFailed
            | Status::WouldHeal => SessionState::NeedsFix,
            Status::WouldVacuum => SessionState::CanShrink,
            Status::SkippedLive => SessionState::Waiting,
            Status::Vacuumed => SessionState::Cleaned,
            Status::BelowThreshold | Status::Healed if self.past_saving().is_some() => {
                SessionState::Cleaned
            }
            Status::BelowThreshold | Status::Healed => SessionState::NothingToClean,
            Status::VerifyFailed | Status::Error => SessionState::Failed,
            Status::Unsupported | Status::Kept => SessionState::Skipped,
        }
    }

    /// The size of the log now.
    pub fn bytes(&self) -> u64 {
        match (self.just_cleaned(), self.session) {
            (Some(report), _) => report.bytes_after,
            (None, Some(session)) => session.bytes,
            (None, None) => self.report.map_or(0, |report| report.bytes_before),
        }
    }

    /// What a clean would do now.
    pub fn saving_now(&self) -> Option<Saving> {
        let report = self.report.filter(|report| report.status == Status::WouldVacuum)?;
        Some(Saving::of_one(report.bytes_before, report.bytes_after))
    }

    /// What a clean would do once the session is no longer in use, if that is known.
    pub fn saving_later(&self) -> Option<Saving> {
        let report = self.report.filter(|report| report.status == Status::SkippedLive)?;
        Some(Saving::of_one(report.bytes_before, report.bytes_possible?))
    }

    /// What cleans have done so far.
    pub fn past_saving(&self) -> Option<Saving> {
        let listed_bytes = self.session.map_or(0, |session| session.bytes);
        let earlier =
            self.bytes_before_cleans.map_or(0, |bytes| bytes.saturating_sub(listed_bytes));
        match self.just_cleaned() {
            Some(report) => Some(Saving::of_one(report.bytes_before + earlier, report.bytes_after)),
            None => (earlier > 0).then(|| Saving::of_one(self.bytes() + earlier, self.bytes())),
        }
    }

    /// Whether the log is big enough to crash DSH, and has not been cleaned as far as it can be.
    pub fn is_dangerous(&self) -> bool {
        let format = self.report.map(|report| report.format);
        let format = format.or(self.session.map(|session| session.format));
        !matches!(self.state(), SessionState::Cleaned | SessionState::NothingToClean)
            && format.is_some_and(|format| is_dangerous_size(format, self.bytes()))
    }

    /// Whether a fix would help: against damage, or because a dangerous log cannot wait for a clean.
    pub fn can_be_fixed(&self) -> bool {
        self.findings.iter().any(|finding| finding.remedy.is_some())
            || self.can_be_fixed_for_upgrade()
            || (self.is_dangerous() && self.state() == SessionState::Waiting)
    }

    /// Whether only a newer DSH would refuse it, and the fixes for an upgrade would help.
    pub fn can_be_fixed_for_upgrade(&self) -> bool {
        FindingTotals::of(self.findings).repairable_for_upgrade > 0
    }

    pub(super) fn has_rows(&self) -> bool {
        self.report.is_some_and(|report| dsh_vacuum_log::has_rows(report.format))
    }

    pub(super) fn backup_bytes(&self) -> u64 {
        match (self.just_cleaned(), self.session, self.report) {
            (Some(report), ..) => report.backup_bytes,
            (None, Some(session), _) => session.backup_bytes,
            // This report counts the backup that a clean would make.
            (None, None, Some(report)) if report.status == Status::WouldVacuum => 0,
            (None, None, report) => report.map_or(0, |report| report.backup_bytes),
        }
    }

    /// The report of a clean that happened after the session was listed.
    fn just_cleaned(&self) -> Option<&FileReport> {
        let cleaned = self.report.filter(|report| report.status == Status::Vacuumed);
        cleaned.filter(|report| self.session.is_none_or(|it| it.bytes != report.bytes_after))
    }
}

/// What only a newer DSH refuses has a remedy if such a DSH is in use, and then counts too.
fn needs_fix(finding: &Finding) -> bool {
    finding.meaning.is_damage() || finding.remedy.is_some()
}
