//! All that the window can ask for. It names sessions by id, and never a file to act on.

#[cfg(test)]
mod bindings;
mod control;
mod diagnostics;
mod export;
mod guards;
mod history;
mod homes;
mod plans;
mod sessions;
mod settings;
mod space;

use dsh_vacuum_engine::dsh::tool_row::ToolRow;
use dsh_vacuum_engine::export::{ExportSource, Overview};
use dsh_vacuum_engine::replace::guards::Overrides;
use dsh_vacuum_engine::storage::host_finder::Dismissal;
use dsh_vacuum_engine::support::text::{Explanation, Language};
use serde::Deserialize;
use tauri::ipc::Response;
use ts_rs::TS;

use crate::app::App;
use crate::error::{AppResult, OwnError, because};
use crate::window::rows::Row;

/// One list gives the request's type, its dispatch, and the reply types for TypeScript.
macro_rules! commands {
    ($($module:ident::$name:ident($($argument:ident: $kind:ty),*) -> $reply:ty;)*) => {
        /// A command with its arguments.
        #[derive(Deserialize, TS)]
        #[serde(tag = "command", rename_all_fields = "camelCase")]
        #[expect(non_camel_case_types)]
        pub enum Request {
            $($name { $($argument: $kind),* }),*
        }

        #[cfg(test)]
        #[derive(TS)]
        #[expect(dead_code)]
        struct Replies {
            $($name: $reply),*
        }

        fn answer(app: &'static App, request: Request) -> AppResult<String> {
            let json = match request {
                $(Request::$name { $($argument),* } => {
                    serde_json::to_string::<$reply>(&$module::$name(app, $($argument),*)?)
                })*
            };
            json.map_err(because(OwnError::Internal))
        }
    };
}

commands! {
    control::list_drawn() -> ();
    control::refresh() -> ();
    control::cancel() -> ();
    control::not_now() -> ();

    sessions::clean(ids: Option<Vec<String>>, overrides: Overrides) -> ();
    sessions::never_clean(id: String, never: bool) -> ();
    sessions::backups(id: String) -> Vec<sessions::BackupRow>;
    sessions::reveal(id: String) -> ();

    export::conversation(id: String) -> Overview;
    export::export(source: ExportSource, title: String, reasoning: bool) -> Option<export::ExportedFile>;

    history::earlier_runs() -> Vec<history::EarlierRun>;
    history::earlier_rows(started_at: String) -> Vec<Row>;

    guards::not_dsh(pid: u32) -> ();
    guards::dismissals() -> Vec<Dismissal>;
    guards::take_back_not_dsh(id: String) -> ();
    guards::forget_unseen_writer() -> ();
    guards::allow_slim() -> ();

    space::measure() -> space::Measured;

    plans::plan(tasks: Vec<plans::Task>, overrides: Overrides) -> plans::Confirmation;
    plans::execute(number: u32) -> plans::PlanResult;
    plans::discard_plans() -> ();
    plans::put_back(names: Vec<String>, overrides: Overrides) -> plans::PlanResult;
    plans::undo() -> plans::PlanResult;

    settings::change_settings(changes: settings::Changes, dry_run: bool) -> Option<settings::SettingRefusal>;
    settings::reveal_settings() -> ();
    settings::tool_row() -> ToolRow;
    settings::set_language(language: Option<Language>) -> ();
    settings::set_notifications(on: bool) -> ();
    settings::set_paused(paused: bool) -> ();
    settings::start_at_login(set: Option<bool>) -> bool;
    diagnostics::diagnostics() -> String;
    diagnostics::open_project_page() -> ();

    homes::suggested_homes() -> Vec<String>;
    homes::add_home(suggested: Option<String>) -> ();
    homes::remove_home(home: String) -> ();
    homes::show_home(home: String) -> ();
}

/// Runs on a thread of its own, so that the window never freezes.
#[tauri::command]
pub async fn request(
    app: tauri::State<'_, &'static App>,
    request: Request,
) -> Result<Response, Explanation> {
    let app = *app;
    let answered = tauri::async_runtime::spawn_blocking(move || answer(app, request)).await;
    let json = answered.map_err(because(OwnError::Internal)).flatten();
    json.map(Response::new).map_err(|error| error.explain(app.language()))
}
