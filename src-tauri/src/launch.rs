//! What starting the program does, the first time and while it already runs.

use std::path::{Path, PathBuf};

use clap::Parser;
use tauri::AppHandle;

use crate::app::{App, Platform};
use crate::state::untold::UntoldNews;
use crate::work::{homes, jobs, preview};
use crate::{scheduler, tray, window};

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
    pub fn start(self, handle: &AppHandle, platform: Platform) {
        if self.quit {
            return handle.exit(0);
        }
        tracing::info!(version = env!("CARGO_PKG_VERSION"), tray = self.tray, "started");
        let app = App::install(handle, platform, self.home);
        if !self.resume {
            app.update(|state| {
                state.saved.schedules.clear();
                state.saved.untold = UntoldNews::default();
            });
        }
        #[cfg(target_os = "linux")]
        if self.resume {
            crate::system::memory::reap_inherited_children();
        }
        #[cfg(windows)]
        if let Err(error) =
            crate::system::notification::register_identity(&app.platform.config_folder)
        {
            tracing::warn!(%error, "notifications could not be registered");
        }
        homes::refresh(app);
        if !self.tray {
            window::open(app);
        }
        // Without a tray icon, the window is the only way to reach the app.
        if let Err(error) = tray::install(app) {
            tracing::warn!(%error, "the tray icon could not be made");
            window::open(app);
        }
        preview::start(app);
        scheduler::start(app);
    }
}

/// Handles a second launch, which `folder` was the working folder of.
pub fn again(handle: &AppHandle, arguments: Vec<String>, folder: String) {
    let Some(app) = App::of(handle) else { return };
    let Ok(launch) = Launch::try_parse_from(arguments) else { return };
    if launch.quit {
        return jobs::quit(app);
    }
    if launch.tray {
        return;
    }
    // The window comes first, so that the new countdowns are shown.
    window::open(app);
    app.update(|state| {
        if let Some(home) = launch.home {
            state.only_home = Some(Path::new(&folder).join(home));
        }
        state.saved.schedules.retain(|_, schedule| schedule.is_held_back());
        state.reload_view();
    });
    homes::refresh(app);
}
