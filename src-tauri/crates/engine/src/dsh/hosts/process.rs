//! What the system tells of a process, and the trait through which the engine asks.

use std::ffi::OsStr;
use std::io;
use std::path::PathBuf;

use crate::dsh::environment::selected_home;
use crate::support::paths::resolve;

/// Where the engine learns of processes: the system, or a fixed list in tests and the demo.
pub trait ProcessSource: Send + Sync {
    /// May leave out processes that cannot be a host.
    fn list(&self) -> io::Result<Vec<Process>>;

    /// [`Process::started`] of any process, host or not. `None` if none has this id.
    fn start_time(&self, pid: u32) -> io::Result<Option<u64>> {
        Ok(self.list()?.iter().find(|process| process.pid == pid).map(|process| process.started))
    }

    /// Whether some process has this id. In doubt, one has.
    fn is_alive(&self, pid: u32) -> bool {
        !matches!(self.start_time(pid), Ok(None))
    }
}

impl ProcessSource for Vec<Process> {
    fn list(&self) -> io::Result<Vec<Process>> {
        Ok(self.clone())
    }
}

/// One running process, as far as we may read it.
#[derive(Clone, Debug, Default)]
pub struct Process {
    pub pid: u32,
    /// When it started, in the system's own unit. This tells it from a later one with the same id.
    pub started: u64,
    /// The executable's path or name.
    pub program: String,
    /// The program as it was called, then its arguments. Empty if they cannot be read.
    pub command: Vec<String>,
    pub cwd: Option<PathBuf>,
    /// Its `DSH_HOME`.
    pub dsh_home: Option<String>,
    /// Its `USERPROFILE` on Windows, else its `HOME`.
    pub user_folder: Option<PathBuf>,
    /// It runs in another Windows session, such as a service's, and so shares no semaphore with us.
    pub other_logon: bool,
    /// The Windows service that started it. Looked up only if its arguments cannot be read.
    pub service: Option<String>,
}

impl Process {
    pub(super) fn arguments(&self) -> &[String] {
        self.command.get(1..).unwrap_or_default()
    }

    /// Makes a path absolute as this process would. `None` if its working folder is unknown.
    pub(super) fn absolute(&self, path: PathBuf) -> Option<PathBuf> {
        Some(resolve(&if path.is_absolute() { path } else { self.cwd.as_ref()?.join(path) }))
    }

    /// The home that its environment selects.
    pub(super) fn selected_home(&self) -> Option<PathBuf> {
        let variable = self.dsh_home.as_ref().map(OsStr::new);
        self.absolute(selected_home(variable, self.user_folder.as_deref())?)
    }
}
