//! Decides when one home's automatic runs are due. It is told the time, and does nothing itself.

use std::collections::BTreeSet;
use std::mem;

use dsh_vacuum_engine::outcome::Trigger;
use dsh_vacuum_engine::storage::settings::Settings;
use serde::{Deserialize, Serialize};

/// Added to the idle time, because file systems round a log's time.
const IDLE_MARGIN_MS: u64 = 2_000;
/// Leaves time to press "Not now", however short the start delay is.
const SHORTEST_COUNTDOWN_MS: u64 = 5_000;
/// A long start delay is meant for the first run, and must not hold up the later ones.
const LONGEST_LATER_COUNTDOWN_MS: u64 = 20_000;

/// An automatic run that should start now.
#[derive(Debug, PartialEq, Eq)]
pub struct DueRun {
    pub trigger: Trigger,
    /// Empty means all.
    pub sessions: Vec<String>,
}

/// What decides whether a run may start, apart from the time.
#[derive(Clone, Copy, PartialEq)]
pub enum Situation {
    /// No window is open, so a run starts when it is due.
    Unwatched,
    /// A window shows a complete preview, so a run starts after a whole countdown.
    Watched,
    /// No run may start now, and a countdown begins again afterwards.
    Interrupted,
}

/// The plan for one home. It keeps starting times, so that a changed setting applies at once.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Schedule {
    since_ms: u64,
    #[serde(rename = "counting_down")]
    awaits_first_run: bool,
    held_back: bool,
    /// The ids of sessions that were in use.
    waiting: BTreeSet<String>,
    awaited: Awaited,
    #[serde(skip)]
    countdown: Option<Countdown>,
}

/// What the waiting sessions wait for.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
enum Awaited {
    DshExit,
    Idle { since_ms: u64 },
}

/// The time that a window shows before a run.
#[derive(Clone, Copy, Debug)]
struct Countdown {
    started_ms: u64,
    length_ms: u64,
}

impl Schedule {
    /// A schedule whose first run comes after the start delay.
    pub fn starting(now_ms: u64) -> Self {
        Self { awaits_first_run: true, ..Self::after_run(now_ms) }
    }

    fn after_run(now_ms: u64) -> Self {
        Self {
            since_ms: now_ms,
            awaits_first_run: false,
            held_back: false,
            waiting: BTreeSet::new(),
            awaited: Awaited::DshExit,
            countdown: None,
        }
    }

    pub fn awaits_first_run(&self) -> bool {
        self.awaits_first_run
    }

    pub fn is_held_back(&self) -> bool {
        self.held_back
    }

    pub fn awaits_dsh_exit(&self) -> bool {
        !self.waiting.is_empty() && !self.held_back && self.awaited == Awaited::DshExit
    }

    /// When the countdown that the window shows will end.
    pub fn countdown_ends_ms(&self) -> Option<u64> {
        self.countdown.map(|countdown| countdown.started_ms.saturating_add(countdown.length_ms))
    }

    /// When the first run, or else the next one of the interval, is due.
    pub fn next_run_ms(&self, settings: &Settings) -> u64 {
        let interval_ms = settings.interval().as_millis() as u64;
        let gap = if self.awaits_first_run { settings.start_delay_ms } else { interval_ms };
        self.since_ms.saturating_add(gap)
    }

    /// A person has cleaned by hand, which replaces the first run and any run that counts down.
    pub fn replace_by_manual_run(&mut self, now_ms: u64) {
        if self.awaits_first_run || self.countdown.is_some() {
            *self = Self::after_run(now_ms);
        }
    }

    /// "Not now": no automatic run of any kind until the next interval.
    pub fn hold_back(&mut self, now_ms: u64) {
        *self = Self { held_back: true, ..Self::after_run(now_ms) };
    }

    /// Remembers sessions that were in use, to clean them when they no longer are.
    pub fn wait_for(&mut self, sessions: Vec<String>, dsh_running: bool, now_ms: u64) {
        self.waiting.extend(sessions);
        self.awaited =
            if dsh_running { Awaited::DshExit } else { Awaited::Idle { since_ms: now_ms } };
    }

    /// Stops the countdown. The whole of it, or of the start delay, must pass before a run.
    pub fn interrupt(&mut self, now_ms: u64) {
        self.countdown = None;
        if self.awaits_first_run {
            self.since_ms = now_ms;
        }
    }

    /// The run to start now, if any.
    pub fn take_due(
        &mut self,
        now_ms: u64,
        settings: &Settings,
        situation: Situation,
        dsh_running: bool,
    ) -> Option<DueRun> {
        // A clock that was set back must not put the next run years away.
        self.since_ms = self.since_ms.min(now_ms);
        let trigger = self.next_trigger(now_ms, settings, dsh_running);
        let Some(trigger) = trigger.filter(|_| situation != Situation::Interrupted) else {
            self.interrupt(now_ms);
            return None;
        };
        let starts_ms = if situation == Situation::Watched {
            self.count_down(now_ms, settings)
        } else {
            self.countdown = None;
            if self.awaits_first_run { self.next_run_ms(settings) } else { now_ms }
        };
        if now_ms < starts_ms {
            return None;
        }
        self.countdown = None;
        let waiting = mem::take(&mut self.waiting);
        if matches!(trigger, Trigger::Boot | Trigger::Interval) {
            *self = Self::after_run(now_ms);
            return Some(DueRun { trigger, sessions: Vec::new() });
        }
        Some(DueRun { trigger, sessions: waiting.into_iter().collect() })
    }

