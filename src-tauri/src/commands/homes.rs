//! Adding, removing and choosing homes. A new one comes from the system's picker or from our own list.

use std::path::PathBuf;

use dsh_vacuum_engine::home::{self, Home, same_place};
use tauri::Manager;
use tauri_plugin_dialog::DialogExt;

use crate::app::{App, Shown};
use crate::messages::say;
use crate::problem::{Problem, Trouble};
use crate::{homes, jobs, window};

pub fn suggested_homes(app: &App) -> Result<Vec<String>, Problem> {
    Ok(suggestions(app).iter().map(|root| root.display().to_string()).collect())
}

fn suggestions(app: &App) -> Vec<PathBuf> {
    if app.places.is_demo() {
        return Vec::new();
    }
    let mut roots = home::suggestions(&app.places.hosts());
    app.read(|state| roots.retain(|it| !state.homes.iter().any(|home| same_place(&home.root, it))));
    roots
}

/// With no suggestion named, opens the folder picker.
pub fn add_home(app: &App, suggested: Option<String>) -> Result<(), Problem> {
    if app.places.is_demo() {
        return Err(Trouble::NotInDemo.into());
    }
    let home = match suggested {
        Some(path) => {
            let root = suggestions(app).into_iter().find(|root| root.display().to_string() == path);
            Home::at(root.ok_or(Trouble::OutOfDate)?)?
        }
        None => match pick(app) {
            Some(root) => with_sessions(Home::at(root)?)?,
            None => return Ok(()),
        },
    };
    homes::kept(app).add(&home)?;
    app.update(|state| state.only_home = None);
    show_home(app, home.root().display().to_string())
}

fn pick(app: &App) -> Option<PathBuf> {
    let picker = app.handle.dialog().file().set_title(say("pick-home", app.language()));
    let parent = app.handle.get_webview_window(window::LABEL)?;
    let start = std::env::home_dir().unwrap_or_default();
    picker.set_parent(&parent).set_directory(start).blocking_pick_folder()?.into_path().ok()
}

/// A run would leave its journal in any folder that was picked by mistake.
fn with_sessions(home: Home) -> Result<Home, Trouble> {
    if home.session_roots().iter().any(|root| root.is_dir()) {
        return Ok(home);
    }
    Err(Trouble::NotAHome(home.root().display().to_string()))
}

/// Only from our list: nothing in the home changes.
pub fn remove_home(app: &App, home: String) -> Result<(), Problem> {
    homes::kept(app).remove(home.as_ref())?;
    homes::refresh(app);
    Ok(())
}

pub fn show_home(app: &App, home: String) -> Result<(), Problem> {
    app.update(|state| {
        jobs::cancel_preview(state);
        state.window = Some(Shown::default());
    });
    let saved = app.set_preferences(|preferences| preferences.home = Some(home));
    homes::refresh(app);
    saved
}
