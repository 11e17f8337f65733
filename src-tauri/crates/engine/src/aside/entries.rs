//! Lists, locks and deletes the entries that have been set aside.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::path::{Path, PathBuf};

use sha2::{Digest, Sha256};

use super::folder::AsideFolder;
use super::report::{AsideEntry, AsideResults};
use crate::dsh::context::Context;
use crate::outcome::{AsideError, Error, Reason};
use crate::replace::guards::Guards;
use crate::sessions::Session;
use crate::storage::write_lock::{WriteLock, lock_for_writing};

/// Newest first.
pub(crate) fn list_aside(context: Context) -> Result<Vec<AsideEntry>, Error> {
    let folders = AsideFolder::all(context)?;
    let mut entries: Vec<_> =
        folders.iter().filter(|it| it.is_in_use()).map(AsideFolder::entry).collect();
    entries.sort_by_key(|entry| (Reverse(entry.set_aside_ms), entry.name.clone()));
    Ok(entries)
}

pub(crate) fn sessions_aside(context: Context) -> Vec<String> {
    let folders = AsideFolder::all(context).unwrap_or_default();
    folders
        .iter()
        .flat_map(AsideFolder::held)
        .filter_map(|(item, _)| item.session.clone())
        .collect()
}

pub(super) fn lock_named_folders(
    context: Context,
    names: &[String],
) -> Result<(WriteLock, AsideResults<AsideFolder>), Error> {
    let lock = lock_for_writing(context)?;
    let folders = tidied_folders(context, &lock)?;
    let mut folders: HashMap<_, _> = folders.into_iter().map(|it| (it.name.clone(), it)).collect();
    let missing = |name: &String| AsideError::NoSuchEntry { name: name.clone() }.into();
    let named = |name: &String| (name.clone(), folders.remove(name).ok_or_else(|| missing(name)));
    Ok((lock, names.iter().map(named).collect()))
}

pub(super) fn require_dsh_stopped(guards: &Guards) -> Result<(), Error> {
    guards.require_dsh_stopped().map_err(|reason| match reason {
        Reason::DshRunning { process, .. } => AsideError::StoreInUse { process }.into(),
        other => other.into(),
    })
}

/// Changes whenever a row log does, and so whenever its seqs may have.
pub(super) fn state_of_row_logs(sessions: &[Session]) -> String {
    let logs = sessions.iter().filter(|session| session.has_rows());
    let listing: String =
        logs.map(|session| format!("{} {}\n", session.rel, session.bytes)).collect();
    hex::encode(Sha256::digest(listing))
}

/// How many levels `path` lies below one of `roots`. `None` for a root, and for a path with `..`.
pub(super) fn depth_below(roots: &[PathBuf], path: &Path) -> Option<usize> {
    let below = roots.iter().find_map(|root| path.strip_prefix(root).ok())?;
    let is_plain = below.components().all(|part| matches!(part, std::path::Component::Normal(_)));
    Some(below.components().count()).filter(|&depth| is_plain && depth > 0)
}

/// Deletes the entries permanently; the caller must confirm first. `confirmed` is what the question
/// listed. An entry that has changed since, or a new one with the same name, stays.
pub(crate) fn delete_aside(
    context: Context,
    confirmed: &[AsideEntry],
) -> Result<AsideResults, Error> {
    let names: Vec<String> = confirmed.iter().map(|entry| entry.name.clone()).collect();
    let (_lock, folders) = lock_named_folders(context, &names)?;
    let delete = |folder: Result<AsideFolder, Error>, entry: &AsideEntry| {
        let folder = folder?;
        if folder.entry() != *entry {
            return Err(Reason::ChangedMeanwhile.into());
        }
        folder.delete(context)?;
        Ok(entry.clone())
    };
    let pairs = folders.into_iter().zip(confirmed);
    Ok(pairs.map(|((name, folder), entry)| (name, delete(folder, entry))).collect())
}

/// The folders in use, after clearing away what an interrupted change left.
pub(super) fn tidied_folders(context: Context, _: &WriteLock) -> Result<Vec<AsideFolder>, Error> {
    let mut folders = AsideFolder::all(context)?;
    folders.iter().for_each(|folder| folder.remove_if_unused(context));
    folders.retain(|folder| folder.path.exists() && folder.is_in_use());
    Ok(folders)
}
