//! Keeps the list of homes, and their settings, equal to what is on disk.

use std::path::{Path, PathBuf};

use dsh_vacuum_engine::dsh::home::Home;
use dsh_vacuum_engine::dsh::suggestions::{self, used_later};
use dsh_vacuum_engine::outcome::HomeError;
use dsh_vacuum_engine::storage::settings::Settings;
use dsh_vacuum_engine::support::paths::same_place;
use dsh_vacuum_engine::support::text::Language;
use parking_lot::Mutex;

use crate::app::App;
use crate::state::home_view::HomeView;
use crate::state::schedule::Schedule;
use crate::state::{HomeList, ManagedHome, State};
use crate::system::now_ms;
use crate::text::explain;

/// Reads the homes again. A new home gets a schedule, and a changed one a new preview.
pub fn refresh(app: &App) {
    // Without this, a slow reading could replace a newer one.
    static REFRESHING: Mutex<()> = Mutex::new(());
    let _refreshing = REFRESHING.lock();
    let homes = read_list(app);
    let is_current = app.read(|state| {
        state.homes == homes && homes.all.iter().all(|home| state.schedule(home).is_some())
    });
    if is_current {
        return;
    }
    app.update(|state| {
        let schedules = &mut state.saved.schedules;
        schedules.retain(|path, schedule| {
            schedule.is_held_back() || homes.all.iter().any(|home| home.path == *path)
        });
        for home in &homes.all {
            schedules.entry(home.path.clone()).or_insert(Schedule::starting(now_ms()));
        }
        change_shown_home(state, |state| state.homes = homes);
    });
}

/// Applies `change`, and keeps the window's view in step with the home that is shown afterwards.
pub fn change_shown_home(state: &mut State, change: impl FnOnce(&mut State)) {
    let before = state.shown_home().cloned();
    change(state);
    let after = state.shown_home().cloned();
    if before != after {
        state.reload_view();
    }
    let is_another_home = before.map(|home| home.root) != after.map(|home| home.root);
    if let Some(view) = state.view_mut().filter(|_| is_another_home) {
        *view = HomeView::default();
        view.unsent.all = true;
    }
}

/// Homes on this computer that the app does not look after yet.
pub fn suggested_homes(app: &App) -> Vec<PathBuf> {
    let managed = app.read(|state| state.homes.all.clone());
    let mut roots = suggestions::suggestions(&app.platform.hosts(), &app.platform.environment);
    roots.retain(|root| !managed.iter().any(|home| same_place(&home.root, root)));
    roots
}

/// The suggestions that have newer sessions than any home that the app looks after.
pub fn newer_homes(app: &App) -> Vec<PathBuf> {
    if app.read(|state| state.only_home.is_some()) {
        return Vec::new();
    }
    let managed: Vec<PathBuf> =
        app.read(|state| state.homes.all.iter().map(|home| home.root.clone()).collect());
    used_later(&managed, suggested_homes(app))
}

fn read_list(app: &App) -> HomeList {
    let language = app.language();
    let only_home = app.read(|state| state.only_home.clone());
    let mut list = HomeList::default();
    match Home::locate(only_home.as_deref(), &app.platform.environment) {
        Ok(home) => list.all.push(read_home(home.root(), Ok(home.clone()), language)),
        Err(error) => list.not_found = Some(explain(&error, language)),
    }
    if only_home.is_some() {
        return list;
    }
    let added = app.platform.added_homes().list();
    list.list_problem = added.as_ref().err().map(|error| explain(error, language));
    for root in added.unwrap_or_default() {
        if !list.all.iter().any(|home| same_place(&home.root, &root)) {
            list.all
                .push(ManagedHome { added: true, ..read_home(&root, Home::at(&root), language) });
        }
    }
    list
}

fn read_home(root: &Path, home: Result<Home, HomeError>, language: Language) -> ManagedHome {
    let settings = match &home {
        Ok(home) => Settings::load(home).map_err(|error| explain(&error, language)),
        Err(error) => Err(explain(error, language)),
    };
    ManagedHome {
        root: root.into(),
        path: root.display().to_string(),
        added: false,
        reachable: home.is_ok(),
        remote: home.as_ref().is_ok_and(Home::is_remote),
        file_limit: home.as_ref().ok().and_then(|home| Settings::explicit_file_limit(home).ok()?),
        allows_cleaning: settings.as_ref().is_ok_and(Settings::allows_automatic_writes),
        problem: settings.as_ref().err().cloned(),
        settings: settings.ok(),
    }
}
