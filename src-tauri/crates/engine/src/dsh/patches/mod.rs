//! What DSH's patch files say about moved folders, the spill period and the old plugin.
//!
//! We cannot tell which profile a host runs, so the rows of all of them count.

mod old_plugin;
mod yaml;

use std::path::{Path, PathBuf};
use std::{fs, io};

pub use self::old_plugin::OldPlugin;
use self::yaml::{Config, Row, Value};
use crate::support::paths::resolve;
use crate::support::text_file;

pub const PATCH_FILE: &str = "cordis.patch.yml";

/// How long DSH keeps spill files unless a patch says otherwise.
pub const DEFAULT_PERIOD_DAYS: u32 = 30;

/// A part of DSH whose folder a patch file can move.
#[derive(Clone, Copy, Debug)]
pub enum Service {
    Sessions,
    Storage,
    Spill,
}

/// The folders that patch files give to one service.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Roots {
    pub known: Vec<PathBuf>,
    /// A root is relative to a host's working folder, is computed, or is in an unreadable file.
    pub has_unknown: bool,
}

/// All patch files of a home.
pub struct Patches {
    home: PathBuf,
    /// The home's own file, whose rows are applied last.
    shared: PatchFile,
    profiles: Vec<PatchFile>,
}

struct PatchFile {
    path: PathBuf,
    /// `None` if the file cannot be read.
    rows: Option<Vec<Row>>,
}

impl PatchFile {
    fn in_folder(folder: &Path) -> Self {
        let path = folder.join(PATCH_FILE);
        let text = text_file::read(&path).ok();
        Self { rows: text.and_then(|text| yaml::rows(&text.unwrap_or_default()).ok()), path }
    }

    fn rows(&self) -> impl Iterator<Item = &Row> {
        self.rows.iter().flatten()
    }
}

impl Patches {
    pub fn read(home: &Path) -> Self {
        let folder = home.join("profiles");
        let mut profiles: Vec<PatchFile> = match fs::read_dir(&folder) {
            Ok(entries) => (entries.flatten().map(|entry| entry.path()))
                .filter(|profile| profile.is_dir())
                .map(|profile| PatchFile::in_folder(&profile))
                .collect(),
            Err(error) if error.kind() == io::ErrorKind::NotFound => Vec::new(),
            Err(_) => vec![PatchFile { path: folder, rows: None }],
        };
        profiles.sort_by(|one, other| one.path.cmp(&other.path));
        Self { home: home.into(), shared: PatchFile::in_folder(home), profiles }
    }

    pub fn roots(&self, service: Service) -> Roots {
        let mut roots = Roots { known: Vec::new(), has_unknown: self.unreadable().is_some() };
        let configs = self.files().flat_map(|file| self.configs(file, service));
        for root in configs.filter_map(|config| config.root.as_ref()) {
            match self.path(root) {
                Some(path) => roots.known.push(path),
                None => roots.has_unknown = true,
            }
        }
        roots
    }

    /// The spill period of each profile, with the file that sets it. `None` if it is no number.
    pub fn spill_periods(&self) -> Vec<(&Path, Option<u32>)> {
        if let Some(file) = self.unreadable() {
            return vec![(&file.path, None)];
        }
        let period = |file| {
            let config = self.configs(file, Service::Spill).last()?;
            Some(match &config.cleanup_period_days {
                None => Some(DEFAULT_PERIOD_DAYS),
                Some(Value::Text(days)) => days.parse().ok(),
                Some(_) => None,
            })
        };
        let overridden = period(&self.shared).is_some() || self.profiles.is_empty();
        let files = if overridden { std::slice::from_ref(&self.shared) } else { &self.profiles };
        let or_default = |file| period(file).unwrap_or(Some(DEFAULT_PERIOD_DAYS));
        files.iter().map(|file| (file.path.as_path(), or_default(file))).collect()
    }

    fn files(&self) -> impl Iterator<Item = &PatchFile> {
        self.profiles.iter().chain([&self.shared])
    }

    fn unreadable(&self) -> Option<&PatchFile> {
        self.files().find(|file| file.rows.is_none())
    }

    fn configs<'a>(
        &self,
        file: &'a PatchFile,
        service: Service,
    ) -> impl Iterator<Item = &'a Config> {
        let (built_in, package): (&[&str], _) = match service {
            Service::Sessions => {
                (&["session-persistence-jsonl", "sessions"], "dsh-session-persistence-jsonl")
            }
            Service::Storage => (&["storage-json"], "dsh-storage-json"),
            Service::Spill => (&["spill-local"], "dsh-spill-local"),
        };
        let mounts =
            move |row: &Row| row.package.as_ref().is_some_and(|name| name.ends_with(package));
        let inserted = self.files().flat_map(PatchFile::rows).filter(|row| mounts(row));
        let mut ids: Vec<String> = inserted.filter_map(|row| row.id.clone()).collect();
        ids.extend(built_in.iter().map(|&id| id.into()));
        file.rows()
            .filter(move |row| mounts(row) || row.id.as_ref().is_some_and(|id| ids.contains(id)))
            .filter_map(|row| row.config.as_ref())
    }

    fn path(&self, value: &Value) -> Option<PathBuf> {
        let path = match value {
            Value::Text(path) => PathBuf::from(path),
            Value::Script(code) => self.home.join(home_path_segments(code)?.join("/")),
            Value::Other => return None,
        };
        path.is_absolute().then(|| resolve(&path))
    }
}

/// The arguments of `dshHomePath('a', 'b')`. `None` for any other code.
fn home_path_segments(code: &str) -> Option<Vec<&str>> {
    const QUOTES: [char; 2] = ['\'', '"'];
    let arguments = code.trim().strip_prefix("dshHomePath(")?.strip_suffix(')')?;
    (arguments.split(',').map(str::trim).filter(|argument| !argument.is_empty()))
        .map(|argument| {
            let text = argument.strip_prefix(QUOTES)?.strip_suffix(QUOTES)?;
            (!text.contains(QUOTES) && !text.contains('\\')).then(|| text.trim_start_matches('/'))
        })
        .collect()
}
