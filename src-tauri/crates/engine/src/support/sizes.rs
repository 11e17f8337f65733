//! Adds up file lengths. No link is followed, no content is read, and hard links count once.

use std::collections::HashSet;
use std::fs::Metadata;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use file_id::FileId;
use walkdir::WalkDir;

const LARGE_FILE_BYTES: u64 = 10_000_000;

/// Remembers what it has counted, so that no byte is counted twice.
#[derive(Default)]
pub(crate) struct SizeCounter {
    measured: HashSet<PathBuf>,
    linked: HashSet<FileId>,
    pub unreadable: Vec<String>,
    /// The files counted so far that are large enough to name, with their sizes.
    pub large_files: Vec<(PathBuf, u64)>,
}

impl SizeCounter {
    /// The bytes at or under `path` that no earlier call has counted.
    pub fn of(&mut self, path: &Path) -> u64 {
        let mut bytes = 0;
        let walk = WalkDir::new(path).follow_root_links(false).into_iter();
        for entry in walk.filter_entry(|entry| !self.measured.contains(entry.path())) {
            match entry.and_then(|entry| Ok((entry.metadata()?, entry))) {
                Ok((metadata, _)) if metadata.is_dir() => {}
                Ok((metadata, entry)) => {
                    if shared_id(entry.path(), &metadata).is_none_or(|id| self.linked.insert(id)) {
                        bytes += metadata.len();
                        if metadata.len() >= LARGE_FILE_BYTES {
                            self.large_files.push((entry.into_path(), metadata.len()));
                        }
                    }
                }
                Err(error)
                    if error.io_error().is_some_and(|it| it.kind() == ErrorKind::NotFound) => {}
                Err(error) => {
                    self.unreadable.push(error.path().unwrap_or(path).display().to_string())
                }
            }
        }
        self.skip(path.into());
        bytes
    }

    pub fn skip(&mut self, path: PathBuf) {
        self.measured.insert(path);
    }
}

/// The identity of a file that may have other names.
#[cfg(unix)]
fn shared_id(_: &Path, metadata: &Metadata) -> Option<FileId> {
    use std::os::unix::fs::MetadataExt;
    (metadata.nlink() > 1).then(|| FileId::new_inode(metadata.dev(), metadata.ino()))
}

/// Windows must be asked file by file, which is not worth it for the many small ones of a profile.
#[cfg(windows)]
fn shared_id(path: &Path, metadata: &Metadata) -> Option<FileId> {
    const SMALLEST: u64 = 64 << 10;
    (metadata.is_file() && metadata.len() >= SMALLEST).then(|| file_id::get_file_id(path).ok())?
}
