//! Listing, deleting and trusting a folder on Windows.
//!
//! Our handle lets nobody rename or delete the folder, so its path stays true. cap-primitives goes
//! by a path too, but the one that it derives for a network share leads nowhere.

use std::ffi::{OsStr, OsString};
use std::{fs, io};

use super::Folder;

impl Folder {
    pub fn names(&self) -> io::Result<Vec<OsString>> {
        fs::read_dir(&self.path)?.map(|entry| Ok(entry?.file_name())).collect()
    }

    pub fn remove_file(&self, name: &OsStr) -> io::Result<()> {
        fs::remove_file(self.path.join(name))
    }

    pub fn remove_empty_folder(&self, name: &OsStr) -> io::Result<()> {
        // Windows would remove a junction as it does an empty folder.
        if !self.metadata(name)?.is_dir() {
            return Err(io::ErrorKind::NotADirectory.into());
        }
        fs::remove_dir(self.path.join(name))
    }

    /// Like DSH, we check no owner or access list here, where each user has a temp folder.
    pub fn is_private(&self) -> io::Result<bool> {
        Ok(true)
    }

    pub fn has_safe_ancestors(&self) -> io::Result<bool> {
        Ok(true)
    }
}
