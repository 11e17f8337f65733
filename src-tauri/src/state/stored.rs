//! The app's own two files, in the user's configuration folder.

use std::collections::BTreeMap;
use std::path::Path;

use dsh_vacuum_engine::support::disk::Disk;
use dsh_vacuum_engine::support::text::Language;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::known_problems::KnownProblems;
use super::run_summary::RunSummary;
use super::schedule::Schedule;
use super::untold::UntoldNews;
use crate::error::{AppResult, OwnError, because};

/// A value that is kept as a JSON file.
pub trait Stored: Default + Serialize + DeserializeOwned {
    const FILE: &str;

    /// What stands in for a file that is there but cannot be read.
    fn when_unreadable() -> Self {
        Self::default()
    }

    fn load(folder: &Path) -> Self {
        match Disk::default().read_text(&folder.join(Self::FILE)) {
            Ok(None) => Self::default(),
            Ok(Some(text)) => {
                serde_json::from_str(&text).unwrap_or_else(|_| Self::when_unreadable())
            }
            Err(_) => Self::when_unreadable(),
        }
    }

    fn save(&self, folder: &Path) -> AppResult<()> {
        let json = serde_json::to_vec_pretty(self).map_err(because(OwnError::Preferences))?;
        let disk = Disk::default();
        (disk.create_folder(folder).and_then(|()| disk.replace(&folder.join(Self::FILE), &json)))
            .map_err(because(OwnError::Preferences))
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
    /// The home that the window shows.
    pub home: Option<String>,
}

impl Default for Preferences {
    fn default() -> Self {
        Self { language: None, notifications: true, paused: false, home: None }
    }
}

impl Stored for Preferences {
    const FILE: &str = "preferences.json";

    /// The file may have held a pause, and a pause must never be lifted by accident.
    fn when_unreadable() -> Self {
        Self { paused: true, ..Self::default() }
    }
}

/// What the app remembers between starts: what it has told, and what it plans.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct SavedState {
    pub last_run: Option<RunSummary>,
    /// Something has gone wrong since a person last looked at the window.
    pub needs_attention: bool,
    #[serde(rename = "troubles")]
    pub known_problems: KnownProblems,
    pub untold: UntoldNews,
    /// By the home's path.
    pub schedules: BTreeMap<String, Schedule>,
}

impl Stored for SavedState {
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

#[test]
fn the_state_that_version_0_1_saved_still_opens() {
    let json = r#"{
        "last_run": {"handled": 2, "bytesBefore": 9, "bytesAfter": 4, "notScanned": 3},
        "needs_attention": true,
        "troubles": {"log": "Unreadable"},
        "digest": {"told_ms": 1, "untold": {}},
        "schedules": {"/home": {
            "since_ms": 5, "counting_down": false, "held_back": true,
            "waiting": ["a"], "awaited": "DshExit"
        }}
    }"#;
    let mut saved: SavedState = serde_json::from_str(json).unwrap();
    assert!(saved.schedules["/home"].is_held_back());
    assert_eq!(saved.last_run.unwrap().bytes_saved(), 5);
    assert!(!saved.known_problems.note("log", Some("Unreadable".into())));
}
