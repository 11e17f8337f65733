//! The tray and the window of DSH Vacuum.
//!
//! Each module imports only those before it in this order: `text`, `system`, `error`, `state`,
//! `app`, `work`, `window`, `notifications`, `scheduler`, `tray`, `commands`, `demo`, `launch`.

#![windows_subsystem = "windows"]

mod app;
mod commands;
mod demo;
mod error;
mod launch;
#[cfg(test)]
mod layers;
mod notifications;
mod scheduler;
mod state;
mod system;
mod text;
mod tray;
mod window;
mod work;

use std::env;
use std::io::{self, IsTerminal};
use std::process::ExitCode;

use clap::Parser;
use dsh_vacuum_engine::support::text::Language;
use tauri::RunEvent;

use crate::app::{App, Platform};
use crate::demo::Demo;
use crate::error::{AppError, AppResult, OwnError, because, catching_panics};
use crate::launch::Launch;
use crate::text::NAME;

rust_i18n::i18n!("locales", fallback = "en");

fn main() -> ExitCode {
    #[cfg(target_os = "linux")]
    system::memory::reduce_footprint();
    let launch = match Launch::try_parse() {
        Err(help) if !help.use_stderr() => help.exit(),
        parsed => parsed.map_err(because(OwnError::CannotStart)),
    };
    match catching_panics(|| run(launch?)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            show_startup_error(&error);
            ExitCode::FAILURE
        }
    }
}

fn run(mut launch: Launch) -> AppResult<()> {
    let mut builder = tauri::Builder::default();
    let demo =
        launch.demo.then(Demo::create).transpose().map_err(because(OwnError::CannotStart))?;
    let platform = match &demo {
        Some(demo) => {
            launch.home = Some(demo.home());
            demo.platform()
        }
        None => {
            builder = builder.plugin(tauri_plugin_single_instance::init(launch::again));
            Platform::of_user()?
        }
    };
    system::diagnostic_log::start(&platform.config_folder);
    builder
        .plugin(tauri_plugin_dialog::init())
        .invoke_handler(tauri::generate_handler![commands::request, window::publisher::subscribe])
        .setup(move |tauri| {
            launch.start(tauri.handle(), platform);
            Ok(())
        })
        .build(tauri::generate_context!())
        .inspect_err(|error| tracing::error!(%error, "Tauri could not start"))
        .map_err(because(OwnError::CannotStart))?
        .run_return(|handle, event| match (event, App::of(handle)) {
            // The last window has closed. Whether that ends the app is for `window` to say.
            (RunEvent::ExitRequested { code: None, api, .. }, _) => api.prevent_exit(),
            (RunEvent::WindowEvent { event, .. }, Some(app)) => window::on_event(app, &event),
            _ => {}
        });
    Ok(())
}

/// A program that is started from an icon has no console, so it needs a dialog.
fn show_startup_error(error: &AppError) {
    let says = error.explain(Language::of_system());
    tracing::error!(code = error.code(), "the app could not start");
    eprintln!("{NAME}: {}\n{}", says.what, says.next);
    let has_screen = !cfg!(target_os = "linux")
        || ["DISPLAY", "WAYLAND_DISPLAY"].iter().any(|name| env::var_os(name).is_some());
    if has_screen && !io::stderr().is_terminal() {
        rfd::MessageDialog::new()
            .set_level(rfd::MessageLevel::Error)
            .set_title(NAME)
            .set_description(format!("{}\n\n{}", says.what, says.next))
            .show();
    }
}
