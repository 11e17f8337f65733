//! What must be true of DSH before one of its sessions is changed.

use std::path::Path;
use std::time::{Duration, Instant};

use dsh_vacuum_log::has_rows;
use parking_lot::Mutex;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::dsh::context::Context;
use crate::dsh::hosts::{Blocker, Hosts};
use crate::dsh::lease::{Lease, LeaseError};
use crate::outcome::Reason;
use crate::sessions::Session;
use crate::storage::settings::Settings;

/// Guards that a person has lifted. Nothing lifts them by default.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(default, rename_all = "camelCase")]
pub struct Overrides {
    /// The running DSH uses another home.
    pub ignore_running_dsh: bool,
    /// The plugin events of the named sessions use DSH's names for seqs.
    pub force_slim: bool,
    /// No DSH on another machine, or in WSL, uses this home now.
    pub remote_home: bool,
}

/// Permission to modify a session. It may hold DSH's lease, so drop it as soon as possible.
pub(crate) struct Permit {
    _lease: Option<Lease>,
}

/// DSH takes more than a second to start, so a younger listing misses no host with a session open.
const OLDEST_LISTING: Duration = Duration::from_millis(250);

/// Checks the guards during one job.
pub(crate) struct Guards<'a> {
    context: Context<'a>,
    overrides: Overrides,
    remote: bool,
    /// The hosts, and when to look again.
    listing: Mutex<Option<(Hosts, Instant)>>,
}

/// A time in the future counts as recent: some clock is wrong, and it may be ours.
pub(crate) fn require_idle(
    context: Context,
    session: &Session,
    settings: &Settings,
) -> Result<(), Reason> {
    let idle_at = session.modified_ms.saturating_add(settings.live_window_ms);
    match idle_at.saturating_sub(context.now_ms()) {
        wait_ms @ 1.. if settings.live_window_ms > 0 => {
            Err(Reason::RecentlyWritten { idle_in_seconds: wait_ms.div_ceil(1000) })
        }
        _ => Ok(()),
    }
}

impl<'a> Guards<'a> {
    pub fn new(context: Context<'a>, overrides: &Overrides) -> Self {
        let remote = !overrides.remote_home && context.home.is_remote();
        Self { context, overrides: *overrides, remote, listing: Mutex::new(None) }
    }

    /// What can be told without taking the lease, and so in a preview too.
    pub fn check(&self, session: &Session) -> Result<(), Reason> {
        self.require_clear(session.has_rows())
    }

    /// As [`Self::check`], for moving or deleting what lies at `path`. An old host still uses a row
    /// log that has a newer generation beside it, and takes no lease.
    pub fn check_removal(&self, session: &Session, path: &Path) -> Result<(), Reason> {
        let mut removed = session.generations().filter(|log| log.path.starts_with(path));
        self.require_clear(session.has_rows() || removed.any(|log| has_rows(log.name.version)))
    }

    /// As [`Self::acquire`], for moving or deleting what lies at `path`.
    pub fn acquire_for_removal(&self, session: &Session, path: &Path) -> Result<Permit, Reason> {
        self.check_removal(session, path)?;
        self.acquire(session)
    }

    /// For what a running host holds in memory, and would write back.
    pub fn require_dsh_stopped(&self) -> Result<(), Reason> {
        self.require_clear(true)
    }

    fn require_clear(&self, of_all_hosts: bool) -> Result<(), Reason> {
        if self.remote {
            return Err(Reason::RemoteHome);
        }
        if of_all_hosts && !self.overrides.ignore_running_dsh {
            return self.hosts().blocker().map_or(Ok(()), |blocker| Err(blocker.into()));
        }
        Ok(())
    }

    pub fn acquire(&self, session: &Session) -> Result<Permit, Reason> {
        self.check(session)?;
        // Hosts that write row logs take no lease, but a newer one does while it upgrades such a log.
        if session.has_rows() && !self.overrides.ignore_running_dsh {
            return Ok(Permit { _lease: None });
        }
        let names_matter = cfg!(windows) && !self.overrides.ignore_running_dsh;
        let hosts = if names_matter { self.hosts() } else { Hosts::default() };
        match Lease::try_take(self.context.home, &session.folder, &hosts) {
            Ok(lease) => Ok(Permit { _lease: Some(lease) }),
            Err(LeaseError::Busy) => Err(Reason::OpenInDsh),
            Err(LeaseError::UnknownSpelling(blocker)) => Err(blocker.into()),
            Err(LeaseError::Io(error)) => Err(error.into()),
        }
    }

    /// Listing processes takes milliseconds, so it is kept to a small share of the run's time.
    fn hosts(&self) -> Hosts {
        let mut listing = self.listing.lock();
        let started = Instant::now();
        listing.take_if(|(_, expiry)| *expiry <= started);
        let list = || {
            let hosts = Hosts::find(self.context.processes);
            (hosts, Instant::now() + (started.elapsed() * 30).min(OLDEST_LISTING))
        };
        listing.get_or_insert_with(list).0.clone()
    }
}

impl From<Blocker> for Reason {
    fn from(Blocker { process, pid }: Blocker) -> Self {
        Self::DshRunning { process, pid }
    }
}
