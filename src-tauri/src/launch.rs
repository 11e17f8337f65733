//! What starting the program does, the first time and while it already runs.

use std::path::{Path, PathBuf};

use clap::Parser;
use tauri::AppHandle;

use crate::app::{App, Places};
use crate::{care, homes, jobs, tray, window};

/// Keeps DeepSeek Harness's session logs small, from a window and the tray.
#[derive(Parser)]
#[command(version)]
pub struct Launch {
    /// Start in the tray, with no window
    #[arg(long)]
    tray: bool,
    /// Look after this DSH home alone
    #[arg(long, value_name = "DIR")]
    pub home: Option<PathBuf>,
    /// Try the app on throwaway sample sessions
    #[arg(long, conflicts_with_all = ["home", "tray", "quit"])]
    pub demo: bool,
    /// Ask the running app to stop its work and exit
    #[arg(long)]
    quit: bool,
    /// Keep to the schedule of the process that this one replaces
    #[arg(long, hide = true)]
    resume: bool,
}

impl Launch {
    pub fn start(self, handle: &AppHandle, places: Places) -> tauri::Result<()> {
        if self.quit {
            handle.exit(0);
            return Ok(());
        }
        let app = App::install(handle, places, self.home);
        if !self.resume {
            app.update(|state| state.memory.schedules.clear());
        }
        #[cfg(target_os = "linux")]
        if self.resume {
            crate::system::memory::reap_inherited_children();
        }
        #[cfg(windows)]
        if let Err(error) = crate::system::notification::register_identity(&app.places.config) {
            eprintln!("{}: {error}", crate::NAME);
        }
        homes::refresh(app);
        if !self.tray {
            window::open(app);
        }
        care::start(app);
        // With no session bus there is no tray, and the window alone has to do.
        tray::install(app).or_else(|error| if self.tray { Err(error) } else { Ok(()) })
    }
}

pub fn again(handle: &AppHandle, arguments: Vec<String>, folder: String) {
    let (Some(app), Ok(launch)) = (App::of(handle), Launch::try_parse_from(arguments)) else {
        return;
    };
    if launch.quit {
        jobs::quit(app);
    } else if !launch.tray {
        app.update(|state| {
            state.only_home = launch.home.map(|home| Path::new(&folder).join(home));
            state.memory.schedules.clear();
        });
        homes::refresh(app);
        window::open(app);
    }
}
