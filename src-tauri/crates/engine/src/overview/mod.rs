//! Sums up a home for a front end: one state for each session, the totals, and what matters most.

mod saving;
mod session_facts;

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::Serialize;
use ts_rs::TS;

pub use self::saving::Saving;
pub use self::session_facts::{SessionFacts, SessionState};
use crate::outcome::{FileReport, Meaning, RunReport};

/// A saving that is worth a sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Topic {
    CanShrink,
    Waiting,
    Cleaned,
}

/// What keeps an automatic run from cleaning all that can shrink.
#[derive(Clone, Copy, Debug, Default)]
pub struct AutomaticLimits {
    pub file_limit: Option<usize>,
    /// The home has a writer that we cannot see.
    pub skips_row_logs: bool,
}

/// The figures of a home, or of the sessions of one run.
#[derive(Clone, Debug, Default, PartialEq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct HomeOverview {
    pub sessions: u64,
    /// Only the states that some session is in.
    pub counts: BTreeMap<SessionState, u64>,
    pub can_shrink: Saving,
    /// The part of `can_shrink` that an automatic run would clean.
    pub automatic: Saving,
    pub waiting: Saving,
    pub cleaned: Saving,
    /// The most bytes at stake first.
    pub topics: Vec<Topic>,
    pub log_bytes: u64,
    pub backup_bytes: u64,
    /// How many sessions are big enough to crash DSH.
    pub dangerous: u64,
    /// Some damage keeps DSH from starting at all.
    pub stops_dsh: bool,
}

impl HomeOverview {
    pub fn of(sessions: &[SessionFacts], limits: AutomaticLimits) -> Self {
        let mut counts = BTreeMap::new();
        for facts in sessions {
            *counts.entry(facts.state()).or_default() += 1;
        }
        let allowed = sessions.iter().filter(|facts| !(limits.skips_row_logs && facts.has_rows()));
        let mut ready: Vec<Saving> = allowed.filter_map(SessionFacts::saving_now).collect();
        ready.sort_by_key(|saving| Reverse(saving.bytes_before));
        let mut overview = Self {
            sessions: sessions.len() as u64,
            counts,
            can_shrink: Saving::sum(sessions.iter().filter_map(SessionFacts::saving_now)),
            automatic: Saving::sum(ready.into_iter().take(limits.file_limit.unwrap_or(usize::MAX))),
            waiting: Saving::sum(sessions.iter().filter_map(SessionFacts::saving_later)),
            cleaned: Saving::sum(sessions.iter().filter_map(SessionFacts::past_saving)),
            topics: Vec::new(),
            log_bytes: sessions.iter().map(SessionFacts::bytes).sum(),
            backup_bytes: sessions.iter().map(SessionFacts::backup_bytes).sum(),
            dangerous: sessions.iter().filter(|facts| facts.is_dangerous()).count() as u64,
            stops_dsh: sessions
                .iter()
                .flat_map(|facts| facts.findings)
                .any(|finding| finding.meaning == Meaning::DshWillNotStart),
        };
        overview.topics = overview.ranked_topics();
        overview
    }

    pub fn of_reports(reports: &[FileReport]) -> Self {
        Self::of(
            &reports.iter().map(SessionFacts::of_report).collect::<Vec<_>>(),
            AutomaticLimits::default(),
        )
    }

    /// Also counts the logs that have no report: the old plugin wrote none for a skipped log.
    pub fn of_run(run: &RunReport) -> Self {
        let mut overview = Self::of_reports(&run.files);
        let counters = &run.counters;
        overview.sessions = overview.sessions.max(counters.scanned) + counters.not_scanned;
        for (state, recorded) in [
            (SessionState::Waiting, counters.skipped_live + counters.skipped_in_process),
            (SessionState::NothingToClean, counters.below_threshold),
            (SessionState::NotPreviewed, counters.not_scanned),
        ] {
            if recorded > overview.count(state) {
                overview.counts.insert(state, recorded);
            }
        }
        overview
    }

    pub fn count(&self, state: SessionState) -> u64 {
        self.counts.get(&state).copied().unwrap_or(0)
    }

    /// A finished clean still has its backups at stake, and nothing once they are gone.
    fn ranked_topics(&self) -> Vec<Topic> {
        let bytes_at_stake = |topic| match topic {
            Topic::CanShrink => {
                (self.can_shrink.sessions > 0).then_some(self.can_shrink.bytes_saved)
            }
            Topic::Waiting => (self.waiting.sessions > 0).then_some(self.waiting.bytes_saved),
            Topic::Cleaned => (self.cleaned.sessions > 0).then_some(self.backup_bytes),
        };
        let mut topics = vec![Topic::CanShrink, Topic::Waiting, Topic::Cleaned];
        topics.retain(|&topic| bytes_at_stake(topic).is_some());
        topics.sort_by_key(|&topic| Reverse(bytes_at_stake(topic)));
        topics
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::outcome::Status;

    fn report(status: Status, bytes_before: u64, bytes_after: u64) -> FileReport {
        FileReport { status, bytes_before, bytes_after, ..FileReport::default() }
    }

    #[test]
    fn the_largest_stake_comes_first_even_if_it_has_to_wait() {
        let waiting = report(Status::SkippedLive, 142_000_000, 142_000_000);
        let waiting = FileReport { bytes_possible: Some(12_000_000), ..waiting };
        let overview =
            HomeOverview::of_reports(&[report(Status::WouldVacuum, 73_000, 9_000), waiting]);
        assert_eq!(overview.topics, [Topic::Waiting, Topic::CanShrink]);
        assert_eq!((overview.waiting.bytes_saved, overview.dangerous), (130_000_000, 1));
    }

    #[test]
    fn a_limit_promises_only_the_largest_sessions() {
        let reports = [10, 30, 20].map(|bytes| report(Status::WouldVacuum, bytes, 1));
        let limits = AutomaticLimits { file_limit: Some(2), ..AutomaticLimits::default() };
        let overview = HomeOverview::of(&reports.each_ref().map(SessionFacts::of_report), limits);
        assert_eq!((overview.can_shrink.sessions, overview.automatic.sessions), (3, 2));
        assert_eq!(overview.automatic.bytes_before, 50);
    }
}
