//! The tray and the window of DSH Vacuum.

#![windows_subsystem = "windows"]

mod app;
mod care;
mod commands;
mod demo;
mod homes;
mod jobs;
mod launch;
mod messages;
mod news;
mod problem;
mod runs;
mod stored;
mod summary;
mod system;
mod tray;
mod window;

use std::error::Error;
use std::process::ExitCode;

use clap::Parser;
use tauri::RunEvent;

use crate::demo::Demo;
use crate::launch::Launch;

rust_i18n::i18n!("locales", fallback = "en");

const NAME: &str = "DSH Vacuum";

fn main() -> ExitCode {
    #[cfg(target_os = "linux")]
    system::memory::economise();
    let Err(error) = run(Launch::parse()) else { return ExitCode::SUCCESS };
    eprintln!("{NAME}: {error}");
    ExitCode::FAILURE
}

fn run(mut launch: Launch) -> Result<(), Box<dyn Error>> {
    let mut builder = tauri::Builder::default();
    let demo = launch.demo.then(Demo::create).transpose()?;
    let places = match &demo {
        Some(demo) => {
            launch.home = Some(demo.home());
            demo.places()
        }
        None => {
            builder = builder.plugin(tauri_plugin_single_instance::init(launch::again));
            app::Places::of_user()?
        }
    };
    builder
        .plugin(tauri_plugin_dialog::init())
        .invoke_handler(tauri::generate_handler![commands::request, commands::status::next_status])
        .setup(move |tauri| Ok(launch.start(tauri.handle(), places)?))
        .build(tauri::generate_context!())?
        .run_return(|handle, event| match (event, app::App::of(handle)) {
            // The last window has closed. Whether that ends the app is for `window` to say.
            (RunEvent::ExitRequested { code: None, api, .. }, _) => api.prevent_exit(),
            (RunEvent::WindowEvent { event, .. }, Some(app)) => window::on_event(app, &event),
            _ => {}
        });
    Ok(())
}
