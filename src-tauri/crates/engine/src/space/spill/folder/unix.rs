//! Listing, deleting and trusting a folder on POSIX.

use std::ffi::{OsStr, OsString};
use std::io;
use std::os::unix::fs::MetadataExt;

use cap_primitives::fs;
use rustix::fs::DirEntryExt;

use super::Folder;

const OTHERS_WRITE: u32 = 0o022;
const STICKY: u32 = 0o1000;

impl Folder {
    /// In the order of their inodes, in which a large folder is emptied faster.
    pub fn names(&self) -> io::Result<Vec<OsString>> {
        let entries = fs::read_base_dir(&self.handle)?;
        let named = entries.map(|entry| entry.map(|entry| (entry.ino(), entry.file_name())));
        let mut named = named.collect::<io::Result<Vec<_>>>()?;
        named.sort_unstable_by_key(|(inode, _)| *inode);
        Ok(named.into_iter().map(|(_, name)| name).collect())
    }

    pub fn remove_file(&self, name: &OsStr) -> io::Result<()> {
        fs::remove_file(&self.handle, name.as_ref())
    }

    pub fn remove_empty_folder(&self, name: &OsStr) -> io::Result<()> {
        fs::remove_dir(&self.handle, name.as_ref())
    }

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

fn is_ours(metadata: &impl MetadataExt) -> bool {
    metadata.uid() == rustix::process::geteuid().as_raw()
}
