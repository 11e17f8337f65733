//! Decides when one home's automatic runs are due. It is told the time, and does nothing itself.

use std::collections::BTreeSet;
use std::mem;

use dsh_vacuum_engine::report::Trigger;
use dsh_vacuum_engine::settings::Settings;
use serde::{Deserialize, Serialize};

/// Lets a log's age pass the idle window for certain, whatever the file system rounds.
const IDLE_MARGIN_MS: u64 = 2_000;

#[derive(Debug, PartialEq, Eq)]
pub struct Due {
    pub trigger: Trigger,
    /// Empty means all.
    pub sessions: Vec<String>,
}

/// Times are kept as starting points, so that a changed setting takes effect at once.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Schedule {
    since_ms: u64,
    counting_down: bool,
    held_back: bool,
    waiting: BTreeSet<String>,
    awaited: Awaited,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
enum Awaited {
    DshExit,
    Idle { since_ms: u64 },
}

impl Schedule {
    /// Starts the countdown to the delayed run.
    pub fn starting(now_ms: u64) -> Self {
        Self {
            since_ms: now_ms,
            counting_down: true,
            held_back: false,
            waiting: BTreeSet::new(),
            awaited: Awaited::DshExit,
        }
    }

    pub fn countdown_ends_ms(&self, settings: &Settings) -> Option<u64> {
        self.counting_down.then(|| self.next_run_ms(settings))
    }

    pub fn next_run_ms(&self, settings: &Settings) -> u64 {
        let interval_ms = settings.interval().as_millis() as u64;
        let gap = if self.counting_down { settings.start_delay_ms } else { interval_ms };
        self.since_ms.saturating_add(gap)
    }

    pub fn is_held_back(&self) -> bool {
        self.held_back
    }

    /// A person has taken over, so the delayed run is no longer wanted.
    pub fn end_countdown(&mut self, now_ms: u64) {
        if mem::take(&mut self.counting_down) {
            self.since_ms = now_ms;
        }
    }

    /// "Not now": no automatic run of any kind until the next interval.
    pub fn hold_back(&mut self, now_ms: u64) {
        *self = Self { counting_down: false, held_back: true, ..Self::starting(now_ms) };
    }

    /// Remembers sessions that were in use, to clean them when they no longer are.
    pub fn wait_for(&mut self, sessions: Vec<String>, dsh_running: bool, now_ms: u64) {
        self.waiting.extend(sessions);
        self.awaited =
            if dsh_running { Awaited::DshExit } else { Awaited::Idle { since_ms: now_ms } };
    }

    /// The run to start now, if any. Processes are listed only while a session waits for DSH.
    pub fn take_due(
        &mut self,
        now_ms: u64,
        settings: &Settings,
        dsh_running: impl FnOnce() -> bool,
    ) -> Option<Due> {
        // A clock that was set back must not put the next run years away.
        self.since_ms = self.since_ms.min(now_ms);
        if now_ms >= self.next_run_ms(settings) {
            let trigger = if self.counting_down { Trigger::Boot } else { Trigger::Interval };
            *self = Self { counting_down: false, ..Self::starting(now_ms) };
            return Some(Due { trigger, sessions: Vec::new() });
        }
        if self.waiting.is_empty() || self.held_back || self.counting_down {
            return None;
        }
        let idle_after = settings.live_window_ms.saturating_add(IDLE_MARGIN_MS);
        let trigger = match self.awaited {
            Awaited::DshExit if !dsh_running() => Trigger::DshExit,
            Awaited::Idle { since_ms } if now_ms.abs_diff(since_ms) >= idle_after => Trigger::Idle,
            _ => return None,
        };
        Some(Due { trigger, sessions: mem::take(&mut self.waiting).into_iter().collect() })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const HOUR: u64 = 3_600_000;

    /// The runs that a default home gets when the clock shows each of `times` in turn.
    fn runs(schedule: &mut Schedule, times: &[u64], dsh_running: bool) -> Vec<(u64, Trigger)> {
        let settings = Settings::default();
        let due_at =
            |&now: &u64| Some((now, schedule.take_due(now, &settings, || dsh_running)?.trigger));
        times.iter().filter_map(due_at).collect()
    }

    fn after_the_delayed_run() -> Schedule {
        let mut schedule = Schedule::starting(0);
        assert_eq!(runs(&mut schedule, &[19_999, 20_000], true), [(20_000, Trigger::Boot)]);
        schedule
    }

    #[test]
    fn the_interval_counts_from_the_last_run_and_sleep_causes_one_run() {
        let due = 6 * HOUR + 20_000;
        let times = [due - 1, due, due + 1, 100 * HOUR, 100 * HOUR + 1];
        assert_eq!(
            runs(&mut after_the_delayed_run(), &times, false),
            [(due, Trigger::Interval), (100 * HOUR, Trigger::Interval)]
        );
    }

    #[test]
    fn waiting_sessions_follow_dshs_exit_and_the_last_one_follows_when_idle() {
        let mut schedule = after_the_delayed_run();
        schedule.wait_for(vec!["old".into(), "last".into()], true, 20_000);
        assert_eq!(runs(&mut schedule, &[21_000, HOUR], true), []);
        assert_eq!(
            schedule.take_due(HOUR, &Settings::default(), || false),
            Some(Due { trigger: Trigger::DshExit, sessions: vec!["last".into(), "old".into()] })
        );
        schedule.wait_for(vec!["last".into()], false, HOUR);
        let times = [HOUR + 120_000, HOUR + 122_000, HOUR + 500_000];
        assert_eq!(runs(&mut schedule, &times, false), [(HOUR + 122_000, Trigger::Idle)]);
    }

    #[test]
    fn processes_are_not_listed_while_nothing_waits() {
        let listed = || panic!("listed the processes");
        assert_eq!(after_the_delayed_run().take_due(HOUR, &Settings::default(), listed), None);
    }

    #[test]
    fn not_now_holds_back_every_run_until_the_next_interval() {
        let mut schedule = Schedule::starting(0);
        schedule.hold_back(5_000);
        schedule.wait_for(vec!["a".into()], true, 6_000);
        assert_eq!(schedule.countdown_ends_ms(&Settings::default()), None);
        let due = 6 * HOUR + 5_000;
        assert_eq!(runs(&mut schedule, &[20_000, due - 1, due], false), [(due, Trigger::Interval)]);
    }

    #[test]
    fn a_clean_by_hand_replaces_the_delayed_run_but_not_the_wait_for_dsh() {
        let mut schedule = Schedule::starting(0);
        schedule.end_countdown(5_000);
        assert_eq!(runs(&mut schedule, &[20_000], false), []);
        schedule.wait_for(vec!["a".into()], true, 6_000);
        assert_eq!(runs(&mut schedule, &[30_000], false), [(30_000, Trigger::DshExit)]);
    }

    #[test]
    fn a_changed_interval_applies_to_the_wait_in_progress() {
        let settings = Settings { min_interval_ms: HOUR, ..Settings::default() };
        assert_eq!(after_the_delayed_run().next_run_ms(&settings), HOUR + 20_000);
    }

    #[test]
    fn a_clock_set_back_delays_a_run_by_one_gap_at_most() {
        let mut schedule = Schedule::starting(1_000 * HOUR);
        assert_eq!(runs(&mut schedule, &[0, 20_000], false), [(20_000, Trigger::Boot)]);
    }
}
