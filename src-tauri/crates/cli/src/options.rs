//! Options that several commands share.

use std::path::PathBuf;
use std::{fs, io};

use dsh_vacuum_engine::replace::guards::Overrides;

/// Limits a command to some sessions.
#[derive(clap::Args)]
pub struct SessionFilter {
    /// Only this session; repeatable
    #[arg(long = "session", value_name = "ID")]
    pub sessions: Vec<String>,
}

/// The flags with which a person overrides a guard.
#[derive(clap::Args)]
pub struct GuardFlags {
    /// Go on although DSH is running; only if it uses another home
    #[arg(long, help_heading = "Guards")]
    ignore_running_dsh: bool,
    /// Go on although the home is on a network or WSL path; only if DSH is closed there
    #[arg(long, help_heading = "Guards")]
    remote_home: bool,
}

impl GuardFlags {
    pub fn overrides(&self) -> Overrides {
        Overrides {
            ignore_running_dsh: self.ignore_running_dsh,
            remote_home: self.remote_home,
            force_slim: false,
        }
    }
}

pub fn existing_folder(text: &str) -> io::Result<PathBuf> {
    fs::read_dir(text).map(|_| text.into())
}
