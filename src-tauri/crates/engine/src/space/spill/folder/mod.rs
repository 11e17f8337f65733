//! An open folder. We work through its handle, so nothing changes if someone replaces the folder,
//! or one above it, with a link.

#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

use std::ffi::OsStr;
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use cap_primitives::ambient_authority;
use cap_primitives::fs::{self, FollowSymlinks, Metadata};

/// A folder that we hold open.
pub(super) struct Folder {
    handle: File,
    /// Its real path, with every link resolved.
    pub path: PathBuf,
}

impl Folder {
    /// Follows links, as DSH does for the temp folder and for a configured root.
    pub fn open(path: &Path) -> io::Result<Self> {
        let path = dunce::canonicalize(path)?;
        Ok(Self { handle: fs::open_ambient_dir(&path, ambient_authority())?, path })
    }

    /// `None` if the entry is a link, a junction or a file.
    pub fn child(&self, name: &OsStr) -> io::Result<Option<Self>> {
        if !self.metadata(name)?.is_dir() {
            return Ok(None);
        }
        let handle = fs::open_dir_nofollow(&self.handle, name.as_ref())?;
        Ok(Some(Self { handle, path: self.path.join(name) }))
    }

    /// Describes the entry itself, not what a link points at.
    pub fn metadata(&self, name: &OsStr) -> io::Result<Metadata> {
        fs::stat(&self.handle, name.as_ref(), FollowSymlinks::No)
    }
}
