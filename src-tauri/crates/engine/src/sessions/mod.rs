//! The sessions of a home: finding them, remembering what a scan found, and reading one log.

pub mod names;
pub(crate) mod read;
pub(crate) mod scan;
pub(crate) mod scan_cache;
mod stamp;
pub(crate) mod thresholds;
pub(crate) mod walk;

use std::fs::Metadata;
use std::path::PathBuf;

use dsh_vacuum_log::{Encoding, Fault, NEWEST_FORMAT, has_rows};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

pub(crate) use self::stamp::FileStamp;
pub use self::walk::LogFile;
use crate::outcome::{FileReport, Reason};
use crate::support::disk::Disk;

/// DSH takes 800 MiB to open a row log of this size, and it ran out of memory on one of 272 MB.
pub const DANGEROUS_ROW_LOG_BYTES: u64 = 45_000_000;

/// A stream log costs DSH far less for its size.
pub const DANGEROUS_STREAM_LOG_BYTES: u64 = 100_000_000;

/// Whether a log of this format and size is large enough to make DSH run out of memory.
pub(crate) fn is_dangerous_size(format: u32, bytes: u64) -> bool {
    bytes >= if has_rows(format) { DANGEROUS_ROW_LOG_BYTES } else { DANGEROUS_STREAM_LOG_BYTES }
}

/// A session, as far as it is known without reading its log's events.
#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Session {
    /// From the folder's name, so a copied folder does not pass for the original.
    pub id: String,
    /// `None` until it has been found in DSH's cache or in the log.
    pub title: Option<String>,
    /// The folder that the conversation worked in.
    pub project: Option<String>,
    pub parent: Option<String>,
    pub subagent: bool,
    pub format: u32,
    pub bytes: u64,
    pub modified_ms: u64,
    pub backup_bytes: u64,
    pub never_clean: bool,
    #[serde(skip)]
    #[ts(skip)]
    pub folder: PathBuf,
    /// The current generation.
    #[serde(skip)]
    #[ts(skip)]
    pub log: PathBuf,
    /// The log's path from the home, with `/`.
    pub rel: String,
    /// The logs of every generation, with their backups, records and drafts.
    #[serde(skip)]
    #[ts(skip)]
    pub files: Vec<LogFile>,
    #[serde(skip)]
    #[ts(skip)]
    current: usize,
}

/// What a session's header and title say, which the scan cache keeps.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Details {
    pub title: Option<String>,
    project: Option<String>,
    parent: Option<String>,
    subagent: bool,
}

impl Session {
    pub fn current(&self) -> &LogFile {
        &self.files[self.current]
    }

    /// The current log and those it has superseded.
    pub fn generations(&self) -> impl Iterator<Item = &LogFile> {
        self.files.iter().filter(|file| file.name.is_log())
    }

    pub fn encoding(&self) -> Encoding {
        self.current().name.encoding
    }

    pub fn has_rows(&self) -> bool {
        has_rows(self.format)
    }

    /// Whether the log is large enough to make DSH run out of memory.
    pub fn is_dangerous(&self) -> bool {
        is_dangerous_size(self.format, self.bytes)
    }

    /// Whether the log is a real file, in a format that we know.
    pub(crate) fn require_readable(&self) -> Result<(), Reason> {
        if !self.metadata().is_file() {
            return Err(Reason::Linked);
        }
        let version = self.format;
        if version > NEWEST_FORMAT {
            Err(Reason::Fault(Fault::NewerFormat { version }))
        } else {
            Ok(())
        }
    }

    pub(crate) fn require_writable(&self) -> Result<(), Reason> {
        match self.metadata() {
            metadata if !metadata.is_file() => Err(Reason::Linked),
            metadata if metadata.permissions().readonly() => Err(Reason::ReadOnly),
            _ => Ok(()),
        }
    }

    pub(crate) fn metadata(&self) -> &Metadata {
        &self.current().metadata
    }

    pub(crate) fn stamp(&self) -> FileStamp {
        FileStamp::of(self.metadata())
    }

    /// The same session with its log as it is now. Its other files are not looked at again.
    pub(crate) fn with_new_log(&self, disk: &Disk) -> Option<Self> {
        let metadata = disk.metadata(&self.log).ok()??;
        let mut session = Self { bytes: metadata.len(), ..self.clone() };
        session.files[self.current].metadata = metadata;
        Some(session)
    }

    /// The file whose name is the current log's and `suffix`.
    pub(crate) fn beside(&self, suffix: &str) -> Option<&LogFile> {
        let name = &self.current().name;
        let matches =
            |it: &names::LogName| (it.version, it.encoding) == (name.version, name.encoding);
        self.files.iter().find(|file| matches(&file.name) && file.name.suffix == suffix)
    }

    pub(crate) fn backups(&self) -> impl Iterator<Item = &LogFile> {
        self.files.iter().filter(|file| file.name.is_backup() && file.metadata.is_file())
    }

    pub(crate) fn details(&self) -> Details {
        let title = self.title.clone();
        let project = self.project.clone();
        let parent = self.parent.clone();
        Details { title, project, parent, subagent: self.subagent }
    }

    fn with(self, Details { title, project, parent, subagent }: Details) -> Self {
        Self { title, project, parent, subagent, ..self }
    }
}

impl FileReport {
    /// A report that nothing has changed.
    pub(crate) fn of(session: &Session) -> Self {
        Self {
            file: session.log.display().to_string(),
            rel: session.rel.clone(),
            session: session.id.clone(),
            title: session.title.clone(),
            format: session.format,
            bytes_before: session.bytes,
            bytes_after: session.bytes,
            backup_bytes: session.backup_bytes,
            ..Self::default()
        }
    }
}

impl Session {
    pub(crate) fn superseded(&self) -> impl Iterator<Item = &LogFile> {
        self.generations().filter(|file| file.name.version < self.format && file.metadata.is_file())
    }
}
