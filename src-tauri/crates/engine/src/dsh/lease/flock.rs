//! On POSIX the lease is a `flock` on the session's lock file.

use std::fs::{self, File, OpenOptions, TryLockError};
use std::io;
use std::os::unix::fs::{MetadataExt, OpenOptionsExt, fchown};
use std::path::Path;

use rustix::fs::OFlags;

use super::{LOCK_FILE, LeaseError};
use crate::dsh::environment::Environment;
use crate::dsh::home::Home;
use crate::dsh::hosts::Hosts;
use crate::support::disk::DiskError;

const ATTEMPTS: usize = 3;

/// The locked file.
#[derive(Debug)]
pub(super) struct Held(File);

impl Drop for Held {
    fn drop(&mut self) {
        // Closing is not enough while a child that another thread has forked shares the file.
        let _ = self.0.unlock();
    }
}

pub(super) fn take(
    _: &Home,
    folder: &Path,
    _: &Hosts,
    _: &Environment,
) -> Result<Held, LeaseError> {
    let path = folder.join(LOCK_FILE);
    let failed = |source| DiskError { path: path.clone(), source };
    for _ in 0..ATTEMPTS {
        let file = open(&path, folder).map_err(failed)?;
        match file.try_lock() {
            Ok(()) => {}
            Err(TryLockError::WouldBlock) => break,
            Err(TryLockError::Error(error)) => return Err(failed(error).into()),
        }
        // A lock on a file that has been replaced meanwhile excludes nobody.
        let locked = file.metadata().map_err(failed)?;
        if fs::metadata(&path)
            .is_ok_and(|now| (now.dev(), now.ino()) == (locked.dev(), locked.ino()))
        {
            return Ok(Held(file));
        }
    }
    Err(LeaseError::Busy)
}

fn open(path: &Path, folder: &Path) -> io::Result<File> {
    let mut options = OpenOptions::new();
    options.write(true).custom_flags((OFlags::NOFOLLOW | OFlags::NONBLOCK).bits() as i32);
    let file = match options.clone().create_new(true).open(path) {
        Err(error) if error.kind() == io::ErrorKind::AlreadyExists => return options.open(path),
        created => created?,
    };
    // Under sudo the new file would be root's, and DSH could never open the session again.
    if rustix::process::geteuid().is_root() {
        let owner = fs::metadata(folder)?;
        fchown(&file, Some(owner.uid()), Some(owner.gid()))?;
    }
    Ok(file)
}
