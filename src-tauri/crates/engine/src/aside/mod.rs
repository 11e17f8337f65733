//! Moves sessions and stray files out of DSH's sight, and back. No log needs to be readable for it.

mod put_back;
mod report;
mod set_aside;
mod shelf;

use std::cmp::Reverse;
use std::collections::HashMap;
use std::path::{Path, PathBuf};

use sha2::{Digest, Sha256};

pub use self::report::{AsideEntry, AsideError, AsideKind, PutBack};

use self::shelf::Shelf;
use crate::guard::Overrides;

use crate::sessions::Session;
use crate::{Engine, Error, Reason, WriteLock};

/// For each session or entry that was asked for, its name and what became of it.
pub type Outcomes<T = AsideEntry> = Vec<(String, Result<T, Error>)>;

impl Engine {
    pub(crate) fn aside_folder(&self) -> PathBuf {
        self.home.own_dir().join("aside")
    }

    /// Newest first.
    pub fn aside(&self) -> Result<Vec<AsideEntry>, Error> {
        let shelves = Shelf::all(self)?;
        let mut entries: Vec<_> =
            shelves.iter().filter(|it| it.is_in_use()).map(Shelf::entry).collect();
        entries.sort_by_key(|entry| (Reverse(entry.set_aside_ms), entry.name.clone()));
        Ok(entries)
    }

    /// For good. Ask first.
    pub fn delete_aside(&self, names: &[String]) -> Result<Outcomes, Error> {
        let (_lock, shelves) = self.lock_named_shelves(names)?;
        let delete = |shelf: Shelf| {
            let entry = shelf.entry();
            shelf.delete(self)?;
            Ok(entry)
        };
        Ok(shelves.into_iter().map(|(name, shelf)| (name, shelf.and_then(delete))).collect())
    }

    pub(crate) fn sessions_aside(&self) -> Vec<String> {
        let shelves = Shelf::all(self).unwrap_or_default();
        shelves.iter().flat_map(Shelf::held).filter_map(|(item, _)| item.session.clone()).collect()
    }

    /// Takes the write lock, and clears away what an interrupted change left.
    fn lock_shelves(&self) -> Result<(WriteLock, Vec<Shelf>), Error> {
        let (lock, mut shelves) = (self.lock_for_writing()?, Shelf::all(self)?);
        shelves.iter().for_each(|shelf| shelf.tidy(self));
        shelves.retain(|shelf| shelf.folder.exists() && shelf.is_in_use());
        Ok((lock, shelves))
    }

    fn lock_named_shelves(&self, names: &[String]) -> Result<(WriteLock, Outcomes<Shelf>), Error> {
        let (lock, shelves) = self.lock_shelves()?;
        let mut shelves: HashMap<_, _> =
            shelves.into_iter().map(|it| (it.name.clone(), it)).collect();
        let missing = |name: &String| AsideError::NoSuchEntry { name: name.clone() }.into();
        let named =
            |name: &String| (name.clone(), shelves.remove(name).ok_or_else(|| missing(name)));
        Ok((lock, names.iter().map(named).collect()))
    }

    fn require_dsh_stopped(&self, overrides: &Overrides) -> Result<(), Error> {
        self.sentry(overrides).require_dsh_stopped().map_err(|reason| match reason {
            Reason::DshRunning { process, .. } => AsideError::StoreInUse { process }.into(),
            other => other.into(),
        })
    }
}

/// Changes whenever a row log does, and so whenever its seqs may have.
fn state_of_row_logs(sessions: &[Session]) -> String {
    let logs = sessions.iter().filter(|session| session.has_rows());
    let listing: String =
        logs.map(|session| format!("{} {}\n", session.rel, session.bytes)).collect();
    hex::encode(Sha256::digest(listing))
}

/// How many levels `path` lies below one of `roots`. `None` for a root, and for a path with `..`.
fn depth_below(roots: &[PathBuf], path: &Path) -> Option<usize> {
    let below = roots.iter().find_map(|root| path.strip_prefix(root).ok())?;
    let is_plain = below.components().all(|part| matches!(part, std::path::Component::Normal(_)));
    Some(below.components().count()).filter(|&depth| is_plain && depth > 0)
}
