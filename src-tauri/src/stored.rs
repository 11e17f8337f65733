//! The app's own two files, in the user's configuration folder.

use std::collections::BTreeMap;
use std::path::Path;

use dsh_vacuum_engine::disk::Disk;
use dsh_vacuum_engine::text::Language;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::care::digest::Digest;
use crate::care::schedule::Schedule;
use crate::care::troubles::Troubles;
use crate::problem::{Problem, Trouble, because};
use crate::summary::Summary;

pub trait Stored: Default + Serialize + DeserializeOwned {
    const FILE: &str;

    /// What stands in for a file that is there but cannot be read.
    fn in_doubt() -> Self {
        Self::default()
    }

    fn load(folder: &Path) -> Self {
        match Disk::default().read_text(&folder.join(Self::FILE)) {
            Ok(None) => Self::default(),
            Ok(Some(text)) => serde_json::from_str(&text).unwrap_or_else(|_| Self::in_doubt()),
            Err(_) => Self::in_doubt(),
        }
    }

    fn save(&self, folder: &Path) -> Result<(), Problem> {
        let json = serde_json::to_vec_pretty(self).map_err(because(Trouble::Preferences))?;
        let disk = Disk::default();
        (disk.create_folder(folder).and_then(|()| disk.replace(&folder.join(Self::FILE), &json)))
            .map_err(because(Trouble::Preferences))
    }
}

/// A person's choices that belong to no home.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(default, rename_all = "camelCase")]
pub struct Preferences {
    /// `None` follows the system.
    pub language: Option<Language>,
    pub notifications: bool,
    pub paused: bool,
    /// The one that the window shows.
    pub home: Option<String>,
}

impl Default for Preferences {
    fn default() -> Self {
        Self { language: None, notifications: true, paused: false, home: None }
    }
}

impl Stored for Preferences {
    const FILE: &str = "preferences.json";

    /// The file may have said so.
    fn in_doubt() -> Self {
        Self { paused: true, ..Self::default() }
    }
}

/// What has been told already, and what is planned.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Memory {
    pub last_run: Option<Summary>,
    /// Something has gone wrong since a person last looked at the window.
    pub needs_attention: bool,
    pub troubles: Troubles,
    pub digest: Digest,
    /// By the home's path.
    pub schedules: BTreeMap<String, Schedule>,
}

impl Stored for Memory {
    const FILE: &str = "app-state.json";
}

#[test]
fn preferences_come_back_and_a_damaged_file_never_lifts_a_pause() {
    let folder = tempfile::tempdir().unwrap();
    let folder = &folder.path().join("new");
    assert!(!Preferences::load(folder).paused);
    let chosen = Preferences { language: Some(Language::Chinese), ..Preferences::default() };
    assert!(chosen.save(folder).is_ok());
    assert_eq!(Preferences::load(folder), chosen);
    std::fs::write(folder.join(Preferences::FILE), "\u{feff}{\"language\": \"zh-CN\"}\r\n")
        .unwrap();
    assert_eq!(Preferences::load(folder), chosen, "as Notepad saves it");
    std::fs::write(folder.join(Preferences::FILE), "{\"paus").unwrap();
    assert!(Preferences::load(folder).paused);
}
