//! Only one process at a time may change a home.

use std::fs::{File, TryLockError};

use super::settings::Settings;
use crate::dsh::context::Context;
use crate::outcome::Error;
use crate::support::disk::DiskError;

/// Permission to change a home. The system releases it if the process dies.
pub struct WriteLock {
    file: File,
}

impl Drop for WriteLock {
    fn drop(&mut self) {
        // Closing is not enough while a child that another thread has forked shares the file.
        let _ = self.file.unlock();
    }
}

/// Fails at once if another run holds the lock, or if the settings are broken.
pub(crate) fn lock_for_writing(context: Context) -> Result<WriteLock, Error> {
    Settings::load(context.home)?;
    let path = context.home.own_dir().join("run.lock");
    context.disk.create_folder(&context.home.own_dir())?;
    let file = context.disk.append(&path)?;
    match file.try_lock() {
        Ok(()) => Ok(WriteLock { file }),
        Err(TryLockError::WouldBlock) => Err(Error::Busy),
        Err(TryLockError::Error(source)) => Err(DiskError { path, source }.into()),
    }
}

/// Whether a job changes the home, or only reports what it would change.
pub(crate) enum Mode {
    Preview,
    Write(WriteLock),
}

impl Mode {
    /// Takes the write lock, unless this is a dry run.
    pub fn new(context: Context, dry_run: bool) -> Result<Self, Error> {
        Ok(if dry_run { Self::Preview } else { Self::Write(lock_for_writing(context)?) })
    }

    pub fn lock(&self) -> Option<&WriteLock> {
        match self {
            Self::Preview => None,
            Self::Write(lock) => Some(lock),
        }
    }

    pub fn is_preview(&self) -> bool {
        matches!(self, Self::Preview)
    }
}
