//! All that the window can ask for. It names sessions by id, and never a file to act on.

#[cfg(test)]
mod bindings;
mod freeing;
mod history;
mod homes;
mod recovery;
mod sessions;
mod settings;
pub mod status;

use dsh_vacuum_engine::backups::{Backup, Selection};
use dsh_vacuum_engine::guard::Overrides;
use dsh_vacuum_engine::patches::ToolRow;
use dsh_vacuum_engine::settings::Settings;
use dsh_vacuum_engine::text::{Explanation, Language};
use serde::Deserialize;
use tauri::ipc::Response;
use ts_rs::TS;

use crate::app::App;
use crate::news::News;
use crate::problem::{Problem, Trouble, because};

/// One list gives the request's type, its dispatch, and the reply types for TypeScript.
macro_rules! commands {
    ($($module:ident::$name:ident($($argument:ident: $kind:ty),*) -> $reply:ty;)*) => {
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

        fn answer(app: &'static App, request: Request) -> Result<String, Problem> {
            let json = match request {
                $(Request::$name { $($argument),* } => {
                    serde_json::to_string::<$reply>(&$module::$name(app, $($argument),*)?)
                })*
            };
            json.map_err(because(Trouble::Internal))
        }
    };
}

commands! {
    status::news() -> News;
    status::cancel() -> ();
    status::not_now() -> ();

    sessions::list() -> sessions::Listing;
    sessions::preview() -> ();
    sessions::clean(ids: Vec<String>, overrides: Overrides) -> ();
    sessions::rescue(id: String, overrides: Overrides) -> ();
    sessions::never_clean(id: String, never: bool) -> ();
    sessions::allow_slim() -> ();
    sessions::reveal(id: String) -> ();

    history::earlier_runs() -> Vec<history::EarlierRun>;
    history::earlier_outcomes(started_at: String) -> Vec<crate::news::Outcome>;

    recovery::check(ids: Vec<String>) -> Vec<recovery::Diagnosis>;
    recovery::repair(finding: String, overrides: Overrides) -> Explanation;
    recovery::backups(id: String) -> Vec<Backup>;
    recovery::plan_restore(id: String, name: String) -> recovery::RestorePlan;
    recovery::restore(id: String, name: String, accept_loss: bool, overrides: Overrides) -> ();

    freeing::measure() -> freeing::Measured;
    freeing::sweep() -> freeing::Batch;
    freeing::shrink_backups(selection: Selection) -> freeing::Batch;
    freeing::delete_backups(selection: Selection, dry_run: bool) -> freeing::Batch;
    freeing::reclaim(dry_run: bool, overrides: Overrides) -> freeing::Batch;
    freeing::set_aside(ids: Vec<String>, overrides: Overrides) -> freeing::Batch;
    freeing::set_aside_cache(overrides: Overrides) -> freeing::Batch;
    freeing::put_back(names: Vec<String>, overrides: Overrides) -> bool;
    freeing::delete_aside(names: Vec<String>) -> freeing::Batch;

    settings::change_settings(changes: settings::Changes, dry_run: bool) -> Settings;
    settings::reveal_settings() -> ();
    settings::tool_row() -> ToolRow;
    settings::set_language(language: Option<Language>) -> ();
    settings::set_notifications(on: bool) -> ();
    settings::set_paused(paused: bool) -> ();
    settings::start_at_login(set: Option<bool>) -> bool;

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
    let json = answered.map_err(because(Trouble::Internal)).flatten();
    json.map(Response::new).map_err(|problem| problem.explain(app.language()))
}
