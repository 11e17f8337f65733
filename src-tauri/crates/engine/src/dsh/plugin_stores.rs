//! Finds the sessions whose seqs some plugin may have stored under `storages/`.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};

use aho_corasick::AhoCorasick;

use super::cache::CACHE_NAME;
use super::home::Home;
use crate::support::disk::{DiskError, DiskResult};

/// For each of `ids` that has one, a file that holds the id and a key containing `seq`.
pub(crate) fn plugin_stores(home: &Home, ids: &[String]) -> DiskResult<HashMap<String, PathBuf>> {
    let mut stores = HashMap::new();
    let mut searcher = None;
    let mut waiting = home.storage_roots().to_vec();
    while let Some(path) = waiting.pop() {
        let mut visit = || {
            let kind = fs::symlink_metadata(&path)?.file_type();
            if kind.is_dir() || (home.storage_roots().contains(&path) && path.is_dir()) {
                for entry in fs::read_dir(&path)? {
                    let entry = entry?;
                    let is_dshs =
                        entry.file_name().as_encoded_bytes().starts_with(CACHE_NAME.as_bytes());
                    waiting.extend((!is_dshs).then(|| entry.path()));
                }
            } else if kind.is_file() && has_seq_key(&path)? {
                let searcher = match &searcher {
                    Some(built) => built,
                    None => searcher.insert(AhoCorasick::new(ids).map_err(io::Error::other)?),
                };
                for id in named_in(&path, searcher)? {
                    stores.insert(ids[id].clone(), path.clone());
                }
            }
            io::Result::Ok(())
        };
        match visit() {
            Err(source) if source.kind() != io::ErrorKind::NotFound => {
                return Err(DiskError { path, source });
            }
            _ => {}
        }
    }
    Ok(stores)
}

/// In JSON a key is a string before a colon. In any other file, any `seq` may be one.
fn has_seq_key(path: &Path) -> io::Result<bool> {
    let is_json = path.extension().is_some_and(|it| it == "json" || it == "jsonl");
    let mut recent = [0; 3];
    let mut in_string = false;
    let mut escaped = false;
    let mut has_seq = false;
    for byte in BufReader::new(File::open(path)?).bytes() {
        let byte = byte?;
        recent = [recent[1], recent[2], byte.to_ascii_lowercase()];
        match byte {
            _ if &recent == b"seq" && !is_json => return Ok(true),
            _ if &recent == b"seq" => has_seq = true,
            b'"' if !escaped => (in_string, has_seq) = (!in_string, has_seq && in_string),
            b':' if !in_string && has_seq => return Ok(true),
            _ => {}
        }
        escaped = byte == b'\\' && !escaped;
    }
    Ok(false)
}

/// The ids in the file's path or content. One id may lie inside another, so matches overlap.
fn named_in(path: &Path, searcher: &AhoCorasick) -> io::Result<Vec<usize>> {
    let mut named = vec![false; searcher.patterns_len()];
    let mut file = File::open(path)?;
    let mut window = path.as_os_str().as_encoded_bytes().to_vec();
    loop {
        let read = file.by_ref().take(1 << 20).read_to_end(&mut window)?;
        searcher
            .find_overlapping_iter(&window)
            .for_each(|found| named[found.pattern().as_usize()] = true);
        if read == 0 {
            return Ok((0..named.len()).filter(|&id| named[id]).collect());
        }
        window.drain(..window.len().saturating_sub(searcher.max_pattern_len()));
    }
}
