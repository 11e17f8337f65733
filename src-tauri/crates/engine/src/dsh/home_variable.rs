//! Which home the `DSH_HOME` variable selects.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use crate::support::paths::expand_tilde;

pub(crate) const HOME_VARIABLE: &str = "DSH_HOME";

/// The home that a value of `DSH_HOME` selects. It may still be relative.
pub(crate) fn selected_home(
    variable: Option<&OsStr>,
    user_folder: Option<&Path>,
) -> Option<PathBuf> {
    expand_tilde(Path::new(unless_blank(variable).unwrap_or("~/.dsh".as_ref())), user_folder)
}

pub(super) fn unless_blank(value: Option<&OsStr>) -> Option<&OsStr> {
    value.filter(|value| !value.to_string_lossy().trim().is_empty())
}
