//! Reading a conversation: its outline for the details, and all of it into a Markdown file.

use std::path::PathBuf;
use std::sync::Arc;

use dsh_vacuum_engine::Progress;
use dsh_vacuum_engine::export::{ExportRequest, ExportSource, Overview};
use parking_lot::Mutex;
use serde::Serialize;
use tauri::Manager;
use tauri_plugin_dialog::DialogExt;
use ts_rs::TS;

use crate::app::App;
use crate::error::AppResult;
use crate::state::Activity;
use crate::text::say;
use crate::window;
use crate::work::jobs;

const LONGEST_FILE_NAME: usize = 60;

/// The file that an export has written.
#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct ExportedFile {
    path: String,
    turns: u64,
    /// Every part of the log could be read.
    is_complete: bool,
}

/// It reads the whole log, so the reading for the session that was shown before is cancelled.
pub fn conversation(app: &App, id: String) -> AppResult<Overview> {
    static READING: Mutex<Option<Arc<Progress>>> = Mutex::new(None);
    let progress = Arc::new(Progress::default());
    if let Some(earlier) = READING.lock().replace(progress.clone()) {
        earlier.cancel();
    }
    Ok(app.engine()?.overview(&ExportSource::Session { id }, &progress)?)
}

/// Asks where to save. `None` if the person cancels that.
pub fn export(
    app: &App,
    source: ExportSource,
    title: String,
    reasoning: bool,
) -> AppResult<Option<ExportedFile>> {
    let engine = app.engine()?;
    let Some(path) = ask_where(app, &title) else { return Ok(None) };
    let request = ExportRequest { source, reasoning, language: app.language() };
    let export = |progress: &Progress| Ok(engine.export_to_file(&request, &path, progress)?);
    let exported = jobs::run(app, Activity::Export, export)?;
    Ok(Some(ExportedFile {
        path: path.display().to_string(),
        turns: exported.turns,
        is_complete: exported.gaps == 0,
    }))
}

fn ask_where(app: &App, title: &str) -> Option<PathBuf> {
    let folders = app.handle.path();
    let folder = folders.document_dir().or_else(|_| folders.home_dir()).unwrap_or_default();
    let picker = (app.handle.dialog().file())
        .set_parent(&app.handle.get_webview_window(window::LABEL)?)
        .set_title(say("pick-export", app.language()))
        .set_directory(folder)
        .set_file_name(file_name(title))
        .add_filter("Markdown", &["md"]);
    picker.blocking_save_file()?.into_path().ok()
}

/// A name that every system accepts.
fn file_name(title: &str) -> String {
    let words = title.split(|c: char| !c.is_alphanumeric() && c != '-').filter(|it| !it.is_empty());
    let name = words.collect::<Vec<_>>().join(" ");
    let name = if name.is_empty() { "DSH" } else { &name };
    format!("{}.md", format!("{name:.LONGEST_FILE_NAME$}").trim_end())
}

#[test]
fn a_title_becomes_a_plain_file_name() {
    assert_eq!(file_name("../a/b: \"修复\"?"), "a b 修复.md");
    assert_eq!(file_name("?"), "DSH.md");
}
