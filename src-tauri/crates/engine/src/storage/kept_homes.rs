//! The homes that the user has added, shared by the app and the command line.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::dsh::environment::Environment;
use crate::dsh::home::Home;
use crate::outcome::HomeError;
use crate::support::disk::Disk;
use crate::support::paths::same_place;
use crate::support::text_file;

const VERSION: u32 = 1;

/// The list in `homes.json`.
#[derive(Clone, Debug)]
pub struct KeptHomes {
    folder: PathBuf,
}

/// The content of that file.
#[derive(Serialize, Deserialize)]
struct Stored {
    version: u32,
    homes: Vec<PathBuf>,
}

impl KeptHomes {
    pub fn of_user(environment: &Environment) -> Result<Self, HomeError> {
        environment.config_folder.as_ref().map(Self::in_folder).ok_or(HomeError::NoUserFolder)
    }

    pub fn in_folder(folder: impl Into<PathBuf>) -> Self {
        Self { folder: folder.into() }
    }

    /// In the order they were added. Some may no longer exist.
    pub fn list(&self) -> Result<Vec<PathBuf>, HomeError> {
        let Some(text) = text_file::read(&self.file()).map_err(|error| self.unusable(error))?
        else {
            return Ok(Vec::new());
        };
        match serde_json::from_str(&text).map_err(|error| self.unusable(error))? {
            Stored { version: VERSION, homes } => Ok(homes),
            Stored { version, .. } => Err(self.unusable(format!("version {version}"))),
        }
    }

    /// Does nothing if the home is listed already, under any spelling.
    pub fn add(&self, home: &Home) -> Result<(), HomeError> {
        let mut homes = self.list()?;
        if homes.iter().any(|kept| same_place(kept, home.root())) {
            return Ok(());
        }
        homes.push(home.root().into());
        self.store(homes)
    }

    pub fn remove(&self, root: &Path) -> Result<(), HomeError> {
        self.store(self.list()?.into_iter().filter(|kept| !same_place(kept, root)).collect())
    }

    fn store(&self, homes: Vec<PathBuf>) -> Result<(), HomeError> {
        let json = serde_json::to_vec_pretty(&Stored { version: VERSION, homes });
        let json = json.map_err(|error| self.unusable(error))?;
        let disk = Disk::default();
        let stored =
            disk.create_folder(&self.folder).and_then(|()| disk.replace(&self.file(), &json));
        stored.map_err(|error| self.unusable(error.source))
    }

    fn file(&self) -> PathBuf {
        self.folder.join("homes.json")
    }

    fn unusable(&self, error: impl Display) -> HomeError {
        HomeError::ListUnusable {
            path: self.file().display().to_string(),
            error: error.to_string(),
        }
    }
}
