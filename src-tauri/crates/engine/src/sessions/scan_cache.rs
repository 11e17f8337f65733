//! What earlier runs learnt of logs that have not changed since.
//!
//! It only ever spares a read whose outcome would be a skip or a preview: a write reads the log
//! again. An entry counts only while the log's stamp is the same, and the file only if this
//! version wrote it and its checksum holds.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};

use dsh_vacuum_log::{Fault, Obstacle, Strategy, Summary, Verdict};
use parking_lot::Mutex;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::stamp::FileStamp;
use super::{Details, Session};
use crate::dsh::context::Context;
use crate::dsh::home::Home;

/// The result of one pass over a log. Disk errors are not cached.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum PassResult {
    Summary(Summary),
    Obstacle(Obstacle),
    Fault(Fault),
}

#[derive(Serialize, Deserialize)]
struct CachedLog {
    stamp: FileStamp,
    details: Details,
    clean: Option<Box<PassResult>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    keep_seqs: Option<Box<PassResult>>,
}

/// The content of the file `scan-cache`.
#[derive(Default)]
pub(crate) struct ScanCache {
    /// By the log's path from the home.
    entries: Mutex<HashMap<String, Box<CachedLog>>>,
    changed: AtomicBool,
}

fn path(home: &Home) -> PathBuf {
    home.own_dir().join("scan-cache")
}

fn checksum_line(body: &[u8]) -> String {
    format!("{} {:016x}\n", env!("CARGO_PKG_VERSION"), xxh3_64(body))
}

impl ScanCache {
    pub fn load(home: &Home) -> Self {
        let bytes = std::fs::read(path(home)).unwrap_or_default();
        let entries = bytes
            .split_at_checked(checksum_line(b"").len())
            .filter(|(found, body)| *found == checksum_line(body).as_bytes())
            .and_then(|(_, body)| serde_json::from_slice(body).ok());
        Self { entries: Mutex::new(entries.unwrap_or_default()), changed: AtomicBool::new(false) }
    }

    /// Failing to save costs only time. A half-written file fails its checksum, so no sync is due.
    pub fn save(&self, context: Context) {
        if !self.changed.load(Ordering::Relaxed) {
            return;
        }
        let Ok(body) = serde_json::to_vec(&*self.entries.lock()) else { return };
        let disk = context.disk;
        let path = path(context.home);
        let _ =
            (disk.create_folder(&context.home.own_dir()).and_then(|()| disk.remove_file(&path)))
                .and_then(|()| disk.create_new(&path))
                .and_then(|file| {
                    [checksum_line(&body).as_bytes(), &body]
                        .iter()
                        .try_for_each(|part| disk.write(&file, &path, part))
                });
    }

    /// Drops the entries of logs that are gone.
    pub fn keep_only(&self, sessions: &[Session]) {
        let present: std::collections::HashSet<&String> =
            sessions.iter().map(|it| &it.rel).collect();
        let mut entries = self.entries.lock();
        let before = entries.len();
        entries.retain(|rel, _| present.contains(rel));
        self.changed.fetch_or(entries.len() != before, Ordering::Relaxed);
    }

    pub fn details(&self, session: &Session) -> Option<Details> {
        self.with_entry(session, |entry| Some(entry.details.clone()))
    }

    /// The title that an earlier scan found, even if the log has changed since.
    pub fn last_title(&self, session: &Session) -> Option<String> {
        self.entries.lock().get(&session.rel)?.details.title.clone()
    }

    pub fn measure(&self, session: &Session, strategy: Strategy) -> Option<PassResult> {
        self.with_entry(session, |entry| entry.slot(strategy)?.as_deref().cloned())
    }

    /// Known if a pass has read the log as it is now, and found it intact.
    pub fn verdict(&self, session: &Session) -> Option<Verdict> {
        self.with_entry(session, |entry| {
            [&entry.clean, &entry.keep_seqs].into_iter().find_map(|pass| match pass.as_deref()? {
                PassResult::Summary(summary) => Some(summary.verdict.clone()),
                _ => None,
            })
        })
    }

    pub fn remember(&self, session: &Session, strategy: Strategy, measure: PassResult) {
        let stamp = session.stamp();
        let fresh = || {
            Box::new(CachedLog { stamp, details: session.details(), clean: None, keep_seqs: None })
        };
        let mut entries = self.entries.lock();
        let entry = entries.entry(session.rel.clone()).or_insert_with(fresh);
        if entry.stamp != stamp {
            *entry = fresh();
        }
        if let PassResult::Summary(Summary { title: Some(title), .. }) = &measure {
            entry.details.title = Some(title.clone());
        }
        if let Some(slot) = entry.slot(strategy) {
            *slot = Some(Box::new(measure));
        }
        self.changed.store(true, Ordering::Relaxed);
    }

    fn with_entry<T>(
        &self,
        session: &Session,
        read: impl FnOnce(&mut CachedLog) -> Option<T>,
    ) -> Option<T> {
        let stamp = session.stamp();
        self.entries
            .lock()
            .get_mut(&session.rel)
            .filter(|entry| entry.stamp == stamp)
            .and_then(|entry| read(entry))
    }
}

impl CachedLog {
    fn slot(&mut self, strategy: Strategy) -> Option<&mut Option<Box<PassResult>>> {
        match strategy {
            Strategy::Clean => Some(&mut self.clean),
            Strategy::KeepSeqs => Some(&mut self.keep_seqs),
            Strategy::ForceSlim | Strategy::KeepFragments => None,
        }
    }
}
