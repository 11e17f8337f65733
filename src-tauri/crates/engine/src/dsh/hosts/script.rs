//! Finds the script on a JavaScript runtime's command line, and tells what its path says.

use std::path::Path;

use super::Process;
use super::names::{file_name, is_named_after_dsh};
use crate::dsh::home::holds_sessions;

/// How the paths of the scripts that start DSH end.
const ENTRY_POINTS: [&str; 7] = [
    "/@deepseek-ai/dsh/lib/bin.js",
    "/bin/dsh",
    "/.bin/dsh",
    "/apps/cli/src/bin.ts",
    "/apps/cli/lib/bin.js",
    "/resources/harness/lib/bin.js",
    "/harness-node-entry.mjs",
];
/// The package that the official desktop app runs.
const DESKTOP_HOST: &str = "dsh-desktop-host";

const EXTENSIONS: [&str; 5] = [".js", ".mjs", ".cjs", ".ts", ".mts"];
/// Options that run code from the command line, and no script.
const EVAL_OPTIONS: [&str; 4] = ["-e", "--eval", "-p", "--print"];
/// Options whose value is a file, and so could be taken for the script.
const FILE_OPTIONS: [&str; 6] =
    ["-r", "--require", "--import", "--loader", "--experimental-loader", "--env-file"];
/// The folders that hold users' own folders.
const USER_PARENTS: [&str; 2] = ["home", "users"];

/// The argument that a runtime would run. Those after it are only the script's own.
pub(super) fn among(arguments: &[String]) -> Option<&str> {
    let mut arguments = arguments.iter().map(String::as_str);
    let mut follows_option = false;
    while let Some(argument) = arguments.next() {
        let may_be_value = std::mem::take(&mut follows_option);
        let is_path = argument.contains(['/', '\\']) || has_extension(argument);
        match argument {
            _ if EVAL_OPTIONS.contains(&argument) => return None,
            _ if FILE_OPTIONS.contains(&argument) => drop(arguments.next()),
            _ if argument.starts_with('-') => follows_option = !argument.contains('='),
            // As in `bun run` and `deno run`.
            "run" => {}
            _ if may_be_value && !is_path => {}
            _ => return Some(argument),
        }
    }
    None
}

pub(super) fn has_extension(path: &str) -> bool {
    let path = path.to_lowercase();
    EXTENSIONS.iter().any(|extension| path.ends_with(extension))
}

/// Whether `path` is a script that starts DSH.
pub(super) fn is_entry_point(path: &str) -> bool {
    let path = normalised(path);
    ENTRY_POINTS.iter().any(|ending| path.ends_with(ending)) || is_desktop_host(&path)
}

/// Whether `path` would be an entry point if the process worked in the right folder.
pub(super) fn is_end_of_entry_point(path: &str) -> bool {
    let path = normalised(path).replace("/./", "/");
    ENTRY_POINTS.iter().any(|ending| ending.ends_with(&path))
}

pub(super) fn is_desktop_host(path: &str) -> bool {
    path.split(['/', '\\']).any(|part| part.split('.').next() == Some(DESKTOP_HOST))
}

/// Whether the script or a folder above it is named after DSH. A user's folder or a DSH home does
/// not count, nor what lies above it: all kinds of scripts live in those.
pub(super) fn lies_under_dsh_name(script: &str, process: &Process) -> bool {
    let mut below = Vec::new();
    let mut path = script;
    while !is_named_after_dsh(file_name(path)) {
        below.push(path);
        match parent(path) {
            Some(parent) => path = parent,
            None => return false,
        }
    }
    !below.into_iter().chain([path]).any(|folder| is_user_folder_or_home(folder, process))
}

fn is_user_folder_or_home(folder: &str, process: &Process) -> bool {
    let parent_name = file_name(parent(folder).unwrap_or_default()).to_lowercase();
    let is_near_root = folder.split(['/', '\\']).count() == 3;
    let path = Path::new(folder);
    (is_near_root && USER_PARENTS.contains(&parent_name.as_str()))
        || process.user_folder.as_deref() == Some(path)
        || file_name(folder).eq_ignore_ascii_case(".dsh")
        || process.selected_home().as_deref() == Some(path)
        || (path.is_absolute() && holds_sessions(path))
}

fn parent(path: &str) -> Option<&str> {
    path.rsplit_once(['/', '\\']).map(|(parent, _)| parent)
}

/// In lower case with forward slashes, and one in front so that endings match whole names.
fn normalised(path: &str) -> String {
    format!("/{}", path.to_lowercase().replace('\\', "/"))
}

#[test]
fn only_a_relative_path_that_ends_like_an_entry_point_could_be_one() {
    let paths = ["bin.js", r".\lib\bin.js", ".bin/dsh", ".", "in.js", "main.js"];
    assert_eq!(paths.map(is_end_of_entry_point), [true, true, true, false, false, false]);
}
