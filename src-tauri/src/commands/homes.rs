//! Adding, removing and choosing homes. A new one comes from the system's picker or from our own list.

use std::path::PathBuf;

use dsh_vacuum_engine::dsh::home::Home;
use tauri::Manager;
use tauri_plugin_dialog::DialogExt;

use crate::app::App;
use crate::error::{AppResult, OwnError};
use crate::text::say;
use crate::window;
use crate::work::homes;

pub fn suggested_homes(app: &App) -> AppResult<Vec<String>> {
    Ok(homes::suggested_homes(app).iter().map(|root| root.display().to_string()).collect())
}

/// With no suggestion named, opens the folder picker.
pub fn add_home(app: &App, suggested: Option<String>) -> AppResult<()> {
    if app.platform.is_demo {
        return Err(OwnError::NotInDemo.into());
    }
    let home = match suggested {
        Some(path) => {
            let root = homes::suggested_homes(app)
                .into_iter()
                .find(|root| root.display().to_string() == path);
            Home::at(root.ok_or(OwnError::OutOfDate)?)?
        }
        None => match pick(app) {
            Some(root) => with_sessions(Home::at(root)?)?,
            None => return Ok(()),
        },
    };
    app.platform.added_homes().add(&home)?;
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
fn with_sessions(home: Home) -> Result<Home, OwnError> {
    if home.session_roots().iter().any(|root| root.is_dir()) {
        return Ok(home);
    }
    Err(OwnError::NotAHome(home.root().display().to_string()))
}

/// Only from our list: nothing in the home changes.
pub fn remove_home(app: &App, home: String) -> AppResult<()> {
    app.platform.added_homes().remove(home.as_ref())?;
    homes::refresh(app);
    Ok(())
}

pub fn show_home(app: &App, home: String) -> AppResult<()> {
    app.update(|state| {
        homes::change_shown_home(state, |state| state.preferences.home = Some(home))
    });
    homes::refresh(app);
    app.save(|state| &state.preferences)
}
