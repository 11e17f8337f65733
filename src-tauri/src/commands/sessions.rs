//! Cleaning the sessions of the shown home, and looking at one of them.

use std::path::Path;

use dsh_vacuum_engine::clean::{Policy, RunRequest};
use dsh_vacuum_engine::outcome::Trigger;
use dsh_vacuum_engine::replace::backups::Backup;
use dsh_vacuum_engine::replace::guards::Overrides;
use serde::Serialize;
use ts_rs::TS;

use crate::app::App;
use crate::error::{AppResult, OwnError, because};
use crate::state::State;
use crate::text::explain;
use crate::work::runs;

/// A backup, with what only it holds in words.
#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct BackupRow {
    backup: Backup,
    holds_more: Option<String>,
}

/// Without `ids`, it cleans every session and sweeps the old spill files.
pub fn clean(app: &App, ids: Option<Vec<String>>, overrides: Overrides) -> AppResult<()> {
    let home = app.shown_home()?;
    let sessions = match ids {
        Some(ids) => runs::still_existing(&app.engine_at(&home.root)?, ids)
            .inspect_err(|_| app.update(State::reload_view))?,
        None => Vec::new(),
    };
    // A log that has just been repacked may no longer reach the thresholds.
    let is_forced = overrides.force_slim && !sessions.is_empty();
    let request = RunRequest {
        trigger: Trigger::Window,
        policy: if is_forced { Policy::Rescue { repaired_bytes: None } } else { Policy::Ordinary },
        sessions,
        journal: true,
        overrides,
        ..RunRequest::default()
    };
    runs::run(app, &home, &request).map(drop)
}

pub fn never_clean(app: &App, id: String, never: bool) -> AppResult<()> {
    app.engine()?.set_never_clean(&[&id], never)?;
    app.update(State::reload_view);
    Ok(())
}

pub fn backups(app: &App, id: String) -> AppResult<Vec<BackupRow>> {
    let row = |backup: Backup| BackupRow {
        holds_more: backup.holds_more().map(|reason| explain(&reason, app.language()).what),
        backup,
    };
    Ok(app.engine()?.backups(&[id])?.into_iter().map(row).collect())
}

pub fn reveal(app: &App, id: String) -> AppResult<()> {
    reveal_file(&app.engine()?.session(&id)?.log)
}

/// Shows the file in the system's file manager.
pub fn reveal_file(file: &Path) -> AppResult<()> {
    opener::reveal(file).map_err(|_| file.display()).map_err(because(OwnError::Reveal))
}
