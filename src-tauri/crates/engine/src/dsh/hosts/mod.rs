//! The running programs that are DSH hosts, or may be. In doubt, DSH is running.

mod names;
mod process;
mod recognise;
mod script;
mod system;

use std::collections::HashSet;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

pub(crate) use self::names::is_named_after_dsh;
pub use self::process::{Process, ProcessSource};
pub use self::system::SystemProcesses;
use crate::outcome::{Certainty, Reason};
use crate::support::text::{Explain, Explanation, Language};

/// The process to name when something has to wait for DSH.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Blocker {
    /// The executable's file name, or `?` if the processes could not be listed.
    pub process: String,
    pub pid: Option<u32>,
    /// The JavaScript file that it runs.
    pub script: Option<String>,
    pub certainty: Certainty,
}

impl Blocker {
    /// Whether a person may say that this is not DSH.
    pub fn can_be_dismissed(&self) -> bool {
        self.pid.is_some() && self.certainty != Certainty::Known
    }
}

impl From<Blocker> for Reason {
    fn from(Blocker { process, pid, certainty, .. }: Blocker) -> Self {
        Self::DshRunning { process, pid, certainty }
    }
}

impl Explain for Blocker {
    fn explain(&self, language: Language) -> Explanation {
        Reason::from(self.clone()).explain(language)
    }
}

/// What "this is not DSH" is remembered by.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Identity {
    /// Every process that runs this executable with this script.
    Program { executable: String, script: Option<String> },
    /// A runtime whose arguments cannot be read, whenever this Windows service starts it.
    Service { name: String, service: String },
    /// A runtime whose arguments cannot be read, until this one process ends.
    Process { name: String, pid: u32, started: u64 },
}

/// A process that is DSH or may be.
#[derive(Clone, Debug)]
pub struct Host {
    pub blocker: Blocker,
    /// `None` if the processes could not be listed.
    pub identity: Option<Identity>,
    /// See [`Process::started`].
    pub started: u64,
    /// As the host spells it. `None` if it could be any.
    pub home: Option<PathBuf>,
    /// See [`Process::other_logon`].
    pub other_logon: bool,
}

impl Host {
    /// Stands for whatever may be running when the processes cannot be listed.
    fn unlisted() -> Self {
        let certainty = Certainty::Uninspectable;
        let blocker = Blocker { process: "?".into(), pid: None, script: None, certainty };
        Self { blocker, identity: None, started: 0, home: None, other_logon: false }
    }

    /// Asks about this one process only. `false` if there is no answer.
    pub fn is_still_running(&self, source: &dyn ProcessSource) -> bool {
        let started = self.blocker.pid.and_then(|pid| source.start_time(pid).ok()?);
        started == Some(self.started)
    }

    /// Whether it is not known to be DSH, and a person has said that it is not.
    pub fn is_among(&self, dismissed: &[Identity]) -> bool {
        self.blocker.can_be_dismissed()
            && self.identity.as_ref().is_some_and(|identity| dismissed.contains(identity))
    }
}

/// The hosts of one listing, the surest first.
#[derive(Clone, Debug, Default)]
pub struct Hosts(Vec<Host>);

impl Hosts {
    /// All of them. `HostFinder` leaves out those that a person has dismissed.
    pub fn find(source: &dyn ProcessSource) -> Self {
        let Ok(processes) = source.list() else { return Self(vec![Host::unlisted()]) };
        let mut hosts: Vec<Host> = processes.iter().filter_map(recognise::host).collect();
        hosts.sort_by_key(|host| (host.blocker.certainty, host.blocker.pid));
        Self(hosts)
    }

    pub fn without(mut self, dismissed: &[Identity]) -> Self {
        self.0.retain(|host| !host.is_among(dismissed));
        self
    }

    /// The surest of them, whatever home it uses.
    pub fn blocker(&self) -> Option<Blocker> {
        self.0.first().map(|host| host.blocker.clone())
    }

    /// One for each program, since a desktop app is several processes.
    pub fn blockers(&self) -> Vec<Blocker> {
        let mut seen = HashSet::new();
        let first_of_each = self.0.iter().filter(|host| seen.insert(&host.identity));
        first_of_each.map(|host| host.blocker.clone()).collect()
    }

    pub fn iter(&self) -> impl Iterator<Item = &Host> {
        self.0.iter()
    }
}
