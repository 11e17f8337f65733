//! A home's `config.json`, which the old plugin read too.

mod journal_file;
mod rules;

use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use ts_rs::TS;

use crate::dsh::home::Home;
use crate::outcome::SettingsError;
use crate::support::disk::Disk;
use crate::support::paths::resolve;
use crate::support::text_file;

/// A home's settings. `docs/settings.md` describes each.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(default, rename_all = "camelCase")]
pub struct Settings {
    /// False stops automatic runs, watching, the tool and the route.
    pub enabled: bool,
    /// True makes automatic runs and the tool previews.
    pub dry_run: bool,
    pub start_delay_ms: u64,
    pub min_interval_ms: u64,
    /// A log written more recently than this is left alone.
    pub live_window_ms: u64,
    pub min_chunk_rows: u64,
    pub min_ratio: f64,
    pub max_files_per_run: usize,
    /// False leaves logs of the stream formats alone.
    pub v4_streams: bool,
    /// The journal, relative to the home.
    pub log_file: String,
    /// How long spill files stay. `None` follows DSH's own setting, and 0 keeps them for ever.
    pub cleanup_period_days: Option<u32>,
    pub spill_roots: Vec<PathBuf>,
    /// Automatic runs delete backups of this age. `None` keeps them until a person deletes them.
    pub delete_backups_after_days: Option<u32>,
    /// Where the app serves the preview route, if at all.
    pub http_port: Option<u16>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            enabled: true,
            dry_run: false,
            start_delay_ms: 20_000,
            min_interval_ms: 21_600_000,
            live_window_ms: 120_000,
            min_chunk_rows: 500,
            min_ratio: 0.25,
            max_files_per_run: 12,
            v4_streams: true,
            log_file: "logs/session-vacuum.jsonl".into(),
            cleanup_period_days: None,
            spill_roots: Vec::new(),
            delete_backups_after_days: None,
            http_port: None,
        }
    }
}

impl Settings {
    pub fn path(home: &Home) -> PathBuf {
        home.own_dir().join("config.json")
    }

    /// The defaults if there is no file.
    pub fn load(home: &Home) -> Result<Self, SettingsError> {
        Self::from_json(home, read_object(&Self::path(home))?)
    }

    /// `maxFilesPerRun`, if the file sets it. The default limits only runs that nobody watches.
    pub fn explicit_file_limit(home: &Home) -> Result<Option<usize>, SettingsError> {
        let fields = read_object(&Self::path(home))?;
        let is_set = fields.contains_key("maxFilesPerRun");
        Ok(is_set.then_some(Self::from_json(home, fields)?.max_files_per_run))
    }

    /// Checks `fields` as if they were the file's. Unknown keys are ignored.
    pub fn from_json(home: &Home, mut fields: Map<String, Value>) -> Result<Self, SettingsError> {
        for (key, value) in &mut fields {
            rules::check(home, key, value)?;
        }
        Ok(serde_json::from_value(fields.into()).expect("the rules acquire only what fits"))
    }

    /// Keeps the file's unknown keys and their order, and adds no key that has its default.
    pub fn save(&self, home: &Home, disk: &Disk) -> Result<(), SettingsError> {
        let file = Self::path(home);
        let unwritable =
            |error: String| SettingsError::Unwritable { path: file.display().to_string(), error };
        let as_json =
            |settings| serde_json::to_value(settings).map_err(|e| unwritable(e.to_string()));
        let ours = as_json(self.clone())?;
        let defaults = as_json(Self::default())?;
        let mut fields = read_object(&file)?;
        for (key, value) in ours.as_object().into_iter().flatten() {
            if fields.contains_key(key) || *value != defaults[key] {
                fields.insert(key.clone(), value.clone());
            }
        }
        Self::from_json(home, fields.clone())?;
        let text = format!("{:#}\n", Value::Object(fields));
        (disk.create_folder(&home.own_dir()).and_then(|()| disk.replace(&file, text.as_bytes())))
            .map_err(|error| unwritable(error.source.to_string()))
    }

    /// Whether a job that no person has just asked for may change or delete anything.
    pub fn allows_automatic_writes(&self) -> bool {
        self.enabled && !self.dry_run
    }

    pub fn journal_path(&self, home: &Home) -> PathBuf {
        resolve(&home.root().join(&self.log_file))
    }

    /// The gap between automatic runs. The plugin never read the key, so a file may hold a 0.
    pub fn interval(&self) -> Duration {
        Duration::from_millis(self.min_interval_ms).max(Duration::from_secs(60))
    }
}

fn read_object(file: &Path) -> Result<Map<String, Value>, SettingsError> {
    let path = file.display().to_string();
    let text = match text_file::read(file) {
        Ok(Some(text)) => text,
        Ok(None) => return Ok(Map::new()),
        Err(error) => return Err(SettingsError::Unreadable { path, error: error.to_string() }),
    };
    if let Some(offset) = text.find([char::REPLACEMENT_CHARACTER, '\0']) {
        return Err(SettingsError::NotUnicode { path, line: text_file::line_at(&text, offset) });
    }
    match serde_json::from_str(&text) {
        Ok(Value::Object(fields)) => Ok(fields),
        Ok(_) => Err(SettingsError::NotAnObject { path }),
        Err(error) => {
            Err(SettingsError::NotJson { path, line: error.line(), error: error.to_string() })
        }
    }
}
