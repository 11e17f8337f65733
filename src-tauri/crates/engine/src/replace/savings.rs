//! What cleans have saved, from the records beside the logs. A record outlasts its backups.

use std::collections::HashMap;

use super::record::{Action, BackupRecord};
use crate::sessions::Session;
use crate::sessions::names::RECORD;
use crate::support::disk::Disk;
use crate::support::parallel;

/// What all cleans so far have saved.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Savings {
    /// For each cleaned log, by its path from the home: its size if it had never been cleaned.
    pub bytes_before_cleans: HashMap<String, u64>,
    /// Including the logs that DSH has upgraded since.
    pub total_bytes: u64,
}

/// A record that cannot be read counts as no saving.
pub(crate) fn read_savings(disk: &Disk, sessions: &[Session]) -> Savings {
    let mut savings = Savings::default();
    for (session, saved) in
        sessions.iter().zip(parallel::map(sessions, |it| saved_by_log(disk, it)))
    {
        savings.total_bytes += saved.current + saved.superseded;
        if saved.current > 0 {
            savings.bytes_before_cleans.insert(session.rel.clone(), session.bytes + saved.current);
        }
    }
    savings
}

#[derive(Default)]
struct Saved {
    current: u64,
    superseded: u64,
}

fn saved_by_log(disk: &Disk, session: &Session) -> Saved {
    let mut saved = Saved::default();
    for file in session.files.iter().filter(|file| file.name.suffix == RECORD) {
        let log = file.path.with_extension("");
        let Ok(record) = BackupRecord::read(disk, &log) else { continue };
        if log == session.log {
            saved.current = saved_bytes(&record, Some(session.bytes));
        } else {
            saved.superseded += saved_bytes(&record, None);
        }
    }
    saved
}

/// Adds up the cleans since the last restore, less what repairs have put back.
fn saved_bytes(record: &BackupRecord, log_bytes: Option<u64>) -> u64 {
    let mut saved = 0;
    let mut size_afterwards = log_bytes;
    for line in record.entries().filter(|line| line.shrunk_bytes.is_none()) {
        // A line is written before its swap. If the log kept its size, the swap never happened.
        if size_afterwards.replace(line.before.bytes) == Some(line.before.bytes) {
            continue;
        }
        let shrunk_by = line.before.bytes.cast_signed() - line.after.bytes.cast_signed();
        match line.action {
            Action::Slim | Action::Repack | Action::Collapse => saved += shrunk_by,
            Action::Heal | Action::Repair | Action::Unknown => saved += shrunk_by.min(0),
            Action::Restore => break,
        }
    }
    saved.max(0).cast_unsigned()
}
