//! A DSH home: where it is, and where it keeps sessions and stores.

mod remote;

use std::path::{Path, PathBuf};
use std::{fs, io, iter};

use super::environment::Environment;
use super::patches::{Patches, Service};
use crate::outcome::HomeError;
use crate::support::paths::{distinct, expand_tilde, resolve, same_place};

/// A DSH home that exists, with the folders that its patch files name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Home {
    root: PathBuf,
    session_roots: Vec<PathBuf>,
    storage_roots: Vec<PathBuf>,
    has_unknown_storage_root: bool,
}

impl Home {
    pub fn at(path: impl AsRef<Path>) -> Result<Self, HomeError> {
        let root = resolve(path.as_ref());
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
    pub fn locate(flag: Option<&Path>, environment: &Environment) -> Result<Self, HomeError> {
        if let Some(path) = flag {
            let expanded = expand_tilde(path, environment.user_folder.as_deref());
            return Self::at(expanded.ok_or(HomeError::NoUserFolder)?);
        }
        let path = environment.selected_home().ok_or(HomeError::NoUserFolder)?;
        Self::at(path).map_err(|error| match error {
            HomeError::Missing { path } if environment.sets_home() => {
                HomeError::MissingAtVariable { path }
            }
            HomeError::Missing { path } => HomeError::MissingAtDefault { path },
            other => other,
        })
    }

    fn read(root: PathBuf) -> Self {
        let patches = Patches::read(&root);
        let roots = |default, service| {
            let default = root.join(default);
            let patched = patches.roots(service).known;
            // If the default folder is a link, a patch may name its target. DSH then uses that spelling.
            let target = patched.iter().find(|it| default.is_symlink() && same_place(it, &default));
            distinct(iter::once(target.cloned().unwrap_or(default)).chain(patched))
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

    /// `path` from the home with `/`, or whole if it lies outside.
    pub fn relative(&self, path: &Path) -> String {
        let path = path.strip_prefix(&self.root).unwrap_or(path);
        path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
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

/// Whether `folder` has a `sessions` folder in which DSH has made a project's folder.
pub(crate) fn holds_sessions(folder: &Path) -> bool {
    let mut projects = fs::read_dir(folder.join("sessions")).into_iter().flatten().flatten();
    projects.any(|project| project.file_name().as_encoded_bytes().starts_with(b"--"))
}
