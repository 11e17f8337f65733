//! Looks after every home for as long as the app runs.

pub mod digest;
mod lookout;
pub mod round;
mod route;
pub mod schedule;
pub mod troubles;

use std::collections::HashMap;
use std::thread;
use std::time::Duration;

use dsh_vacuum_engine::Error;
use dsh_vacuum_engine::run::RunRequest;

use self::lookout::Lookout;
use self::route::Routes;
use crate::app::{App, now_ms};
use crate::homes::{self, Tended};
use crate::jobs::Activity;
use crate::messages;
use crate::system::priority;

/// How soon an edited setting, a due run or DSH's exit is noticed.
const TICK_IN_TRAY: Duration = Duration::from_secs(3);
const TICK_WITH_WINDOW: Duration = Duration::from_millis(500);

pub fn start(app: &'static App) {
    thread::spawn(move || {
        let mut lookouts: HashMap<String, Lookout> = HashMap::new();
        let mut routes = Routes::default();
        loop {
            homes::refresh(app);
            let homes = app.read(|state| state.homes.clone());
            routes.follow(app, &homes);
            let due: Vec<_> = homes.iter().filter_map(|home| take_due(app, home)).collect();
            if !due.is_empty() {
                priority::in_background(|| round::run(app, &due));
            }
            // Nothing writes to the demo's sessions, and a look could outlast its folder.
            for home in homes.iter().filter(|_| !app.places.is_demo()) {
                if let Some(settings) = home.settings.as_ref().filter(|it| it.enabled) {
                    lookouts.entry(home.path.clone()).or_default().look(app, home, settings);
                }
            }
            tell_of_crossings(app);
            #[cfg(target_os = "linux")]
            {
                crate::system::memory::return_freed(app);
                crate::system::memory::relaunch_if_unused(app);
            }
            let has_window = app.read(|state| state.window.is_some());
            thread::sleep(if has_window { TICK_WITH_WINDOW } else { TICK_IN_TRAY });
        }
    });
}

fn take_due(app: &App, home: &Tended) -> Option<(Tended, RunRequest)> {
    let settings = home.settings.as_ref().filter(|settings| settings.enabled)?;
    let (before, due) = app.update_quietly(|state| {
        let is_occupied = state.job.as_ref().is_some_and(|job| job.activity != Activity::Preview);
        let schedule = state.memory.schedules.get_mut(&home.path);
        let schedule = schedule.filter(|_| !state.preferences.paused && !is_occupied)?;
        Some((
            schedule.clone(),
            schedule.take_due(now_ms(), settings, || app.places.dsh_is_running())?,
        ))
    })?;
    // The command line or the agent's tool is at work there, so the run stays due.
    if app.engine_at(&home.root).is_ok_and(|it| matches!(it.lock_for_writing(), Err(Error::Busy))) {
        app.update_quietly(|state| state.change_schedule(home, |schedule| *schedule = before));
        return None;
    }
    let (trigger, sessions) = (due.trigger, due.sessions);
    let request =
        RunRequest { trigger, sessions, automatic: true, journal: true, ..RunRequest::default() };
    Some((home.clone(), request))
}

fn tell_of_crossings(app: &'static App) {
    let due = app.update_quietly(|state| state.memory.digest.take_due(now_ms()));
    if !due.is_empty() {
        let _ = app.save_memory();
        let dsh_running = app.places.dsh_is_running();
        messages::of_crossings("crossed", &due, dsh_running, app.language()).announce(app);
    }
}
