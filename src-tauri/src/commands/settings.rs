//! The home's settings, and the app's own preferences.

use std::env;
use std::sync::Mutex;

use dsh_vacuum_engine::patches::ToolRow;
use dsh_vacuum_engine::settings::Settings;
use dsh_vacuum_engine::text::Language;
use serde::Deserialize;
use serde_json::{Map, Value};
use ts_rs::TS;

use super::sessions::reveal_file;
use crate::app::App;
use crate::homes;
use crate::problem::{Problem, Trouble, because};
use crate::system::autostart;

/// Some keys of `config.json`, not yet checked.
#[derive(Deserialize, TS)]
pub struct Changes(#[ts(type = "Partial<Settings>")] Map<String, Value>);

/// Starts from the file as it is now, so that an edit made by hand is not undone.
pub fn change_settings(app: &App, changes: Changes, dry_run: bool) -> Result<Settings, Problem> {
    static CHANGING: Mutex<()> = Mutex::new(());
    let _changing = CHANGING.lock();
    let engine = app.engine()?;
    let current = serde_json::json!(Settings::load(&engine.home)?);
    let fields = current.as_object().cloned().into_iter().flatten().chain(changes.0);
    let settings = Settings::from_json(&engine.home, fields.collect())?;
    if !dry_run {
        settings.save(&engine.home, &engine.disk)?;
        homes::refresh(app);
    }
    Ok(settings)
}

pub fn reveal_settings(app: &App) -> Result<(), Problem> {
    let engine = app.engine()?;
    let file = Settings::path(&engine.home);
    if !file.exists() {
        Settings::default().save(&engine.home, &engine.disk)?;
    }
    reveal_file(&file)
}

pub fn tool_row(app: &App) -> Result<ToolRow, Problem> {
    let name = format!("dsh-vacuum{}", env::consts::EXE_SUFFIX);
    let program = env::current_exe().map_err(because(Trouble::Internal))?.with_file_name(name);
    if !program.is_file() {
        return Err(Trouble::NoCommandLine(program.display().to_string()).into());
    }
    Ok(ToolRow::new(&app.engine()?.home, &program, app.language()))
}

pub fn set_language(app: &App, language: Option<Language>) -> Result<(), Problem> {
    app.set_preferences(|preferences| preferences.language = language)
}

pub fn set_notifications(app: &App, on: bool) -> Result<(), Problem> {
    app.set_preferences(|preferences| preferences.notifications = on)
}

pub fn set_paused(app: &App, paused: bool) -> Result<(), Problem> {
    app.set_preferences(|preferences| preferences.paused = paused)
}

/// Whether it is on, after turning it on or off if `set` says so.
pub fn start_at_login(app: &App, set: Option<bool>) -> Result<bool, Problem> {
    match set {
        Some(_) if app.places.is_demo() => return Err(Trouble::NotInDemo.into()),
        Some(on) => autostart::set(on).map_err(because(Trouble::Autostart))?,
        None => {}
    }
    autostart::is_enabled().map_err(because(Trouble::Autostart))
}
