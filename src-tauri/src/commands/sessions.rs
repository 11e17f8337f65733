//! Listing and cleaning the sessions of the window's home. Outcomes arrive as news.

use std::path::Path;

use dsh_vacuum_engine::guard::Overrides;
use dsh_vacuum_engine::patches::Patches;
use dsh_vacuum_engine::report::Trigger;
use dsh_vacuum_engine::run::RunRequest;
use dsh_vacuum_engine::sessions::Session;
use dsh_vacuum_engine::text::{Explain, Explanation};
use serde::Serialize;
use ts_rs::TS;

use crate::app::App;
use crate::problem::{Problem, Trouble, because};
use crate::runs;

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Listing {
    sessions: Vec<Session>,
    repack_only: bool,
    old_plugin: Vec<Explanation>,
}

pub fn list(app: &App) -> Result<Listing, Problem> {
    let first = app.update_quietly(|state| state.window.as_mut()?.first_list.take());
    let engine = app.engine()?;
    let sessions = first.and_then(|first| first.join().ok()?.ok());
    let mounts = Patches::read(engine.home.root()).old_plugin();
    Ok(Listing {
        sessions: sessions.map_or_else(|| engine.sessions(), Ok)?,
        repack_only: engine.repack_only()?,
        old_plugin: mounts.iter().map(|mount| mount.explain(app.language())).collect(),
    })
}

/// Leaves no line in the journal: it happens whenever the window opens.
pub fn preview(app: &App) -> Result<(), Problem> {
    // The window asks before it cleans a remote home, so its preview may assume the answer.
    let overrides = Overrides { remote_home: true, ..Overrides::default() };
    run(app, &RunRequest { dry_run: true, ..request(Vec::new(), overrides) })
}

pub fn clean(app: &App, sessions: Vec<String>, overrides: Overrides) -> Result<(), Problem> {
    run(app, &RunRequest { journal: true, ..request(sessions, overrides) })
}

pub fn rescue(app: &App, id: String, overrides: Overrides) -> Result<(), Problem> {
    run(app, &RunRequest::rescue(&id, &overrides))
}

fn request(sessions: Vec<String>, overrides: Overrides) -> RunRequest {
    RunRequest { trigger: Trigger::Window, sessions, overrides, ..RunRequest::default() }
}

fn run(app: &App, request: &RunRequest) -> Result<(), Problem> {
    let home = app.read(|state| state.home().cloned()).ok_or(Trouble::NoHome)?;
    runs::run(app, &home, request).map(drop)
}

pub fn never_clean(app: &App, id: String, never: bool) -> Result<(), Problem> {
    Ok(app.engine()?.set_never_clean(&[&id], never)?)
}

pub fn allow_slim(app: &App) -> Result<(), Problem> {
    Ok(app.engine()?.allow_slim()?)
}

pub fn reveal(app: &App, id: String) -> Result<(), Problem> {
    reveal_file(&app.engine()?.session(&id)?.log)
}

pub fn reveal_file(file: &Path) -> Result<(), Problem> {
    opener::reveal(file).map_err(|_| file.display()).map_err(because(Trouble::Reveal))
}
