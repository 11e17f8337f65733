//! What the engine knows of the user's environment. A front end reads it once and hands it over.

use std::env;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

use crate::support::paths::{expand_tilde, resolve};

pub(crate) const HOME_VARIABLE: &str = "DSH_HOME";

/// The variables and standard folders of one user. The default is empty, and names no folder.
#[derive(Clone, Debug, Default)]
pub struct Environment {
    /// The value of `DSH_HOME`.
    pub dsh_home: Option<OsString>,
    pub user_folder: Option<PathBuf>,
    /// Our folder for what belongs to the user and to no home. It may not exist yet.
    pub config_folder: Option<PathBuf>,
    /// Where desktop apps keep their data, such as `%APPDATA%`.
    pub application_folders: Vec<PathBuf>,
    /// The one in which DSH puts its spill files.
    pub temp_folder: PathBuf,
}

impl Environment {
    /// That of this process. Nothing else in the engine reads a variable.
    pub fn of_process() -> Self {
        let application_folders = [dirs::config_dir(), dirs::data_local_dir()];
        Self {
            dsh_home: env::var_os(HOME_VARIABLE),
            user_folder: env::home_dir(),
            config_folder: dirs::config_dir().map(|folder| folder.join("dsh-vacuum")),
            application_folders: application_folders.into_iter().flatten().collect(),
            temp_folder: temp_folder(),
        }
    }

    /// The home that a DSH started here would use. It may be relative, and may not exist.
    pub(crate) fn selected_home(&self) -> Option<PathBuf> {
        selected_home(self.dsh_home.as_deref(), self.user_folder.as_deref())
    }

    pub(crate) fn sets_home(&self) -> bool {
        unless_blank(self.dsh_home.as_deref()).is_some()
    }
}

/// The home that a value of `DSH_HOME` selects. It may still be relative.
pub(crate) fn selected_home(
    variable: Option<&OsStr>,
    user_folder: Option<&Path>,
) -> Option<PathBuf> {
    expand_tilde(Path::new(unless_blank(variable).unwrap_or("~/.dsh".as_ref())), user_folder)
}

fn unless_blank(value: Option<&OsStr>) -> Option<&OsStr> {
    value.filter(|value| !value.to_string_lossy().trim().is_empty())
}

/// The temp folder as Node resolves it. Rust's own prefers `TMP` on Windows, and ignores it elsewhere.
fn temp_folder() -> PathBuf {
    let names: &[&str] = if cfg!(windows) { &["TEMP", "TMP"] } else { &["TMPDIR", "TMP", "TEMP"] };
    let set = names.iter().filter_map(env::var_os).find(|value| !value.is_empty());
    resolve(&set.map_or_else(system_temp_folder, PathBuf::from))
}

fn system_temp_folder() -> PathBuf {
    match env::var_os("SystemRoot").filter(|_| cfg!(windows)) {
        Some(windows) => Path::new(&windows).join("temp"),
        None => "/tmp".into(),
    }
}
