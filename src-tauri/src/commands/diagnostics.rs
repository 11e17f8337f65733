//! What a person needs to report a problem.

use std::env::consts::{ARCH, OS};

use serde_json::{Value, json};

use crate::app::App;
use crate::error::{AppResult, OwnError, because};
use crate::state::ManagedHome;
use crate::system::{diagnostic_log, project_page};

const MOST_PROBLEMS: usize = 20;

/// The text of "Copy diagnostics". It holds no title, no message and no path of a home.
pub fn diagnostics(app: &App) -> AppResult<String> {
    let problems = diagnostic_log::recent_problems(&app.platform.config_folder, MOST_PROBLEMS);
    let webview = tauri::webview_version().ok();
    let report = app.read(|state| {
        let overview = state.view().map(|view| view.overview(None));
        json!({
            "version": env!("CARGO_PKG_VERSION"),
            "system": format!("{OS} {ARCH}"),
            "webview": webview,
            "language": state.language(),
            "paused": state.preferences.paused,
            "homes": state.homes.all.iter().map(describe).collect::<Vec<_>>(),
            "sessions": overview.map(|overview| overview.counts),
            "lastRun": state.saved.last_run,
            "problems": problems,
        })
    });
    Ok(format!("{report:#}"))
}

pub fn open_project_page(_: &App) -> AppResult<()> {
    let Some(address) = project_page::ADDRESS else { return Ok(()) };
    opener::open_browser(address).map_err(|_| address).map_err(because(OwnError::Browser))
}

fn describe(home: &ManagedHome) -> Value {
    json!({ "reachable": home.reachable, "remote": home.remote, "settings": home.settings })
}
