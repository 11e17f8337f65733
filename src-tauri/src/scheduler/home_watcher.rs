//! Watches one home between runs, and tells what the engine notices there.

use std::mem;

use dsh_vacuum_engine::Engine;
use dsh_vacuum_engine::clean::watch::{Notice, NoticeKind, Watcher};
use dsh_vacuum_engine::storage::settings::Settings;

use crate::app::App;
use crate::notifications::announce;
use crate::notifications::messages::{self, Message, Outlook};
use crate::state::untold::{Crossing, NewsBatch};
use crate::state::{ManagedHome, State};
use crate::system::{now_ms, priority};

const SHORTEST_GAP_MS: u64 = 2_000;
/// A look lists every session, so a larger home gets fewer looks, and the cost stays the same.
const GAP_MS_PER_SESSION: u64 = 30;
/// A first look reads every log, which is wasted if the first run will do so this soon.
const SOON_MS: u64 = 60_000;

/// Decides when to look at a home, and remembers what it saw.
#[derive(Default)]
pub struct HomeWatcher {
    watcher: Watcher,
    last_look_ms: Option<u64>,
    has_polled: bool,
    had_unseen_writer: bool,
}

impl HomeWatcher {
    pub fn look(&mut self, app: &'static App, home: &ManagedHome, settings: &Settings) {
        let now = now_ms();
        let gap_ms = SHORTEST_GAP_MS.max(self.watcher.sessions() as u64 * GAP_MS_PER_SESSION);
        let is_early = self.last_look_ms.is_some_and(|last| now.abs_diff(last) < gap_ms);
        let Some(schedule) = app.read(|state| state.schedule(home).cloned()) else { return };
        if is_early || app.read(|state| state.job.is_some()) {
            return;
        }
        let Ok(engine) = app.engine_at(&home.root) else { return };
        self.last_look_ms = Some(now);
        let is_run_near = schedule.awaits_first_run()
            && schedule.next_run_ms(settings) < now + SOON_MS
            && !app.read(|state| state.preferences.paused);
        // Whatever stops a look also stops the next run, which reports it.
        if is_run_near {
            let _ = engine.look_for_writer(&mut self.watcher);
        } else {
            self.poll(app, home, &engine, schedule.awaits_first_run());
        }
        let has_unseen_writer = has_unseen_writer(&engine);
        if mem::replace(&mut self.had_unseen_writer, has_unseen_writer) != has_unseen_writer {
            app.update(State::reload_view);
        }
    }

    fn poll(
        &mut self,
        app: &'static App,
        home: &ManagedHome,
        engine: &Engine,
        awaits_first_run: bool,
    ) {
        let mut notices =
            priority::in_background(|| engine.poll(&mut self.watcher).unwrap_or_default());
        if !mem::replace(&mut self.has_polled, true) {
            // What was over the thresholds at the start belongs to the first run's notification.
            notices.retain(|notice| match notice.kind {
                NoticeKind::Crossed => false,
                NoticeKind::Dangerous => awaits_first_run,
                NoticeKind::NewerFormat => true,
            });
        }
        if !notices.is_empty() {
            pass_on(app, home, notices);
        }
    }
}

fn has_unseen_writer(engine: &Engine) -> bool {
    engine.unseen_writer().is_ok_and(|writer| writer.is_some())
}

fn pass_on(app: &'static App, home: &ManagedHome, notices: Vec<Notice>) {
    let dsh_running = app.platform.dsh_is_running();
    let has_newer_format = notices.iter().any(|notice| notice.kind == NoticeKind::NewerFormat);
    let mut dangerous = Vec::new();
    app.remember(|saved| {
        for Notice { kind, session } in notices {
            let name = session.title.unwrap_or_else(|| session.id.clone());
            let crossing = Crossing { home: home.path.clone(), name, bytes: session.bytes };
            match kind {
                NoticeKind::Crossed => saved.untold.add_crossing(session.log, crossing),
                NoticeKind::Dangerous => dangerous.push(crossing),
                NoticeKind::NewerFormat => continue,
            }
            if let Some(schedule) = saved.schedules.get_mut(&home.path) {
                schedule.wait_for(vec![session.id], dsh_running, now_ms());
            }
        }
    });
    if !dangerous.is_empty() {
        announce(app, messages::of_dangerous(&dangerous, outlook(app, &dangerous), app.language()));
    }
    if has_newer_format {
        tell_of_newer_format(app);
    }
}

/// A newer DSH writes every new session in its format, so this is told once for our version.
fn tell_of_newer_format(app: &'static App) {
    let is_new = app.remember(|saved| {
        let version = Some(env!("CARGO_PKG_VERSION").into());
        let is_new = saved.known_problems.note("newer format", version);
        saved.needs_attention |= is_new;
        is_new
    });
    if is_new {
        announce(app, messages::of_newer_format(app.language()));
    }
}

/// Shows one notification for the crossings and cleans that have added up, if it is due.
pub fn tell_news(app: &'static App) {
    let Some(batch) = app.update_quietly(|state| state.saved.untold.take_due()) else { return };
    let _ = app.save(|state| &state.saved);
    let NewsBatch { cleans, crossings } = batch;
    let language = app.language();
    let cleans = cleans.map(|cleans| messages::of_run(&cleans, language));
    let crossings = (!crossings.is_empty())
        .then(|| messages::of_crossings(&crossings, outlook(app, &crossings), language));
    if let Some(message) = cleans.into_iter().chain(crossings).reduce(Message::followed_by) {
        announce(app, message);
    }
}

/// Asked at the moment of telling, since a person may have paused the app since the crossing.
fn outlook(app: &App, crossings: &[Crossing]) -> Outlook {
    let is_automatic = |crossing: &Crossing| {
        let home = app.read(|state| {
            let home = state.homes.all.iter().find(|home| home.path == crossing.home);
            home.filter(|home| state.cleans_by_itself(home)).cloned()
        });
        home.is_some_and(|home| app.engine_at(&home.root).is_ok_and(|it| !has_unseen_writer(&it)))
    };
    if !crossings.iter().all(is_automatic) {
        Outlook::NotCleaned
    } else if app.platform.dsh_is_running() {
        Outlook::CleanedAfterDshExits
    } else {
        Outlook::CleanedWhenIdle
    }
}
