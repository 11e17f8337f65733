//! What each entry of the tray's menu does.

use dsh_vacuum_engine::report::Trigger;
use dsh_vacuum_engine::run::RunRequest;
use dsh_vacuum_engine::text::{Explain, Language};
use tauri_plugin_dialog::{DialogExt, MessageDialogButtons};

use crate::app::App;
use crate::care::round;
use crate::messages::{self, say};
use crate::problem::Trouble;
use crate::{NAME, homes, jobs, window};

pub fn choose(app: &'static App, entry: &str) {
    match entry {
        "clean" => run(app, false),
        "dry-run" => run(app, true),
        "open" => window::open(app),
        "pause" => {
            if let Err(problem) = app.set_preferences(|it| it.paused = !it.paused) {
                messages::of_problem(problem.explain(app.language()), app.language()).answer(app);
            }
        }
        "quit" => jobs::quit(app),
        _ => {}
    }
}

fn run(app: &'static App, dry_run: bool) {
    homes::refresh(app);
    let (homes, language) = app.read(|state| (state.homes.clone(), state.language()));
    if homes.is_empty() {
        return messages::of_problem(Trouble::NoHome.explain(language), language).answer(app);
    }
    let is_restrained = homes.iter().any(|home| home.problem.is_none() && !home.allows_cleaning());
    if dry_run || !is_restrained || confirm(app, language) {
        let trigger = Trigger::Tray;
        let request = RunRequest { trigger, dry_run, journal: true, ..RunRequest::default() };
        round::run(app, &homes.into_iter().map(|it| (it, request.clone())).collect::<Vec<_>>());
    }
}

fn confirm(app: &App, language: Language) -> bool {
    let [question, yes, no] =
        ["question", "yes", "no"].map(|part| say(&format!("tray.ask.{part}"), language));
    let dialog = app.handle.dialog().message(question).title(NAME);
    dialog.buttons(MessageDialogButtons::OkCancelCustom(yes, no)).blocking_show()
}
