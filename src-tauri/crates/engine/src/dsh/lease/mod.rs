//! DSH's write lease on a session, which hosts from 0.1.5 hold while it is open.
//!
//! A host that finds the lease taken fails to open the session and does not retry, so hold it for
//! an instant and never wait for it.

#[cfg(unix)]
mod flock;
#[cfg(windows)]
mod semaphore;

use std::path::Path;

#[cfg(unix)]
use self::flock as system;
#[cfg(windows)]
use self::semaphore as system;
use crate::dsh::environment::Environment;
use crate::dsh::home::Home;
use crate::dsh::hosts::{Blocker, Hosts};
use crate::support::disk::DiskError;

pub(crate) const LOCK_FILE: &str = "session.lock";

/// Released when dropped.
#[derive(Debug)]
pub struct Lease {
    _held: system::Held,
}

/// Why the lease could not be taken.
#[derive(Debug, thiserror::Error)]
pub enum LeaseError {
    #[error("the session is open")]
    Busy,
    /// Windows only: this process could hold the lease under a name that we cannot take.
    #[error("{} may have the session open", .0.process)]
    UnknownSpelling(Blocker),
    #[error(transparent)]
    Io(#[from] DiskError),
}

impl Lease {
    /// On Windows, `hosts` and `environment` tell under which spellings of the folder to take it.
    pub fn try_take(
        home: &Home,
        session_folder: &Path,
        hosts: &Hosts,
        environment: &Environment,
    ) -> Result<Self, LeaseError> {
        Ok(Self { _held: system::take(home, session_folder, hosts, environment)? })
    }
}
