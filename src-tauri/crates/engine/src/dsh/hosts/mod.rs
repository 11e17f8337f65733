//! The DSH hosts that are running. In doubt, DSH is running.

mod process;
mod system;

use std::io;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

pub use self::process::Process;
pub use self::system::SystemProcesses;

pub trait ProcessSource: Send + Sync {
    /// May leave out processes that cannot be a host.
    fn list(&self) -> io::Result<Vec<Process>>;
}

impl ProcessSource for Vec<Process> {
    fn list(&self) -> io::Result<Vec<Process>> {
        Ok(self.clone())
    }
}

/// The process to name when something has to wait for DSH.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Blocker {
    /// `?` if the processes could not be listed.
    pub process: String,
    pub pid: Option<u32>,
}

#[derive(Clone, Debug)]
pub struct Host {
    pub blocker: Blocker,
    /// As the host spells it. `None` if it could be any.
    pub home: Option<PathBuf>,
    pub other_logon: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Hosts(Vec<Host>);

impl Hosts {
    pub fn find(source: &dyn ProcessSource) -> Self {
        let Ok(mut processes) = source.list() else {
            let blocker = Blocker { process: "?".into(), pid: None };
            return Self(vec![Host { blocker, home: None, other_logon: false }]);
        };
        processes.retain(|process| process.is_host() || process.is_in_doubt());
        processes.sort_by_key(|process| (!process.is_host(), process.pid));
        Self(processes.iter().map(Process::as_host).collect())
    }

    /// A process that is DSH or may be, whatever home it uses.
    pub fn blocker(&self) -> Option<Blocker> {
        self.0.first().map(|host| host.blocker.clone())
    }

    pub fn iter(&self) -> impl Iterator<Item = &Host> {
        self.0.iter()
    }
}
