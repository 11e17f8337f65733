//! Saves text where DSH's own spill store would, so that the same sweeps remove it.

use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};

use serde::Serialize;

use super::names::ROOT_PREFIX;
use super::names::SESSION_PREFIX;
use crate::dsh::encoding::{encode_segment, session_hash};
use crate::support::disk::{Disk, DiskError, DiskResult, Operation};
use crate::support::paths::resolve;
use crate::support::text::{Explain, Explanation, Language, explain_variant};

const RETRIEVAL_HINT: &str = "Use read with offset/limit, or grep this path to search within it.";
const ATTEMPTS: usize = 100;

/// A spill root to save files in.
pub struct SpillStore {
    root: PathBuf,
}

/// Where a saved file is, in the words that DSH uses.
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Saved {
    /// The file's absolute path.
    pub locator: String,
    pub bytes: u64,
    pub retrieval_hint: &'static str,
}

/// Why a file was not saved.
#[derive(Clone, Debug, Serialize)]
#[serde(tag = "reason", rename_all = "kebab-case")]
pub enum StoreError {
    NotSaved { path: String, error: String },
}

impl Explain for StoreError {
    fn explain(&self, language: Language) -> Explanation {
        explain_variant("spill", self, language)
    }
}

impl From<DiskError> for StoreError {
    fn from(DiskError { path, source }: DiskError) -> Self {
        Self::NotSaved { path: path.display().to_string(), error: source.to_string() }
    }
}

impl SpillStore {
    pub fn at(root: &Path) -> Self {
        Self { root: resolve(root) }
    }

    /// A store in a new folder under `temp` that only this user can enter.
    pub fn private(temp: &Path) -> Result<Self, StoreError> {
        let mut builder = tempfile::Builder::new();
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
        let root = builder.prefix(ROOT_PREFIX).rand_bytes(6).tempdir_in(temp);
        Ok(Self::at(&root.map_err(|source| DiskError { path: temp.into(), source })?.keep()))
    }

    pub fn save(
        &self,
        disk: &Disk,
        session: &str,
        name: &str,
        mut text: impl Read,
    ) -> Result<Saved, StoreError> {
        let folder = self.root.join(format!("{SESSION_PREFIX}{}", session_hash(session)));
        let mut random = [0; 6];
        disk.perform(Operation::Create, &folder, || {
            getrandom::fill(&mut random).map_err(io::Error::other)
        })?;
        let path = folder.join(format!("{}-{}", hex::encode(random), encode_segment(name)));
        let mut file = create(disk, &folder, &path)?;
        // Some file systems report a full disk only when the data is synced.
        let written = (disk.perform(Operation::Write, &path, || io::copy(&mut text, &mut file)))
            .and_then(|bytes| disk.sync(&file, &path).map(|()| bytes));
        drop(file);
        if written.is_err() {
            disk.remove_file(&path)?;
        }
        Ok(Saved {
            locator: path.display().to_string(),
            bytes: written?,
            retrieval_hint: RETRIEVAL_HINT,
        })
    }
}

/// A sweep may remove the folder, and the root, for as long as they are empty.
fn create(disk: &Disk, folder: &Path, path: &Path) -> DiskResult<File> {
    let attempt = || disk.create_folder(folder).and_then(|()| disk.create_new(path));
    let raced = |error: &DiskError| match error.source.kind() {
        ErrorKind::NotFound | ErrorKind::AlreadyExists => true,
        // What Windows says of a folder that is being removed.
        ErrorKind::PermissionDenied => cfg!(windows),
        _ => false,
    };
    let settled =
        (1..ATTEMPTS).map(|_| attempt()).find(|result| !result.as_ref().is_err_and(raced));
    settled.unwrap_or_else(attempt)
}
