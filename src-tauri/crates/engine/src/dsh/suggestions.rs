//! Finds the homes that a user may want to add.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use walkdir::WalkDir;

use super::environment::{Environment, selected_home};
use super::home::{Home, holds_sessions};
use super::hosts::{Hosts, is_named_after_dsh};
use crate::support::paths::{distinct, resolve, same_place};

/// The homes that exist among the default ones, those of running hosts and those of wrappers.
pub fn suggestions(hosts: &Hosts, environment: &Environment) -> Vec<PathBuf> {
    let user_folder = environment.user_folder.as_deref();
    let usual = [
        environment.selected_home(),
        selected_home(None, user_folder),
        user_folder.map(|folder| folder.join(".dsh-community")),
    ];
    let running = hosts.iter().map(|host| host.home.clone());
    let named = usual.into_iter().chain(running).flatten().map(|path| resolve(&path));
    distinct(named.filter(|path| path.is_dir()).chain(wrapper_homes(environment)))
}

/// Those of `candidates` with a newer session than any of the `managed` homes. A wrapper may have
/// copied `~/.dsh` and moved on. This looks at every log's date.
pub fn used_later(managed: &[PathBuf], mut candidates: Vec<PathBuf>) -> Vec<PathBuf> {
    candidates.retain(|candidate| !managed.iter().any(|home| same_place(home, candidate)));
    if !candidates.is_empty() {
        let newest = managed.iter().filter_map(|home| last_use(home)).max();
        candidates.retain(|candidate| last_use(candidate) > newest);
    }
    candidates
}

/// A wrapper's home is a folder named after DSH, or lies directly in one, as `dsh-desktop/harness`
/// does. In the user's folder only hidden ones count, since a visible one is likely a manual copy.
fn wrapper_homes(environment: &Environment) -> Vec<PathBuf> {
    let name = |path: &Path| path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let in_user_folder = environment.user_folder.iter().flat_map(|folder| children(folder));
    let in_application_folders = environment.application_folders.iter().flat_map(|it| children(it));
    in_user_folder
        .filter(|path| name(path).starts_with('.'))
        .chain(in_application_folders)
        .filter(|path| is_named_after_dsh(&name(path)))
        .flat_map(|path| if holds_sessions(&path) { vec![path] } else { children(&path) })
        .filter(|path| holds_sessions(path))
        .collect()
}

fn children(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut paths: Vec<PathBuf> = entries.map(|entry| entry.path()).collect();
    paths.sort();
    paths
}

/// When a log in the home was last written. `None` if it has none.
fn last_use(root: &Path) -> Option<SystemTime> {
    let home = Home::at(root).ok()?;
    let is_log = |name: &str| name.ends_with(".jsonl") || name.ends_with(".jsonl.zstd");
    (home.session_roots().iter())
        .flat_map(|root| WalkDir::new(root).min_depth(3).max_depth(3).into_iter().flatten())
        .filter(|entry| is_log(&entry.file_name().to_string_lossy()))
        .filter_map(|entry| entry.metadata().ok()?.modified().ok())
        .max()
}
