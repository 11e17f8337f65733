//! A DSH home: where it is, and where it keeps sessions and stores.

mod kept;
mod remote;
pub(crate) mod spelling;

use std::path::{Path, PathBuf};
use std::{env, io, iter};

use serde::Serialize;
use ts_rs::TS;

pub use self::kept::{KeptHomes, config_folder};
pub use self::spelling::same_place;
use self::spelling::{distinct, expand_tilde, resolve, selected_home, unless_blank};
use crate::hosts::Hosts;
use crate::patches::{Patches, Service};
use crate::text::{Explain, Explanation, Language, explain_variant};

pub(crate) const HOME_VARIABLE: &str = "DSH_HOME";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Home {
    root: PathBuf,
    session_roots: Vec<PathBuf>,
    storage_roots: Vec<PathBuf>,
    has_unknown_storage_root: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS, thiserror::Error)]
#[serde(tag = "reason", rename_all = "kebab-case", rename_all_fields = "camelCase")]
#[error("{}", self.explain(Language::English).what)]
pub enum HomeError {
    Missing { path: String },
    MissingAtVariable { path: String },
    MissingAtDefault { path: String },
    NotAFolder { path: String },
    Unreadable { path: String, error: String },
    NoUserFolder,
    ListUnusable { path: String, error: String },
}

impl Explain for HomeError {
    fn explain(&self, language: Language) -> Explanation {
        explain_variant("home", self, language)
    }
}

impl Home {
    pub fn at(path: impl AsRef<Path>) -> Result<Self, HomeError> {
        let expanded = expand_tilde(path.as_ref(), env::home_dir().as_deref());
        let root = resolve(&expanded.ok_or(HomeError::NoUserFolder)?);
        let path = root.display().to_string();
        match root.metadata() {
            Ok(metadata) if metadata.is_dir() => Ok(Self::read(root)),
            Ok(_) => Err(HomeError::NotAFolder { path }),
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                Err(HomeError::Missing { path })
            }
            Err(error) => Err(HomeError::Unreadable { path, error: error.to_string() }),
        }
    }

    /// The home that `flag` names, else the one that DSH would use here.
    pub fn locate(flag: Option<&Path>) -> Result<Self, HomeError> {
        if let Some(path) = flag {
            return Self::at(path);
        }
        let variable = env::var_os(HOME_VARIABLE);
        let variable = unless_blank(variable.as_deref());
        let path = selected_home(variable, env::home_dir().as_deref());
        Self::at(path.ok_or(HomeError::NoUserFolder)?).map_err(|error| match (error, variable) {
            (HomeError::Missing { path }, Some(_)) => HomeError::MissingAtVariable { path },
            (HomeError::Missing { path }, None) => HomeError::MissingAtDefault { path },
            (error, _) => error,
        })
    }

    fn read(root: PathBuf) -> Self {
        let patches = Patches::read(&root);
        let roots = |default, service| {
            distinct(iter::once(root.join(default)).chain(patches.roots(service).known))
        };
        Self {
            session_roots: roots("sessions", Service::Sessions),
            storage_roots: roots("storages", Service::Storage),
            has_unknown_storage_root: patches.roots(Service::Storage).has_unknown,
            root,
        }
    }

    /// Absolute and spelled as DSH spells it: links are not resolved.
    pub fn root(&self) -> &Path {
        &self.root
    }

    /// Where our settings, state and set-aside sessions are. It may not exist yet.
    pub fn own_dir(&self) -> PathBuf {
        self.root.join("dsh-session-vacuum")
    }

    /// `sessions/`, then the folders that patch files put in its place. They may not exist.
    pub fn session_roots(&self) -> &[PathBuf] {
        &self.session_roots
    }

    /// `storages/`, then the folders that patch files put in its place. They may not exist.
    pub fn storage_roots(&self) -> &[PathBuf] {
        &self.storage_roots
    }

    /// Whether DSH may keep its stores in a folder that only a running host can name.
    pub fn has_unknown_storage_root(&self) -> bool {
        self.has_unknown_storage_root
    }

    /// Whether the home or its sessions are on a network or WSL path.
    pub fn is_remote(&self) -> bool {
        iter::once(&self.root).chain(&self.session_roots).any(|folder| remote::is_remote(folder))
    }
}

/// The homes that exist among the default ones, those of running hosts and those of wrappers.
pub fn suggestions(hosts: &Hosts) -> Vec<PathBuf> {
    let user_folder = env::home_dir();
    let defaults = [env::var_os(HOME_VARIABLE), None]
        .map(|variable| selected_home(variable.as_deref(), user_folder.as_deref()));
    let community_desktop = dirs::config_dir().map(|folder| folder.join("dsh-desktop/harness"));
    let running = hosts.iter().map(|host| host.home.clone());
    let candidates = defaults.into_iter().chain(running).chain([community_desktop]).flatten();
    distinct(candidates.map(|path| resolve(&path)).filter(|path| path.is_dir()))
}
