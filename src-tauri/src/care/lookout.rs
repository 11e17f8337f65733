//! Watches one home between runs, and passes on what the engine notices.

use dsh_vacuum_engine::settings::Settings;
use dsh_vacuum_engine::watch::{Notice, NoticeKind, Watcher};

use super::digest::Crossing;
use crate::app::{App, now_ms};
use crate::homes::Tended;
use crate::messages;
use crate::system::priority;

/// A look lists every session, so a larger home gets fewer: the cost stays the same.
const GAP_MS_PER_SESSION: u64 = 30;
/// A first look reads every log, which it need not if a run is about to.
const IMMINENT_MS: u64 = 60_000;

#[derive(Default)]
pub struct Lookout {
    watcher: Watcher,

    looked_ms: u64,
}

impl Lookout {
    pub fn look(&mut self, app: &'static App, home: &Tended, settings: &Settings) {
        let now = now_ms();
        let is_early =
            now.abs_diff(self.looked_ms) < self.watcher.sessions() as u64 * GAP_MS_PER_SESSION;
        let is_superfluous = app.read(|state| {
            let schedule = state.memory.schedules.get(&home.path);
            let run_ms = schedule.and_then(|schedule| schedule.countdown_ends_ms(settings));
            state.job.is_some() || run_ms.is_some_and(|it| (now..now + IMMINENT_MS).contains(&it))
        });
        if is_early || is_superfluous {
            return;
        }
        let Ok(engine) = app.engine_at(&home.root) else { return };
        self.looked_ms = now;
        // Whatever stops a look also stops the next run, which reports it.
        let notices = priority::in_background(|| self.watcher.poll(&engine).unwrap_or_default());
        if !notices.is_empty() {
            pass_on(app, home, notices);
        }
    }
}

fn pass_on(app: &'static App, home: &Tended, notices: Vec<Notice>) {
    let (language, dsh_running) = (app.language(), app.places.dsh_is_running());
    let automatic = app.read(|state| {
        let is_held_back =
            state.memory.schedules.get(&home.path).is_some_and(|it| it.is_held_back());
        home.allows_cleaning() && !home.remote && !state.preferences.paused && !is_held_back
    });
    let (mut dangerous, mut too_new, mut ids) = (Vec::new(), false, Vec::new());
    app.remember(|memory| {
        for Notice { kind, session } in notices {
            let name = session.title.unwrap_or_else(|| session.id.clone());
            let crossing = Crossing { name, bytes: session.bytes, automatic };
            match kind {
                NoticeKind::Crossed => memory.digest.add(session.log, crossing),
                NoticeKind::Dangerous => dangerous.push(crossing),
                NoticeKind::NewerFormat => too_new = true,
            }
            ids.extend((kind != NoticeKind::NewerFormat).then_some(session.id));
        }
        // A newer DSH writes every new session in its format, and one notification covers them all.
        let version = Some(env!("CARGO_PKG_VERSION").into());
        too_new = too_new && memory.troubles.note("newer format", version);
        memory.needs_attention |= too_new;
        if let Some(schedule) = memory.schedules.get_mut(&home.path).filter(|_| !ids.is_empty()) {
            schedule.wait_for(ids, dsh_running, now_ms());
        }
    });
    if !dangerous.is_empty() {
        messages::of_crossings("dangerous", &dangerous, dsh_running, language).announce(app);
    }
    if too_new {
        messages::of_newer_format(language).announce(app);
    }
}
