//! The file that is to replace a log or a backup: `<log>.vacuum-tmp`.

use std::fs::{File, Metadata};
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};

use xxhash_rust::xxh3::Xxh3Default;

use crate::outcome::Reason;
use crate::sessions::names::DRAFT;
use crate::support::disk::{Disk, DiskResult, Operation};

/// A smaller result stays in memory until it is known to be wanted.
const HELD_BYTES: usize = 256 << 10;

/// A new log that is being written. It removes its file when it is dropped.
pub(crate) struct Draft {
    disk: Disk,
    path: PathBuf,
    held: Vec<u8>,
    file: Option<File>,
    /// Whether there is a file at `path` that is ours to remove.
    owned: bool,
    discards: bool,
    written: Box<Xxh3Default>,
    bytes: u64,
}

impl Draft {
    pub fn beside(disk: &Disk, log: &Path) -> Self {
        Self {
            disk: disk.clone(),
            path: log.with_added_extension(DRAFT),
            held: Vec::new(),
            file: None,
            owned: false,
            discards: false,
            written: Box::default(),
            bytes: 0,
        }
    }

    /// For a preview: counts what is written, and keeps none of it.
    pub fn discarding() -> Self {
        let mut draft = Self::beside(&Disk::default(), Path::new(""));
        draft.discards = true;
        draft
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn bytes(&self) -> u64 {
        self.bytes
    }

    /// Gives it the owner, permissions and time of `model`, syncs it, and reads it back.
    /// The verifier decoded the bytes that went in, so the same bytes need no second decoding.
    pub fn seal(&mut self, model: &Metadata) -> Result<(), Reason> {
        let mut file = self.take_file()?;
        let disk = &self.disk;
        let path = &self.path;
        disk.perform(Operation::Write, path, || file.set_modified(model.modified()?))?;
        disk.copy_access(&file, path, model)?;
        disk.sync(&file, path)?;
        let stored = disk.perform(Operation::Read, path, || {
            file.rewind()?;
            digest(file, self.bytes)
        })?;
        if stored != self.written.digest128() {
            let problem = "the disk gave back other bytes than were written";
            return Err(Reason::VerifyFailed { problems: vec![problem.into()] });
        }
        Ok(())
    }

    /// Stops it from removing its file. Call this after the rename, or when the file must stay to
    /// tell the next run that the swap did not happen.
    pub fn disown(&mut self) {
        self.owned = false;
    }

    /// The open file, with all bytes written to it.
    fn take_file(&mut self) -> DiskResult<File> {
        let file = match self.file.take() {
            Some(file) => file,
            None => self.disk.create_new(&self.path)?,
        };
        self.owned = true;
        self.disk.write(&file, &self.path, &std::mem::take(&mut self.held))?;
        Ok(file)
    }
}

fn digest(mut file: File, bytes: u64) -> io::Result<u128> {
    let mut digest = Xxh3Default::new();
    let mut buffer = vec![0; bytes.clamp(1, 64 << 10) as usize];
    while let length @ 1.. = file.read(&mut buffer)? {
        digest.update(&buffer[..length]);
    }
    Ok(digest.digest128())
}

impl Write for Draft {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.bytes += bytes.len() as u64;
        if self.discards {
            return Ok(bytes.len());
        }
        if self.held.len() + bytes.len() <= HELD_BYTES {
            self.held.extend_from_slice(bytes);
        } else {
            let file = self.take_file().map_err(|error| error.source)?;
            self.disk.write(&file, &self.path, bytes).map_err(|error| error.source)?;
            self.file = Some(file);
        }
        self.written.update(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Drop for Draft {
    fn drop(&mut self) {
        self.file = None;
        if self.owned {
            // If this fails, the next run removes it.
            let _ = self.disk.remove_file(&self.path);
        }
    }
}
