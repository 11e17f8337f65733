//! Appends whole lines to the journal. A journal that cannot be written never stops a run.

use std::fs::File;
use std::path::{Path, PathBuf};

use crate::dsh::context::Context;
use crate::storage::settings::Settings;
use crate::support::disk::{Disk, DiskResult};

/// A journal past this size becomes `<name>.1` before the next run, replacing the one before.
pub const ROTATION_BYTES: u64 = 16 << 20;

const HELD_BYTES: usize = 64 << 10;

pub(super) fn rotated(journal: &Path) -> PathBuf {
    journal.with_added_extension("1")
}

/// An open journal. It collects lines and writes them in batches.
pub(crate) struct Writer {
    disk: Disk,
    path: PathBuf,
    file: DiskResult<File>,
    held: String,
}

impl Writer {
    pub fn open(context: Context, settings: &Settings) -> Self {
        let disk = context.disk.clone();
        let path = settings.journal_path(context.home);
        let file = (|| {
            path.parent().map_or(Ok(()), |folder| disk.create_folder(folder))?;
            if disk.metadata(&path)?.is_some_and(|it| it.len() > ROTATION_BYTES) {
                // A reader on Windows can hold it. Then it rotates another time.
                let _ = disk.rename(&path, &rotated(&path));
            }
            disk.append(&path)
        })();
        Self { disk, path, file, held: String::new() }
    }

    pub fn push(&mut self, json: &str) {
        self.held.push_str(json);
        self.held.push('\n');
        if self.held.len() > HELD_BYTES {
            self.flush();
        }
    }

    pub fn flush(&mut self) {
        if let Ok(file) = &self.file
            && let Err(error) = self.disk.write(file, &self.path, self.held.as_bytes())
        {
            self.file = Err(error);
        }
        self.held.clear();
    }

    /// Returns the first error there was.
    pub fn close(mut self) -> DiskResult<()> {
        self.flush();
        self.file.map(drop)
    }
}