    /// The run that has only its delay or countdown left to wait for.
    fn next_trigger(&self, now_ms: u64, settings: &Settings, dsh_running: bool) -> Option<Trigger> {
        if self.awaits_first_run {
            return Some(Trigger::Boot);
        }
        if now_ms >= self.next_run_ms(settings) {
            return Some(Trigger::Interval);
        }
        if self.waiting.is_empty() || self.held_back {
            return None;
        }
        let idle_after = settings.live_window_ms.saturating_add(IDLE_MARGIN_MS);
        match self.awaited {
            Awaited::DshExit => (!dsh_running).then_some(Trigger::DshExit),
            Awaited::Idle { since_ms } => {
                (now_ms.abs_diff(since_ms) >= idle_after).then_some(Trigger::Idle)
            }
        }
    }

    /// Starts the countdown unless one of the right length is running. Returns when it ends.
    fn count_down(&mut self, now_ms: u64, settings: &Settings) -> u64 {
        let longest_ms = if self.awaits_first_run { u64::MAX } else { LONGEST_LATER_COUNTDOWN_MS };
        let length_ms = settings.start_delay_ms.clamp(SHORTEST_COUNTDOWN_MS, longest_ms);
        let is_valid = |it: Countdown| it.length_ms == length_ms && it.started_ms <= now_ms;
        if !self.countdown.is_some_and(is_valid) {
            self.interrupt(now_ms);
            self.countdown = Some(Countdown { started_ms: now_ms, length_ms });
        }
        self.countdown_ends_ms().unwrap_or(now_ms)
    }
}

#[cfg(test)]
mod tests {
    use super::Situation::*;
    use super::*;

    const HOUR: u64 = 3_600_000;

    /// The runs that a default home gets when the clock shows each of `times` in turn.
    fn runs(schedule: &mut Schedule, times: &[u64], dsh_running: bool) -> Vec<(u64, Trigger)> {
        let settings = Settings::default();
        let due_at = |&now: &u64| {
            Some((now, schedule.take_due(now, &settings, Unwatched, dsh_running)?.trigger))
        };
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
            schedule.take_due(HOUR, &Settings::default(), Unwatched, false),
            Some(DueRun { trigger: Trigger::DshExit, sessions: vec!["last".into(), "old".into()] })
        );
        schedule.wait_for(vec!["last".into()], false, HOUR);
        let times = [HOUR + 120_000, HOUR + 122_000, HOUR + 500_000];
        assert_eq!(runs(&mut schedule, &times, false), [(HOUR + 122_000, Trigger::Idle)]);
    }

    #[test]
    fn processes_matter_only_while_a_session_waits_for_dsh() {
        let mut schedule = after_the_delayed_run();
        assert!(!schedule.awaits_dsh_exit());
        schedule.wait_for(vec!["a".into()], true, 20_000);
        assert!(schedule.awaits_dsh_exit());
    }

    /// The second at which a run starts, when the window shows its preview from `from` on.
    fn watched_start(schedule: &mut Schedule, from: u64, start_delay_ms: u64) -> Option<u64> {
        let settings = Settings { start_delay_ms, ..Settings::default() };
        (from..from + 60)
            .find(|second| schedule.take_due(second * 1000, &settings, Watched, false).is_some())
    }

    #[test]
    fn a_watched_run_shows_its_whole_countdown_after_an_interruption() {
        let mut schedule = Schedule::starting(0);
        assert_eq!(schedule.take_due(90_000, &Settings::default(), Interrupted, false), None);
        assert_eq!(watched_start(&mut schedule, 100, 20_000), Some(120));
    }

    #[test]
    fn a_lowered_start_delay_starts_a_new_countdown_of_at_least_five_seconds() {
        for (start_delay_ms, start) in [(10_000, 70), (0, 65)] {
            let mut schedule = Schedule::starting(0);
            assert_eq!(watched_start(&mut schedule, 0, HOUR), None);
            assert_eq!(watched_start(&mut schedule, 60, start_delay_ms), Some(start));
        }
    }

    #[test]
    fn later_runs_count_down_too_while_a_window_is_open() {
        assert_eq!(watched_start(&mut after_the_delayed_run(), 90_000, HOUR), Some(90_020));
        let mut schedule = after_the_delayed_run();
        schedule.wait_for(vec!["a".into()], true, 20_000);
        assert_eq!(watched_start(&mut schedule, 30, 20_000), Some(50));
    }

    #[test]
    fn not_now_holds_back_every_run_until_the_next_interval() {
        let mut schedule = Schedule::starting(0);
        schedule.hold_back(5_000);
        schedule.wait_for(vec!["a".into()], true, 6_000);
        assert!(!schedule.awaits_dsh_exit());
        let due = 6 * HOUR + 5_000;
        assert_eq!(runs(&mut schedule, &[20_000, due - 1, due], false), [(due, Trigger::Interval)]);
    }

    #[test]
    fn a_clean_by_hand_replaces_the_delayed_run_but_not_the_wait_for_dsh() {
        let mut schedule = Schedule::starting(0);
        schedule.replace_by_manual_run(5_000);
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
