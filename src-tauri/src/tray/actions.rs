//! What each entry of the tray's menu does.

use dsh_vacuum_engine::clean::RunRequest;
use dsh_vacuum_engine::outcome::Trigger;
use tauri_plugin_dialog::{DialogExt, MessageDialogButtons};

use crate::app::App;
use crate::error::{AppResult, OwnError};
use crate::notifications::{answer, messages};
use crate::scheduler::batch_run::{self, HomeRun};
use crate::state::WindowEvent;
use crate::text::{NAME, say};
use crate::window;
use crate::work::{homes, jobs};

/// Does what the entry with this id says. An error is answered with a notification.
pub fn perform(app: &'static App, entry: &str) {
    if let Err(error) = try_perform(app, entry) {
        let language = app.language();
        answer(app, messages::of_problem(error.explain(language), language));
    }
}

fn try_perform(app: &'static App, entry: &str) -> AppResult<()> {
    match entry {
        "clean" => run(app, false)?,
        "dry-run" => run(app, true)?,
        "free" => window::open_with(app, Some(WindowEvent::OfferFreeing)),
        "open" => window::open(app),
        "pause" => app.set_preferences(|preferences| preferences.paused = !preferences.paused)?,
        "quit" => jobs::quit(app),
        _ => {}
    }
    Ok(())
}

fn run(app: &'static App, dry_run: bool) -> AppResult<()> {
    homes::refresh(app);
    let homes = app.read(|state| state.homes.all.clone());
    if homes.is_empty() {
        return Err(OwnError::NoHome.into());
    }
    let settings_forbid = homes.iter().any(|home| home.problem.is_none() && !home.allows_cleaning);
    if dry_run || !settings_forbid || confirm(app) {
        let request =
            RunRequest { trigger: Trigger::Tray, dry_run, journal: true, ..RunRequest::default() };
        let batch = homes.into_iter().map(|home| HomeRun { home, request: request.clone() });
        batch_run::run(app, &batch.collect::<Vec<_>>());
    }
    Ok(())
}

fn confirm(app: &App) -> bool {
    let text = |key| say(key, app.language());
    let buttons = MessageDialogButtons::OkCancelCustom(text("tray.ask.yes"), text("tray.ask.no"));
    let dialog = app.handle.dialog().message(text("tray.ask.question"));
    dialog.title(NAME).buttons(buttons).blocking_show()
}
