//! Looks after every home for as long as the app runs: starts due runs, and watches in between.

pub mod batch_run;
mod dsh_watcher;
mod home_watcher;
mod routes;

use std::collections::HashMap;
use std::panic::{self, AssertUnwindSafe};
use std::thread;
use std::time::Duration;

use dsh_vacuum_engine::Error;
use dsh_vacuum_engine::clean::RunRequest;

use self::batch_run::HomeRun;
use self::dsh_watcher::DshWatcher;
use self::home_watcher::HomeWatcher;
use self::routes::Routes;
use crate::app::App;
use crate::state::home_view::Stage;
use crate::state::schedule::{DueRun, Situation};
use crate::state::{Activity, ManagedHome, State};
use crate::system::{now_ms, priority};
use crate::work::homes;

/// How soon an edited setting, a due run or DSH's exit is noticed.
const TICK_IN_TRAY: Duration = Duration::from_secs(3);
const TICK_WITH_WINDOW: Duration = Duration::from_millis(250);

/// What the scheduler's thread keeps from one tick to the next.
#[derive(Default)]
struct Scheduler {
    /// By the home's path.
    watchers: HashMap<String, HomeWatcher>,
    dsh: DshWatcher,
    routes: Routes,
}

pub fn start(app: &'static App) {
    thread::spawn(move || {
        let mut scheduler = Scheduler::default();
        loop {
            // A panic has been logged, and must not end all automatic runs.
            let _ = panic::catch_unwind(AssertUnwindSafe(|| scheduler.tick(app)));
            let has_window = app.read(|state| state.window.is_some());
            thread::sleep(if has_window { TICK_WITH_WINDOW } else { TICK_IN_TRAY });
        }
    });
}

impl Scheduler {
    fn tick(&mut self, app: &'static App) {
        homes::refresh(app);
        let homes = app.read(|state| state.homes.all.clone());
        self.routes.follow(app, &homes);
        let dsh_running = self.dsh.poll(app);
        reload_expired_view(app);
        let due: Vec<_> = homes.iter().filter_map(|it| take_due(app, it, dsh_running)).collect();
        match app.read(|state| state.window.is_some()) {
            _ if due.is_empty() => {}
            // Someone is waiting for the result.
            true => batch_run::run(app, &due),
            false => priority::in_background(|| batch_run::run(app, &due)),
        }
        // Nothing writes to the demo's sessions, and a look could outlast its folder.
        for home in homes.iter().filter(|_| !app.platform.is_demo) {
            if let Some(settings) = home.settings.as_ref().filter(|settings| settings.enabled) {
                self.watchers.entry(home.path.clone()).or_default().look(app, home, settings);
            }
        }
        home_watcher::tell_news(app);
        #[cfg(target_os = "linux")]
        release_memory(app);
    }
}

fn reload_expired_view(app: &App) {
    let has_expired = app.update_quietly(|state| {
        state.view_mut().and_then(|view| view.expires_ms.take_if(|at| *at <= now_ms())).is_some()
    });
    if has_expired {
        app.update(State::reload_view);
    }
}

fn take_due(app: &App, home: &ManagedHome, dsh_running: bool) -> Option<HomeRun> {
    let before = app.read(|state| state.schedule(home).cloned())?;
    let due = app.update_quietly(|state| advance_schedule(state, home, dsh_running));
    let countdown = app.read(|state| state.schedule(home)?.countdown_ends_ms());
    if countdown != before.countdown_ends_ms() {
        app.update(|_| {});
    }
    let DueRun { trigger, sessions } = due?;
    // The command line or the agent's tool is at work there, so the run stays due.
    if app.engine_at(&home.root).is_ok_and(|it| matches!(it.lock_for_writing(), Err(Error::Busy))) {
        app.update(|state| {
            state.change_schedule(home, |schedule| {
                if !schedule.is_held_back() {
                    *schedule = before;
                }
            });
        });
        return None;
    }
    // A watched run cleans all that the countdown promised, so the default limit is not for it.
    let is_watched = app.read(|state| state.window.is_some());
    let file_limit = is_watched.then(|| home.file_limit.unwrap_or(usize::MAX));
    let request = RunRequest {
        trigger,
        sessions: if is_watched { Vec::new() } else { sessions },
        file_limit,
        automatic: true,
        journal: true,
        ..RunRequest::default()
    };
    Some(HomeRun { home: home.clone(), request })
}

fn advance_schedule(state: &mut State, home: &ManagedHome, dsh_running: bool) -> Option<DueRun> {
    let situation = situation(state, home);
    let schedule = state.saved.schedules.get_mut(&home.path)?;
    match home.settings.as_ref().filter(|settings| settings.enabled) {
        Some(settings) => schedule.take_due(now_ms(), settings, situation, dsh_running),
        None => {
            schedule.interrupt(now_ms());
            None
        }
    }
}

fn situation(state: &State, home: &ManagedHome) -> Situation {
    // Measuring only reads, and does not hide the countdown.
    let is_busy = state.job.as_ref().is_some_and(|job| job.activity != Activity::Measure);
    if state.preferences.paused || is_busy {
        return Situation::Interrupted;
    }
    let Some(window) = &state.window else { return Situation::Unwatched };
    let is_shown = state.shown_home().is_some_and(|shown| shown.root == home.root);
    // The window shows one countdown at a time, and that of the shown home comes first.
    let has_the_bar = |other: &ManagedHome| {
        let counts_down = state.schedule(other).is_some_and(|it| it.countdown_ends_ms().is_some());
        counts_down && other.root != home.root
    };
    let is_ready = match window.view.stage {
        Stage::Complete => true,
        Stage::Stopped => !is_shown,
        Stage::Stale | Stage::Loading => false,
    };
    let is_visible = window.page_id.is_some()
        && !window.plans.is_asking()
        && (is_shown || !state.homes.all.iter().any(has_the_bar));
    if is_ready && is_visible { Situation::Watched } else { Situation::Interrupted }
}

/// Gives memory back while the app sits in the tray.
#[cfg(target_os = "linux")]
fn release_memory(app: &App) {
    use crate::system::memory;

    /// Time for the notification of a run that has just ended to get out.
    const QUIET_MS: u64 = 2_000;

    let Some(_no_job) = app.job_lock.try_lock() else { return };
    if app.read(|state| state.window.is_some() || state.quitting) {
        return;
    }
    memory::return_freed();
    let is_quiet = |since: &mut u64| now_ms().abs_diff(*since) >= QUIET_MS;
    let has_had_window = app.update_quietly(|state| state.unused_since_ms.take_if(is_quiet));
    // A schedule that is lost would bring back the countdown, even after "Not now".
    if has_had_window.is_some() && app.save(|state| &state.saved).is_ok() {
        let error = memory::relaunch(app.read(|state| state.only_home.clone()).as_deref());
        tracing::warn!(%error, "the app could not relaunch itself");
    }
}
