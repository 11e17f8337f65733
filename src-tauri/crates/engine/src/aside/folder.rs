//! One entry on disk: `aside/<name>/` holds a record and what was moved, as `<n>-<its own name>`.
//!
//! The record is synced before the first move and each move is one rename, so at every instant
//! each item is whole, in its old place or here.

use std::fs;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::report::{AsideEntry, AsideKind, SessionName};
use crate::dsh::context::Context;
use crate::dsh::encoding::encode_segment;
use crate::outcome::{AsideError, Error};
use crate::support::disk::{DiskError, DiskResult, Operation};
use crate::support::sizes::SizeCounter;

const RECORD: &str = "record.json";
const FILE_MANAGER_FILES: [&str; 5] =
    [".DS_Store", "._record.json", ".directory", "desktop.ini", "Thumbs.db"];
const VERSION: u32 = 1;
const LONGEST_NAME: usize = 60;
/// Marks a folder that is being deleted. No entry's own name has a `+`.
const BEING_DELETED: &str = "+deleted";

/// The content of an entry's `record.json`.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct AsideRecord {
    pub version: u32,
    pub kind: AsideKind,
    pub title: Option<String>,
    pub set_aside_ms: u64,
    /// The first item is what the user chose. It moves last in both directions, so that the same
    /// command still finds it after a crash.
    pub items: Vec<Item>,
    /// The state of the row logs that a single-file cache describes.
    pub row_logs: Option<String>,
}

/// One file or folder of an entry.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Item {
    /// Relative to the home if it is inside, so that the home can move.
    pub origin: String,
    pub session: Option<String>,
    pub workspace: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
}

/// An entry's folder, with its record.
pub(crate) struct AsideFolder {
    pub name: String,
    pub path: PathBuf,
    /// It has no items if it cannot be read.
    pub record: AsideRecord,
}

