//! The files of DSH's cache, and which of them DSH no longer needs.

use std::fs;
use std::path::PathBuf;

use super::CACHE_NAME;
use crate::dsh::encoding::decode_segment;
use crate::dsh::home::Home;

/// Hosts read the single file whole and rewrite it at every change. One of 497 MB has crashed DSH.
const OVERSIZED_BYTES: u64 = 50_000_000;

/// One file of the cache.
pub(crate) struct CacheFile {
    pub path: PathBuf,
    pub bytes: u64,
    /// `None` for the single file, which holds every session.
    pub session: Option<String>,
    /// Its session is gone, or it is a single file large enough to endanger DSH.
    pub is_stale: bool,
}

/// `is_gone` says whether the session with an id no longer exists.
pub(crate) fn list_cache_files(home: &Home, is_gone: impl Fn(&str) -> bool) -> Vec<CacheFile> {
    let length =
        |path: &PathBuf| Some(fs::symlink_metadata(path).ok().filter(|it| it.is_file())?.len());
    let mut files = Vec::new();
    for root in home.storage_roots() {
        let path = root.join(CACHE_NAME).with_extension("json");
        if let Some(bytes) = length(&path) {
            let is_stale = bytes >= OVERSIZED_BYTES;
            files.push(CacheFile { path, bytes, session: None, is_stale });
        }
        let records = fs::read_dir(root.join(CACHE_NAME).join("sessions"));
        files.extend(records.into_iter().flatten().flatten().filter_map(|entry| {
            let id = decode_segment(entry.file_name().to_str()?.strip_suffix(".json")?)?;
            let path = entry.path();
            Some(CacheFile {
                bytes: length(&path)?,
                path,
                is_stale: is_gone(&id),
                session: Some(id),
            })
        }));
    }
    files
}
