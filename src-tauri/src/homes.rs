//! The homes that the app looks after, with their settings as they are on disk now.

use std::path::{Path, PathBuf};

use dsh_vacuum_engine::home::{Home, HomeError, KeptHomes, same_place};
use dsh_vacuum_engine::settings::Settings;
use dsh_vacuum_engine::text::{Explain, Explanation, Language};
use serde::Serialize;
use ts_rs::TS;

use crate::app::{App, now_ms};
use crate::care::schedule::Schedule;

#[derive(Clone, PartialEq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Tended {
    #[serde(skip)]
    pub root: PathBuf,
    /// Also names the home in a command.
    pub path: String,
    /// A person added it, and so can remove it.
    pub added: bool,
    pub reachable: bool,
    pub remote: bool,
    pub settings: Option<Settings>,
    /// Why there are no settings.
    pub problem: Option<Explanation>,
}

impl Tended {
    /// Whether the settings let automatic runs write.
    pub fn allows_cleaning(&self) -> bool {
        self.settings.as_ref().is_some_and(|settings| settings.enabled && !settings.dry_run)
    }

    fn read(root: &Path, home: Result<Home, HomeError>, added: bool, language: Language) -> Self {
        let (reachable, remote) = (home.is_ok(), home.as_ref().is_ok_and(Home::is_remote));
        let settings = (home.map_err(|error| error.explain(language)))
            .and_then(|home| Settings::load(&home).map_err(|error| error.explain(language)));
        let (root, path) = (root.into(), root.display().to_string());
        Self {
            root,
            path,
            added,
            reachable,
            remote,
            problem: settings.clone().err(),
            settings: settings.ok(),
        }
    }
}

pub fn kept(app: &App) -> KeptHomes {
    KeptHomes::in_folder(&app.places.config)
}

/// A home that is new starts its countdown.
pub fn refresh(app: &App) {
    let (language, only) = app.read(|state| (state.language(), state.only_home.clone()));
    let located = Home::locate(only.as_deref());
    let added = if only.is_some() { Ok(Vec::new()) } else { kept(app).list() };
    let [no_home, list_problem] =
        [located.as_ref().err(), added.as_ref().err()].map(|it| Some(it?.explain(language)));
    let mut homes = Vec::new();
    if let Ok(home) = &located {
        homes.push(Tended::read(home.root(), Ok(home.clone()), false, language));
    }
    for root in added.unwrap_or_default() {
        if !homes.iter().any(|home| same_place(&home.root, &root)) {
            homes.push(Tended::read(&root, Home::at(&root), true, language));
        }
    }
    let is_current = app.read(|state| {
        (&state.homes, &state.no_home, &state.list_problem) == (&homes, &no_home, &list_problem)
            && homes.iter().all(|home| state.memory.schedules.contains_key(&home.path))
    });
    if !is_current {
        app.update(|state| {
            let schedules = &mut state.memory.schedules;
            schedules.retain(|path, _| homes.iter().any(|home| home.path == *path));
            for home in &homes {
                schedules.entry(home.path.clone()).or_insert(Schedule::starting(now_ms()));
            }
            (state.homes, state.no_home, state.list_problem) = (homes, no_home, list_problem);
        });
    }
}