impl AsideFolder {
    pub fn all(context: Context) -> DiskResult<Vec<Self>> {
        let root = aside_root(context);
        if context.disk.metadata(&root)?.is_none() {
            return Ok(Vec::new());
        }
        let entries: Vec<_> =
            context.disk.perform(Operation::Read, &root, || fs::read_dir(&root)?.collect())?;
        let session_folders =
            entries.iter().filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_dir()));
        session_folders
            .map(|entry| {
                Self::read(context, entry.file_name().to_string_lossy().into(), entry.path())
            })
            .collect()
    }

    fn read(context: Context, name: String, folder: PathBuf) -> DiskResult<Self> {
        let text = context.disk.read_text(&folder.join(RECORD))?.unwrap_or_default();
        let record =
            serde_json::from_str::<AsideRecord>(&text).ok().filter(|it| it.version == VERSION);
        Ok(Self { name, path: folder, record: record.unwrap_or_default() })
    }

    /// Not yet on disk. It is named after `label`, with a number if that is taken.
    pub fn new(context: Context, label: &str, record: AsideRecord) -> Self {
        // Windows drops a dot at the end of a name.
        let label = format!("{:.LONGEST_NAME$}", encode_segment(label)).replace('.', "_");
        let root = aside_root(context);
        let mut name = label.clone();
        for number in 2.. {
            if root.join(&name).symlink_metadata().is_err() {
                break;
            }
            name = format!("{label}-{number}");
        }
        let record = AsideRecord { version: VERSION, set_aside_ms: context.now_ms(), ..record };
        Self { path: root.join(&name), name, record }
    }

    /// Continues an entry that a crash interrupted, and adds the items that it does not list yet.
    pub fn continued(mut self, mut items: Vec<Item>) -> Self {
        items.retain(|item| self.record.items.iter().all(|known| known.origin != item.origin));
        self.record.items.extend(items);
        self
    }

    pub fn record_path(&self) -> PathBuf {
        self.path.join(RECORD)
    }

    /// Each item with its place here, in the order in which they move.
    fn places(&self) -> impl Iterator<Item = (&Item, PathBuf)> {
        self.record.items.iter().enumerate().rev().map(|(number, item)| {
            let name = Path::new(&item.origin).file_name().unwrap_or_default().to_string_lossy();
            (item, self.path.join(format!("{number}-{name:.LONGEST_NAME$}")))
        })
    }

    pub fn held(&self) -> impl Iterator<Item = (&Item, PathBuf)> {
        self.places().filter(|(_, place)| place.symlink_metadata().is_ok())
    }

    /// Whether a crash came before the last move.
    pub fn is_unfinished(&self) -> bool {
        self.places().last().is_some_and(|(_, place)| place.symlink_metadata().is_err())
    }

    /// False also if it holds nothing but its record and what file managers leave.
    pub fn is_in_use(&self) -> bool {
        let is_ours = |entry: fs::DirEntry| {
            let name = entry.file_name();
            let name = name.to_string_lossy();
            name.starts_with(RECORD)
                || FILE_MANAGER_FILES.iter().any(|it| name.eq_ignore_ascii_case(it))
        };
        let is_empty = fs::read_dir(&self.path)
            .is_ok_and(|mut entries| entries.all(|it| it.is_ok_and(is_ours)));
        !is_empty && !self.name.ends_with(BEING_DELETED)
    }

    /// Moves in the items that are not here yet. After a failure it moves them out again.
    pub fn move_in(&self, context: Context) -> Result<(), Error> {
        let disk = context.disk;
        let mut moved = Vec::new();
        let moved_in = (|| {
            disk.create_folder(&self.path)?;
            disk.replace(
                &self.record_path(),
                format!("{:#}\n", serde_json::json!(self.record)).as_bytes(),
            )?;
            self.path
                .ancestors()
                .skip(1)
                .take(3)
                .try_for_each(|folder| disk.sync_folder(folder))?;
            for (item, place) in
                self.places().filter(|(_, place)| place.symlink_metadata().is_err())
            {
                let origin = context.home.root().join(&item.origin);
                if disk.metadata(&origin)?.is_some() {
                    disk.rename(&origin, &place)
                        .map_err(|error| DiskError { path: origin.clone(), ..error })?;
                    moved.push((origin, place));
                }
            }
            disk.sync_folder(&self.path)
        })();
        moved_in.map_err(|error| {
            // What cannot return stays listed, and can be put back later.
            moved.iter().rev().for_each(|(origin, place)| drop(disk.rename(place, origin)));
            self.remove_if_unused(context);
            match error.source.kind() {
                std::io::ErrorKind::CrossesDevices => {
                    AsideError::OtherVolume { path: error.path.display().to_string() }.into()
                }
                _ => error.into(),
            }
        })
    }

    pub fn move_out(&self, context: Context) -> DiskResult<()> {
        for (item, place) in self.held() {
            let origin = context.home.root().join(&item.origin);
            let parent = origin.parent().unwrap_or(&origin);
            context.disk.create_folder(parent)?;
            context.disk.rename(&place, &origin)?;
            // The record must outlast the move, also through a power cut.
            context.disk.sync_folder(parent)?;
        }
        self.remove_if_unused(context);
        Ok(())
    }

    /// Renames it first, so that a half-deleted session can never be put back.
    pub fn delete(&self, context: Context) -> DiskResult<()> {
        let renamed = self.path.with_file_name(format!("{}{BEING_DELETED}", self.name));
        context.disk.rename(&self.path, &renamed)?;
        context.disk.sync_folder(&aside_root(context))?;
        remove_all(context, &renamed)
    }

    /// Removes it if it is not in use. After a failure the next change tries again.
    pub fn remove_if_unused(&self, context: Context) {
        if !self.is_in_use() {
            let _ = remove_all(context, &self.path);
        }
    }

    pub fn entry(&self) -> AsideEntry {
        let mut origins: Vec<String> = self.held().map(|(item, _)| item.origin.clone()).collect();
        origins.reverse();
        let name = |item: &Item| {
            Some(SessionName { id: item.session.clone()?, title: item.title.clone() })
        };
        AsideEntry {
            name: self.name.clone(),
            kind: self.record.kind,
            session: self.record.items.first().and_then(|item| item.session.clone()),
            title: self.record.title.clone(),
            subagents: self.record.items.iter().skip(1).filter_map(name).collect(),
            set_aside_ms: self.record.set_aside_ms,
            bytes: SizeCounter::default().of(&self.path),
            origins,
        }
    }
}

/// Deletes a folder with all that is in it, and follows no link.
fn remove_all(context: Context, folder: &Path) -> DiskResult<()> {
    context.disk.perform(Operation::Remove, folder, || fs::remove_dir_all(folder))
}

pub(crate) fn aside_root(context: Context) -> PathBuf {
    context.home.own_dir().join("aside")
}
