//! Streams the app's status and the changed rows to the page, over one Tauri channel.

use std::mem;
use std::time::Duration;

use serde::Serialize;
use tauri::ipc::Channel;
use tokio::time::{sleep, timeout};
use ts_rs::TS;

use super::rows::Row;
use super::status::AppStatus;
use crate::app::App;
use crate::state::WindowEvent;

/// Changes that come closer together than this are sent as one.
const SHORTEST_GAP: Duration = Duration::from_millis(30);
const PROGRESS_EVERY: Duration = Duration::from_millis(200);

/// One message to the page.
#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Update {
    status: AppStatus,
    /// `rows` is the whole list, and not only what has changed.
    has_all_rows: bool,
    rows: Vec<Row>,
    events: Vec<WindowEvent>,
}

/// Sends updates until the window closes or its page is loaded again.
#[tauri::command]
pub fn subscribe(app: tauri::State<'_, &'static App>, channel: Channel<Update>) {
    let app = *app;
    app.update(|state| {
        let window = state.window.get_or_insert_default();
        window.page_id = Some(channel.id());
        window.view.unsent.all = true;
        window.plans.discard_unconfirmed();
    });
    tauri::async_runtime::spawn(publish(app, channel));
}

async fn publish(app: &App, channel: Channel<Update>) {
    let mut changes = app.changes();
    while let Some(update) = next_update(app, channel.id()) {
        let has_job = update.status.has_job();
        if let Err(error) = channel.send(update) {
            tracing::warn!(%error, "the window could not be updated");
        }
        sleep(SHORTEST_GAP).await;
        if has_job {
            drop(timeout(PROGRESS_EVERY, changes.changed()).await);
        } else {
            drop(changes.changed().await);
        }
    }
}

/// `None` once the page has gone.
fn next_update(app: &App, page_id: u32) -> Option<Update> {
    let mut changed = Vec::new();
    let mut update = app.update_quietly(|state| {
        let status = AppStatus::of(state)?;
        let window = state.window.as_mut().filter(|window| window.page_id == Some(page_id))?;
        let unsent = mem::take(&mut window.view.unsent);
        let entries = window.view.entries.iter();
        let entries = entries.filter(|(key, _)| unsent.all || unsent.keys.contains(*key));
        changed.extend(entries.map(|(key, entry)| (key.clone(), entry.clone())));
        let events = mem::take(&mut window.events);
        Some(Update { status, has_all_rows: unsent.all, rows: Vec::new(), events })
    })?;
    // Wording thousands of rows under the lock would hold up the workers of a run.
    let language = app.language();
    update.rows = changed.iter().map(|(key, it)| Row::of(key, it.facts(), language)).collect();
    Some(update)
}
