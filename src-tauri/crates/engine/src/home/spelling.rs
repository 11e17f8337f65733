//! Spells a path as Node does. On Windows DSH's lease depends on the spelling, so links, `subst`
//! drives and short names stay as they were written.

use std::ffi::OsStr;
use std::path::{self, Component, Path, PathBuf};

/// Makes `path` absolute and folds `.` and `..`, without asking the disk.
pub(crate) fn resolve(path: &Path) -> PathBuf {
    let mut folded = PathBuf::new();
    for component in path::absolute(path).as_deref().unwrap_or(path).components() {
        if component == Component::ParentDir {
            folded.pop();
        } else {
            folded.push(component);
        }
    }
    folded
}

/// Expands a leading `~`. `None` if that needs a user's folder and there is none.
pub(crate) fn expand_tilde(path: &Path, user_folder: Option<&Path>) -> Option<PathBuf> {
    let text = path.to_str().unwrap_or_default();
    match text.strip_prefix('~') {
        Some(rest) if rest.is_empty() || rest.starts_with(['/', '\\']) => {
            Some(user_folder?.join(rest.trim_start_matches(['/', '\\'])))
        }
        _ => Some(path.into()),
    }
}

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

/// Whether two spellings name one file or folder.
pub fn same_place(one: &Path, other: &Path) -> bool {
    one == other || one.canonicalize().is_ok_and(|one| other.canonicalize().is_ok_and(|o| o == one))
}

/// Keeps the first spelling of each place.
pub(crate) fn distinct(paths: impl IntoIterator<Item = PathBuf>) -> Vec<PathBuf> {
    let mut kept: Vec<PathBuf> = Vec::new();
    for path in paths {
        if !kept.iter().any(|earlier| same_place(earlier, &path)) {
            kept.push(path);
        }
    }
    kept
}
