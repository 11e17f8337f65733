//! An open folder. Working through its handle, we are not led astray by a link that takes the
//! place of the folder or of one above it.

use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use cap_primitives::ambient_authority;
use cap_primitives::fs::{self, FollowSymlinks, Metadata};

pub(super) struct Folder {
    handle: File,
    /// With no link in it.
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

    pub fn names(&self) -> io::Result<Vec<OsString>> {
        let entries = fs::read_base_dir(&self.handle)?;
        let named =
            entries.map(|entry| entry.map(|entry| (place_on_disk(&entry), entry.file_name())));
        let mut named = named.collect::<io::Result<Vec<_>>>()?;
        named.sort_unstable_by_key(|(place, _)| *place);
        Ok(named.into_iter().map(|(_, name)| name).collect())
    }

    /// Describes the entry itself, not what a link points at.
    pub fn metadata(&self, name: &OsStr) -> io::Result<Metadata> {
        fs::stat(&self.handle, name.as_ref(), FollowSymlinks::No)
    }

    pub fn remove_file(&self, name: &OsStr) -> io::Result<()> {
        fs::remove_file(&self.handle, name.as_ref())
    }

    pub fn remove_empty_folder(&self, name: &OsStr) -> io::Result<()> {
        // Windows would remove a junction as it does an empty folder.
        if !self.metadata(name)?.is_dir() {
            return Err(io::ErrorKind::NotADirectory.into());
        }
        fs::remove_dir(&self.handle, name.as_ref())
    }
}

/// A large folder is emptied faster in the order of its inodes than in that of its listing.
#[cfg(unix)]
fn place_on_disk(entry: &fs::DirEntry) -> u64 {
    rustix::fs::DirEntryExt::ino(entry)
}

#[cfg(windows)]
fn place_on_disk(_: &fs::DirEntry) -> u64 {
    0
}

#[cfg(unix)]
mod trust {
    use std::io;
    use std::os::unix::fs::MetadataExt;

    use super::Folder;

    const OTHERS_WRITE: u32 = 0o022;
    const STICKY: u32 = 0o1000;

    fn is_ours(metadata: &impl MetadataExt) -> bool {
        metadata.uid() == rustix::process::geteuid().as_raw()
    }

    impl Folder {
        pub fn is_private(&self) -> io::Result<bool> {
            let metadata = self.handle.metadata()?;
            Ok(is_ours(&metadata) && metadata.mode() & OTHERS_WRITE == 0)
        }

        /// Whether no other user can put something else in the place of a folder on the path.
        pub fn has_safe_ancestors(&self) -> io::Result<bool> {
            for (child, parent) in self.path.ancestors().zip(self.path.ancestors().skip(1)) {
                let mode = parent.symlink_metadata()?.mode();
                if mode & OTHERS_WRITE != 0
                    && (mode & STICKY == 0 || !is_ours(&child.symlink_metadata()?))
                {
                    return Ok(false);
                }
            }
            Ok(true)
        }
    }
}

/// Like DSH, we check no owner or access list on Windows, where each user has a temp folder.
#[cfg(windows)]
impl Folder {
    pub fn is_private(&self) -> io::Result<bool> {
        Ok(true)
    }

    pub fn has_safe_ancestors(&self) -> io::Result<bool> {
        Ok(true)
    }
}
