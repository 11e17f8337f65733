//! How far a run has come, and the way to stop it. Workers count; front ends poll.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

/// How far a job has come, and the flag that cancels it.
#[derive(Debug, Default)]
pub struct Progress {
    done: AtomicU64,
    total: AtomicU64,
    cancelled: AtomicBool,
}

impl Progress {
    pub fn bytes_done(&self) -> u64 {
        self.done.load(Relaxed)
    }

    pub fn bytes_total(&self) -> u64 {
        self.total.load(Relaxed)
    }

    /// The run stops within moments. A swap that has begun is finished first.
    pub fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }

    pub fn is_cancelled(&self) -> bool {
        self.cancelled.load(Relaxed)
    }

    pub(crate) fn expect(&self, bytes: u64) {
        self.total.fetch_add(bytes, Relaxed);
    }

    /// Counts expected bytes as done without reading them.
    pub(crate) fn skip(&self, bytes: u64) {
        self.done.fetch_add(bytes, Relaxed);
    }

    /// A meter for one file. The file counts once, whether it is read twice or not at all.
    pub(crate) fn meter(&self, bytes: u64) -> Meter<'_> {
        Meter { progress: self, bytes, counted: AtomicU64::new(0) }
    }
}

/// Counts one file's bytes towards a [`Progress`], once, however often the file is read.
pub(crate) struct Meter<'a> {
    progress: &'a Progress,
    bytes: u64,
    counted: AtomicU64,
}

impl Meter<'_> {
    pub fn reader(&self, file: File) -> io::BufReader<Metered<'_>> {
        io::BufReader::with_capacity(128 << 10, Metered { meter: self, file, position: 0 })
    }

    fn reach(&self, position: u64) {
        let position = position.min(self.bytes);
        let before = self.counted.fetch_max(position, Relaxed);
        self.progress.done.fetch_add(position.saturating_sub(before), Relaxed);
    }
}

impl Drop for Meter<'_> {
    fn drop(&mut self) {
        if !self.progress.is_cancelled() {
            self.reach(self.bytes);
        }
    }
}

/// A file whose reads move a [`Meter`], and fail once the job is cancelled.
pub(crate) struct Metered<'a> {
    meter: &'a Meter<'a>,
    file: File,
    position: u64,
}

#[derive(Debug, thiserror::Error)]
#[error("cancelled")]
struct Cancellation;

pub(crate) fn is_cancellation(error: &io::Error) -> bool {
    error.get_ref().is_some_and(|inner| inner.is::<Cancellation>())
}

impl Read for Metered<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.meter.progress.is_cancelled() {
            return Err(io::Error::other(Cancellation));
        }
        let length = self.file.read(buffer)?;
        self.position += length as u64;
        self.meter.reach(self.position);
        Ok(length)
    }
}

impl Seek for Metered<'_> {
    fn seek(&mut self, target: SeekFrom) -> io::Result<u64> {
        self.position = self.file.seek(target)?;
        Ok(self.position)
    }
}
