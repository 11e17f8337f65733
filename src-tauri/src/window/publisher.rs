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
use crate::state::{State, WindowEvent};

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
    while let Some(update) = app.update_quietly(|state| next_update(state, channel.id())) {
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

fn next_update(state: &mut State, page_id: u32) -> Option<Update> {
    let status = AppStatus::of(state)?;
    let language = state.language();
    let window = state.window.as_mut().filter(|window| window.page_id == Some(page_id))?;
    let unsent = mem::take(&mut window.view.unsent);
    let entries = window.view.entries.iter();
    let rows = entries
        .filter(|(key, _)| unsent.all || unsent.keys.contains(*key))
        .map(|(key, entry)| Row::of(key, entry.facts(), language));
    Some(Update {
        status,
        has_all_rows: unsent.all,
        rows: rows.collect(),
        events: mem::take(&mut window.events),
    })
}
