//! Spells a path as Node does. On Windows DSH's lease depends on the spelling, so links, `subst`
//! drives and short names stay as they were written.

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

/// Whether two spellings name one file or folder.
pub fn same_place(one: &Path, other: &Path) -> bool {
    one == other || one.canonicalize().is_ok_and(|one| other.canonicalize().is_ok_and(|o| o == one))
}

/// Keeps the first spelling of each place.
pub fn distinct(paths: impl IntoIterator<Item = PathBuf>) -> Vec<PathBuf> {
    let mut kept: Vec<PathBuf> = Vec::new();
    for path in paths {
        if !kept.iter().any(|earlier| same_place(earlier, &path)) {
            kept.push(path);
        }
    }
    kept
}
