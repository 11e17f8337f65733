//! `<log>.vacuum-record`: when and how each backup was made, one JSON line for each swap.
//!
//! A line is written before its swap, so the last ones may tell of swaps that never happened.
//! It is not synced: no turn depends on it, and a backup without a line only lacks its date.
//! A line describes a backup only if it has that backup's name and length.

use std::fs::File;
use std::path::{Path, PathBuf};

use dsh_vacuum_log::Method;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::sessions::names::{RECORD, is_backup_suffix};
use crate::support::disk::{Disk, DiskResult, Operation};

const VERSION: u32 = 1;

/// The kind of job that replaced a log and so made a backup.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Action {
    Slim,
    Repack,
    Collapse,
    Heal,
    Repair,
    Restore,
    /// The backup is not ours, and was entered when we shrank it.
    Unknown,
}

impl Action {
    pub(crate) fn of_method(method: Method) -> Self {
        match method {
            Method::Slim => Self::Slim,
            Method::Repack => Self::Repack,
            Method::Collapse | Method::Recompress => Self::Collapse,
        }
    }
}

/// How large a log is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct LogSize {
    pub bytes: u64,
    pub events: u64,
    pub turns: u64,
}

/// One swap: what it did, and which backup it made.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct RecordLine {
    version: u32,
    /// Milliseconds since 1970.
    pub at: Option<u64>,
    pub action: Action,
    /// What follows the log's name in the backup's.
    pub backup: String,
    pub before: LogSize,
    pub after: LogSize,
    /// The backup's length, if it has been shrunk since.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub shrunk_bytes: Option<u64>,
}

impl RecordLine {
    pub fn new(
        at: Option<u64>,
        action: Action,
        backup: String,
        before: LogSize,
        after: LogSize,
    ) -> Self {
        Self { version: VERSION, at, action, backup, before, after, shrunk_bytes: None }
    }
}

/// A log's record, as it was read.
pub(crate) struct BackupRecord {
    path: PathBuf,
    /// The file as it was read. `None` if there was none.
    bytes: Option<Vec<u8>>,
}

impl BackupRecord {
    pub fn read(disk: &Disk, log: &Path) -> DiskResult<Self> {
        let path = log.with_added_extension(RECORD);
        let bytes = match disk.metadata(&path)? {
            None => None,
            Some(metadata) if metadata.is_file() => disk.read(&path)?,
            Some(_) => {
                disk.perform(Operation::Read, &path, || Err(std::io::Error::other("not a file")))?
            }
        };
        Ok(Self { path, bytes })
    }

    /// Newest first. A line torn by a crash is passed over.
    pub fn entries(&self) -> impl Iterator<Item = RecordLine> {
        let lines = self.bytes.as_deref().unwrap_or_default().rsplit(|&byte| byte == b'\n');
        let entries = lines.filter_map(|line| serde_json::from_slice::<RecordLine>(line).ok());
        entries.filter(|entry| entry.version == VERSION && is_backup_suffix(&entry.backup))
    }

    /// The lines about Slims, newest first.
    pub fn slims(&self) -> impl Iterator<Item = RecordLine> {
        self.entries().filter(|line| line.action == Action::Slim)
    }

    pub fn describing(&self, suffix: &str, bytes: u64) -> Option<RecordLine> {
        self.entries()
            .find(|it| it.backup == suffix && it.shrunk_bytes.unwrap_or(it.before.bytes) == bytes)
    }

    pub fn append(
        &self,
        disk: &Disk,
        entry: &RecordLine,
        log: &std::fs::Metadata,
    ) -> DiskResult<()> {
        let torn = self.bytes.as_ref().and_then(|it| it.last()).is_some_and(|&last| last != b'\n');
        let file = disk.append(&self.path)?;
        disk.perform(Operation::Write, &self.path, || {
            let line =
                [if torn { "\n" } else { "" }, &serde_json::to_string(entry)?, "\n"].concat();
            std::io::Write::write_all(&mut &file, line.as_bytes())
        })?;
        if self.bytes.is_none() {
            disk.copy_owner(&file, &self.path, log)?;
        }
        Ok(())
    }

    /// Removes the line that was appended since it was read. If that fails, the line does no harm:
    /// it matches no backup.
    pub fn retract(&self, disk: &Disk) {
        let _ = match &self.bytes {
            None => disk.remove_file(&self.path),
            Some(bytes) => disk.perform(Operation::Write, &self.path, || {
                File::options().write(true).open(&self.path)?.set_len(bytes.len() as u64)
            }),
        };
    }
}
