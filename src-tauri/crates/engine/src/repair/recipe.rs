//! Says which rows of which files make up a new log, and writes that log.

use std::io::{self, BufReader, Cursor};
use std::sync::Arc;

use dsh_vacuum_log::salvage::{Assembled, Chain, Contents, Input, Score, Source, assemble};
use dsh_vacuum_log::{self as log, Sink, Strategy};

use crate::outcome::Reason;
use crate::sessions::read::read_contents;
use crate::sessions::{LogFile, Session};
use crate::support::disk::Disk;
use crate::support::progress::Progress;

/// A log or a backup, and what it holds.
pub(super) struct ReadFile {
    pub file: LogFile,
    pub contents: Contents,
    /// If set, this stands for the file as a Slim would leave it.
    slimmed: Option<Vec<u8>>,
}

impl ReadFile {
    pub fn new(disk: &Disk, file: &LogFile, progress: &Progress) -> Result<Arc<Self>, Reason> {
        let contents = read_contents(disk, file, &progress.meter(0))?;
        Ok(Arc::new(Self { file: file.clone(), contents, slimmed: None }))
    }

    /// The same backup after a Slim, which always gives the same seqs. Rows that DSH appended to
    /// the cleaned log fit only these. `None` if it cannot be slimmed.
    pub fn slimmed(&self, disk: &Disk) -> Option<Arc<Self>> {
        let name = &self.file.name;
        let mut bytes = Vec::new();
        log::shrink(
            self.open(disk).ok()?,
            (name.encoding, Strategy::ForceSlim),
            &|_| true,
            &mut bytes,
        )
        .ok()?;
        let contents = Contents::read(Cursor::new(&bytes), name.encoding, name.version).ok()?;
        Some(Arc::new(Self { file: self.file.clone(), contents, slimmed: Some(bytes) }))
    }

    /// Whether it is a copy of `session`, in the format of the session's `log`.
    pub fn belongs_to(&self, session: &Session, log: &Contents) -> bool {
        let header = self.contents.header.as_ref();
        header.is_some_and(|it| it.id == session.id && it.version == session.format)
            && (log.header.is_none() || log.is_same_session(&self.contents))
    }

    fn open(&self, disk: &Disk) -> Result<Box<dyn Source + '_>, Reason> {
        Ok(match &self.slimmed {
            Some(bytes) => Box::new(Cursor::new(bytes)),
            None => Box::new(BufReader::with_capacity(128 << 10, disk.open(&self.file.path)?)),
        })
    }
}

/// One way to make a new log for a session.
pub(super) struct Recipe {
    /// The session's log as it is now.
    pub log: Arc<ReadFile>,
    /// The backup that the new log starts with. Without one it starts with the log.
    pub backup: Option<Arc<ReadFile>>,
    /// The rows to take from that file.
    pub start: Chain,
    /// Later rows of the log, to follow a backup.
    pub tail: Option<Chain>,
    /// A new `seedLength` for the header.
    pub seed_length: Option<u64>,
}

impl Recipe {
    pub fn of_log(log: &Arc<ReadFile>, start: Chain) -> Self {
        Self { log: log.clone(), backup: None, start, tail: None, seed_length: None }
    }

    /// Each way to start with `backup`: followed by later rows of `log`, and alone.
    pub fn of_backup(log: &Arc<ReadFile>, backup: &Arc<ReadFile>) -> Vec<Self> {
        let mut recipes = Vec::new();
        for start in backup.contents.chains(&[]) {
            let tails = log.contents.continuations(&backup.contents, &start);
            for tail in tails.into_iter().map(Some).chain([None]) {
                recipes.push(Self {
                    backup: Some(backup.clone()),
                    tail,
                    ..Self::of_log(log, start.clone())
                });
            }
        }
        recipes
    }

    fn first_file(&self) -> &ReadFile {
        self.backup.as_ref().unwrap_or(&self.log)
    }

    pub fn backup_file(&self) -> Option<&LogFile> {
        self.backup.as_ref().map(|backup| &backup.file)
    }

    pub fn score(&self) -> Score {
        let tail = self.tail.as_ref().map(|tail| self.log.contents.score(tail));
        self.first_file().contents.score(&self.start) + tail.unwrap_or_default()
    }

    pub fn write(&self, disk: &Disk, sink: Sink) -> Result<Assembled, Reason> {
        let log = &self.log.file;
        let start = input(disk, self.first_file(), &self.start)?;
        let tail = self.tail.as_ref().map(|tail| input(disk, &self.log, tail)).transpose()?;
        assemble(start, tail, self.seed_length, log.name.encoding, sink)
            .map_err(|error| Reason::of_log_error(error, &log.path))
    }

    /// Builds the log without keeping it. `None` if it would not be sound.
    pub fn try_out(self, disk: &Disk) -> Result<Option<Trial>, Reason> {
        match self.write(disk, &mut io::sink()) {
            Ok(result) => Ok(Some(Trial { recipe: self, result })),
            Err(Reason::VerifyFailed { .. } | Reason::Fault(_)) => Ok(None),
            Err(reason) => Err(reason),
        }
    }
}

/// A recipe that is known to give a sound log, and what that log holds.
pub(super) struct Trial {
    pub recipe: Recipe,
    pub result: Assembled,
}

fn input<'a>(disk: &Disk, file: &'a ReadFile, chain: &'a Chain) -> Result<Input<'a>, Reason> {
    Ok(Input { source: file.open(disk)?, contents: &file.contents, chain })
}
