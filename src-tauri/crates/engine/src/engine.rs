//! One home, and the parts of the outside world that the engine is handed.

use std::fs::{File, TryLockError};
use std::sync::Arc;
use std::time::{SystemTime, UNIX_EPOCH};

use crate::Error;
use crate::disk::{Disk, DiskError};
use crate::home::Home;
use crate::hosts::{ProcessSource, SystemProcesses};
use crate::settings::Settings;

pub type Clock = Arc<dyn Fn() -> SystemTime + Send + Sync>;

#[derive(Clone)]
pub struct Engine {
    pub home: Home,
    pub disk: Disk,
    pub clock: Clock,
    pub processes: Arc<dyn ProcessSource>,
}

/// The right to change a home. The system releases it if the process dies.
pub struct WriteLock {
    file: File,
}

impl Drop for WriteLock {
    fn drop(&mut self) {
        // Closing is not enough while a child that another thread has forked shares the file.
        let _ = self.file.unlock();
    }
}

impl Engine {
    pub fn new(home: Home) -> Self {
        let processes = Arc::new(SystemProcesses);
        Self { home, disk: Disk::default(), clock: Arc::new(SystemTime::now), processes }
    }

    /// Milliseconds since 1970.
    pub fn now_ms(&self) -> u64 {
        milliseconds((self.clock)())
    }

    /// Fails at once if another run holds the lock, or if the settings are broken.
    pub fn lock_for_writing(&self) -> Result<WriteLock, Error> {
        Settings::load(&self.home)?;
        let path = self.home.own_dir().join("run.lock");
        self.disk.create_folder(&self.home.own_dir())?;
        let file = self.disk.append(&path)?;
        match file.try_lock() {
            Ok(()) => Ok(WriteLock { file }),
            Err(TryLockError::WouldBlock) => Err(Error::Busy),
            Err(TryLockError::Error(source)) => Err(DiskError { path, source }.into()),
        }
    }
}

pub(crate) fn milliseconds(time: SystemTime) -> u64 {
    time.duration_since(UNIX_EPOCH).map_or(0, |since| since.as_millis() as u64)
}
