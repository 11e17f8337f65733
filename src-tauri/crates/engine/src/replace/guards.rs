//! What must be true of DSH before one of its sessions is changed.

use std::path::Path;
use std::time::{Duration, Instant};

use dsh_vacuum_log::has_rows;
use parking_lot::Mutex;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::dsh::context::Context;
use crate::dsh::hosts::Hosts;
use crate::dsh::lease::{Lease, LeaseError};
use crate::outcome::Reason;
use crate::sessions::Session;
use crate::storage::host_finder::HostFinder;
use crate::storage::settings::Settings;
use crate::storage::state::UnseenWriter;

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
    unseen_writer: Option<UnseenWriter>,
    listing: Mutex<Option<Listing>>,
}

/// The hosts as they were last listed.
struct Listing {
    hosts: Hosts,
    expires: Instant,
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
        Self {
            context,
            overrides: *overrides,
            remote,
            unseen_writer: None,
            listing: Mutex::new(None),
        }
    }

    /// Treats the evidence of an unseen writer like a running host.
    pub fn with_unseen_writer(self, unseen_writer: Option<UnseenWriter>) -> Self {
        Self { unseen_writer, ..self }
    }

    /// Checks all but the lease, so a preview can call it too.
    pub fn check(&self, session: &Session) -> Result<(), Reason> {
        if session.has_rows() { self.require_dsh_stopped() } else { self.require_local() }
    }

    /// As [`Self::check`], for moving or deleting what lies at `path`. An old host still uses a row
    /// log that has a newer generation beside it, and takes no lease.
    pub fn check_removal(&self, session: &Session, path: &Path) -> Result<(), Reason> {
        let mut removed = session.generations().filter(|log| log.path.starts_with(path));
        if removed.any(|log| has_rows(log.name.version)) {
            self.require_dsh_stopped()
        } else {
            self.check(session)
        }
    }

    /// As [`Self::acquire`], for moving or deleting what lies at `path`.
    pub fn acquire_for_removal(&self, session: &Session, path: &Path) -> Result<Permit, Reason> {
        self.check_removal(session, path)?;
        self.acquire(session)
    }

    /// For files that no lease protects: row logs, and stores that a host writes back from memory.
    pub fn require_dsh_stopped(&self) -> Result<(), Reason> {
        self.require_local()?;
        if self.overrides.ignore_running_dsh {
            return Ok(());
        }
        if let Some(blocker) = self.hosts().blocker() {
            return Err(blocker.into());
        }
        self.unseen_writer.as_ref().map_or(Ok(()), |writer| Err(writer.into()))
    }

    fn require_local(&self) -> Result<(), Reason> {
        if self.remote { Err(Reason::RemoteHome) } else { Ok(()) }
    }

    pub fn acquire(&self, session: &Session) -> Result<Permit, Reason> {
        self.check(session)?;
        // Hosts that write row logs take no lease, but a newer one does while it upgrades such a log.
        if session.has_rows() && !self.overrides.ignore_running_dsh {
            return Ok(Permit { _lease: None });
        }
        // Only on Windows does the lease depend on how each host spells the home.
        let needs_hosts = cfg!(windows) && !self.overrides.ignore_running_dsh;
        let hosts = if needs_hosts { self.hosts() } else { Hosts::default() };
        match Lease::try_take(self.context.home, &session.folder, &hosts, self.context.environment)
        {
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
        listing.take_if(|listing| listing.expires <= started);
        let list = || {
            let hosts = HostFinder::new(self.context.processes, self.context.environment).find();
            let expires = Instant::now() + (started.elapsed() * 30).min(OLDEST_LISTING);
            Listing { hosts, expires }
        };
        listing.get_or_insert_with(list).hosts.clone()
    }
}
