//! The files of DSH's projection cache, and which of them it is better off without.

use std::collections::HashSet;
use std::fs;
use std::path::PathBuf;

use crate::Engine;
use crate::encoding::decode_segment;
use crate::patches::{Patches, Service};
use crate::projections::UNIT;
use crate::sessions::Scan;

/// Hosts read the single file whole and rewrite it at every change. One of 497 MB has crashed DSH.
const OVERSIZED_BYTES: u64 = 50_000_000;

pub(crate) struct CacheFile {
    pub path: PathBuf,
    pub bytes: u64,
    /// `None` for the single file, which holds every session.
    pub session: Option<String>,
    pub is_stale: bool,
}

impl Engine {
    /// `scan` must be of all sessions.
    pub(crate) fn cache_files(&self, scan: &Scan) -> Vec<CacheFile> {
        let aside = self.sessions_aside();
        let known: HashSet<&String> = scan.sessions.iter().map(|it| &it.id).chain(&aside).collect();
        let sees_every_session = scan.tree.unreadable.is_empty()
            && !Patches::read(self.home.root()).roots(Service::Sessions).has_unknown;
        let length =
            |path: &PathBuf| Some(fs::symlink_metadata(path).ok().filter(|it| it.is_file())?.len());
        let mut files = Vec::new();
        for root in self.home.storage_roots() {
            let path = root.join(UNIT).with_extension("json");
            if let Some(bytes) = length(&path) {
                files.push(CacheFile {
                    path,
                    bytes,
                    session: None,
                    is_stale: bytes >= OVERSIZED_BYTES,
                });
            }
            let records =
                fs::read_dir(root.join(UNIT).join("sessions")).into_iter().flatten().flatten();
            files.extend(records.filter_map(|entry| {
                let id = decode_segment(entry.file_name().to_str()?.strip_suffix(".json")?)?;
                let is_stale = sees_every_session && !known.contains(&id);
                Some(CacheFile {
                    bytes: length(&entry.path())?,
                    path: entry.path(),
                    session: Some(id),
                    is_stale,
                })
            }));
        }
        files
    }
}
