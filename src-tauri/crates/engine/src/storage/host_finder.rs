//! Finds the running hosts, less the programs of which a person has said "this is not DSH".
//!
//! That list belongs to the user and to no home: `not-dsh.json` in our config folder.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use ts_rs::TS;

use crate::dsh::environment::Environment;
use crate::dsh::hosts::{Host, Hosts, Identity, ProcessSource};
use crate::outcome::{DismissalError, Error, HomeError};
use crate::support::disk::Disk;
use crate::support::text::{Language, ascii_json};
use crate::support::text_file;

const VERSION: u32 = 1;

/// The process list, together with a person's corrections to it.
#[derive(Clone, Copy)]
pub struct HostFinder<'a> {
    processes: &'a dyn ProcessSource,
    environment: &'a Environment,
}

/// The host that a waiting caller last saw, so that it need not list every process again.
#[derive(Debug, Default)]
pub struct HostWatch(Option<Host>);

impl HostWatch {
    /// Whether a host was running when it was last asked about.
    pub(crate) fn knows_host(&self) -> bool {
        self.0.is_some()
    }
}

/// A program, service or process that a person has said is not DSH.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
pub struct Dismissal {
    /// Names it to take it back.
    pub id: String,
    /// The executable's path and script, or its name with the service's name or the process's id.
    pub label: String,
    #[serde(flatten)]
    #[ts(skip)]
    pub identity: Identity,
}

/// The content of `not-dsh.json`.
#[derive(Serialize, Deserialize)]
struct Stored {
    version: u32,
    dismissed: Vec<Identity>,
}

impl<'a> HostFinder<'a> {
    pub fn new(processes: &'a dyn ProcessSource, environment: &'a Environment) -> Self {
        Self { processes, environment }
    }

    /// If the list cannot be read, nothing is dismissed. [`Self::dismissed`] then says why.
    pub fn find(self) -> Hosts {
        Hosts::find(self.processes).without(&self.load().unwrap_or_default())
    }

    /// Whether any host runs. It lists the processes only if the one in `watch` has gone.
    pub fn any_running(self, watch: &mut HostWatch) -> bool {
        let still_counts = |host: &Host| {
            host.is_still_running(self.processes)
                && !host.is_among(&self.load().unwrap_or_default())
        };
        watch.0 =
            watch.0.take().filter(still_counts).or_else(|| self.find().iter().next().cloned());
        watch.0.is_some()
    }

    pub fn dismissed(self) -> Result<Vec<Dismissal>, Error> {
        Ok(self.load_current()?.into_iter().map(Dismissal::of).collect())
    }

    /// Remembers that this process is not DSH. One that is known to be DSH is refused.
    pub fn dismiss(self, pid: u32) -> Result<Dismissal, Error> {
        let hosts = Hosts::find(self.processes);
        let host = hosts.iter().find(|host| host.blocker.pid == Some(pid));
        let Some(Host { blocker, identity: Some(identity), .. }) = host.cloned() else {
            return Err(DismissalError::NoSuchHost { pid }.into());
        };
        if !blocker.can_be_dismissed() {
            return Err(DismissalError::KnownHost { process: blocker.process, pid }.into());
        }
        let mut dismissed = self.load_current()?;
        dismissed.retain(|earlier| *earlier != identity);
        dismissed.push(identity.clone());
        self.store(dismissed)?;
        Ok(Dismissal::of(identity))
    }

    /// Lets a dismissed program count as a possible DSH again.
    pub fn take_back(self, id: &str) -> Result<Dismissal, Error> {
        let mut dismissed = self.dismissed()?;
        let place = dismissed.iter().position(|dismissal| dismissal.id == id);
        let removed =
            dismissed.remove(place.ok_or(DismissalError::NoSuchDismissal { id: id.into() })?);
        self.store(dismissed.into_iter().map(|dismissal| dismissal.identity).collect())?;
        Ok(removed)
    }

    /// The list without the single processes that have ended.
    fn load_current(self) -> Result<Vec<Identity>, Error> {
        let mut dismissed = self.load()?;
        dismissed.retain(|identity| match *identity {
            Identity::Process { pid, started, .. } => {
                !self.processes.start_time(pid).is_ok_and(|now| now != Some(started))
            }
            _ => true,
        });
        Ok(dismissed)
    }

    fn load(self) -> Result<Vec<Identity>, Error> {
        let Some(path) = self.path() else { return Ok(Vec::new()) };
        let Some(text) = text_file::read(&path).map_err(|error| unusable(&path, error))? else {
            return Ok(Vec::new());
        };
        match serde_json::from_str(&text).map_err(|error| unusable(&path, error))? {
            Stored { version: VERSION, dismissed } => Ok(dismissed),
            Stored { version, .. } => Err(unusable(&path, format!("version {version}"))),
        }
    }

    fn store(self, dismissed: Vec<Identity>) -> Result<(), Error> {
        let path = self.path().ok_or(HomeError::NoUserFolder)?;
        let stored = Stored { version: VERSION, dismissed };
        let disk = Disk::default();
        path.parent().into_iter().try_for_each(|folder| disk.create_folder(folder))?;
        Ok(disk.replace_with(&path, |file| Ok(serde_json::to_writer_pretty(file, &stored)?))?)
    }

    fn path(self) -> Option<PathBuf> {
        Some(self.environment.config_folder.as_ref()?.join("not-dsh.json"))
    }
}

impl Dismissal {
    fn of(identity: Identity) -> Self {
        let label = match &identity {
            Identity::Program { executable, script: None } => executable.clone(),
            Identity::Program { executable, script: Some(script) } => {
                format!("{executable} {script}")
            }
            Identity::Service { name, service } => format!("{name} ({service})"),
            Identity::Process { name, pid, .. } => format!("{name} ({pid})"),
        };
        Self { id: hex::encode(&Sha256::digest(ascii_json(&identity))[..4]), label, identity }
    }

    /// A sentence on how far the dismissal reaches.
    pub fn scope(&self, language: Language) -> String {
        let key = match self.identity {
            Identity::Program { .. } => "dismissed.program",
            Identity::Service { .. } => "dismissed.service",
            Identity::Process { .. } => "dismissed.process",
        };
        rust_i18n::t!(key, locale = language.tag()).into()
    }
}

fn unusable(path: &Path, cause: impl Display) -> Error {
    let path = path.display().to_string();
    DismissalError::DismissalsUnusable { path, cause: cause.to_string() }.into()
}
