//! Which files `logFile` may name. Appending to any other would damage it.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use crate::dsh::home::Home;
use crate::dsh::patches::PATCH_FILE;
use crate::support::text_file;

/// Files that DSH or we read once they exist, so they are refused before they do.
const RESERVED_NAMES: [&str; 11] = [
    "config.json",
    "state.json",
    "watch.json",
    "scan-cache",
    "run.lock",
    "state.lock",
    PATCH_FILE,
    "package.json",
    "settings.yaml",
    ".credentials.yaml",
    ".env",
];
const SAMPLE_BYTES: u64 = 16 << 10;

pub(super) fn can_be_journal(home: &Home, path: &Path) -> bool {
    let lowercase = |path: &Path| PathBuf::from(path.to_string_lossy().to_lowercase());
    let folded = lowercase(path);
    // A stray `.jsonl` file among the sessions stops DSH from listing any of them.
    let aside = home.own_dir().join("aside");
    let mut closed_folders =
        home.session_roots().iter().chain(home.storage_roots()).chain([&aside]);
    !closed_folders.any(|folder| folded.starts_with(lowercase(folder)))
        && !RESERVED_NAMES.iter().any(|name| folded.ends_with(name))
        && !path.is_dir()
        && !holds_something_else(path)
}

/// Whether the file starts with text that is no journal, ours or the plugin's.
fn holds_something_else(path: &Path) -> bool {
    let mut sample = Vec::new();
    let read = |file: File| file.take(SAMPLE_BYTES).read_to_end(&mut sample);
    // A file that cannot be read is reported when a run fails to write to it.
    if !path.is_file() || File::open(path).and_then(read).is_err() {
        return false;
    }
    let text = text_file::decode(&sample);
    let is_journal_line = |line: &str| {
        line.starts_with('{') && line.contains(r#""t":"#) && line.contains(r#""mark":"#)
    };
    let is_blank = text.chars().all(|it| it.is_whitespace() || it == '\0');
    !is_blank && !text.lines().any(is_journal_line)
}
