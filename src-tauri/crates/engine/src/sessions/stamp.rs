//! What shows that a file has changed, or has been replaced, without reading it.

use std::fs::Metadata;
use std::time::{SystemTime, UNIX_EPOCH};

use serde::{Deserialize, Serialize};

/// A file's size, times and identity. If the stamp is the same, the file has not changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct FileStamp {
    pub bytes: u64,
    modified_ns: u64,
    /// Device and inode. The standard library shows none on Windows.
    identity: (u64, u64),
    /// The last change of the inode, which nothing can set back. On Windows, its creation.
    changed_ns: i64,
}

impl FileStamp {
    pub fn of(metadata: &Metadata) -> Self {
        let nanoseconds = |time: std::io::Result<SystemTime>| {
            let since = time.ok().and_then(|time| time.duration_since(UNIX_EPOCH).ok());
            since.map_or(0, |since| since.as_nanos() as u64)
        };
        #[cfg(unix)]
        let (identity, changed_ns) = {
            use std::os::unix::fs::MetadataExt;
            let changed = metadata.ctime().wrapping_mul(1_000_000_000) + metadata.ctime_nsec();
            ((metadata.dev(), metadata.ino()), changed)
        };
        #[cfg(windows)]
        let (identity, changed_ns) = ((0, 0), nanoseconds(metadata.created()).cast_signed());
        Self {
            bytes: metadata.len(),
            modified_ns: nanoseconds(metadata.modified()),
            identity,
            changed_ns,
        }
    }

    /// On Windows, also true of a longer file that took the other's place.
    pub fn is_append_to(&self, earlier: &Self) -> bool {
        self.identity == earlier.identity && self.bytes > earlier.bytes
    }
}
