//! The home's settings, and the app's own preferences.

use std::env;
use std::net::{Ipv4Addr, TcpListener};

use dsh_vacuum_engine::dsh::tool_row::ToolRow;
use dsh_vacuum_engine::outcome::SettingsError;
use dsh_vacuum_engine::storage::settings::Settings;
use dsh_vacuum_engine::support::text::Language;
use parking_lot::Mutex;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use ts_rs::TS;

use super::sessions::reveal_file;
use crate::app::App;
use crate::error::{AppResult, OwnError, because};
use crate::system::autostart;
use crate::work::homes;

/// Some keys of `config.json`, not yet checked.
#[derive(Deserialize, TS)]
pub struct Changes(#[ts(type = "Partial<Settings>")] Map<String, Value>);

/// Why a value was not accepted. The window words it in the unit of its field.
#[derive(Serialize, TS)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum SettingRefusal {
    OutOfRange { least: u64, most: u64 },
    NotFolders,
    NotAJournal,
    PortInUse,
}

/// Starts from the file as it is now, so that an edit made by hand is not undone.
pub fn change_settings(
    app: &App,
    changes: Changes,
    dry_run: bool,
) -> AppResult<Option<SettingRefusal>> {
    static CHANGING: Mutex<()> = Mutex::new(());
    let _changing = CHANGING.lock();
    let engine = app.engine()?;
    let current = Settings::load(&engine.home)?;
    let fields = serde_json::json!(current).as_object().cloned().into_iter().flatten();
    let settings = match Settings::from_json(&engine.home, fields.chain(changes.0).collect()) {
        Ok(settings) => settings,
        Err(error) => return refusal_of(error).map(Some),
    };
    let new_port = settings.http_port.filter(|_| settings.http_port != current.http_port);
    if new_port.is_some_and(|port| TcpListener::bind((Ipv4Addr::LOCALHOST, port)).is_err()) {
        return Ok(Some(SettingRefusal::PortInUse));
    }
    if !dry_run {
        settings.save(&engine.home, &engine.disk)?;
        homes::refresh(app);
    }
    Ok(None)
}

fn refusal_of(error: SettingsError) -> AppResult<SettingRefusal> {
    Ok(match error {
        SettingsError::NotAWholeNumber { least, most, .. } => {
            SettingRefusal::OutOfRange { least, most }
        }
        SettingsError::NotARatio { .. } => SettingRefusal::OutOfRange { least: 0, most: 1 },
        SettingsError::NotFolders { .. } => SettingRefusal::NotFolders,
        SettingsError::NotAJournal { .. } => SettingRefusal::NotAJournal,
        other => return Err(other.into()),
    })
}

pub fn reveal_settings(app: &App) -> AppResult<()> {
    let engine = app.engine()?;
    let file = Settings::path(&engine.home);
    if !file.exists() {
        Settings::default().save(&engine.home, &engine.disk)?;
    }
    reveal_file(&file)
}

pub fn tool_row(app: &App) -> AppResult<ToolRow> {
    let name = format!("dsh-vacuum{}", env::consts::EXE_SUFFIX);
    let program = env::current_exe().map_err(because(OwnError::Internal))?.with_file_name(name);
    if !program.is_file() {
        return Err(OwnError::NoCommandLine(program.display().to_string()).into());
    }
    Ok(ToolRow::new(&app.engine()?.home, &program, app.language()))
}

pub fn set_language(app: &App, language: Option<Language>) -> AppResult<()> {
    let saved = app.set_preferences(|preferences| preferences.language = language);
    // The rows hold sentences.
    app.update(|state| state.view_mut().map(|view| view.unsent.all = true));
    saved
}

pub fn set_notifications(app: &App, on: bool) -> AppResult<()> {
    app.set_preferences(|preferences| preferences.notifications = on)
}

pub fn set_paused(app: &App, paused: bool) -> AppResult<()> {
    app.set_preferences(|preferences| preferences.paused = paused)
}

/// Whether it is on, after turning it on or off if `set` says so.
pub fn start_at_login(app: &App, set: Option<bool>) -> AppResult<bool> {
    match set {
        Some(_) if app.platform.is_demo => return Err(OwnError::NotInDemo.into()),
        Some(on) => autostart::set(on).map_err(because(OwnError::Autostart))?,
        None => {}
    }
    autostart::is_enabled().map_err(because(OwnError::Autostart))
}
