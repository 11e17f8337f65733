//! Returns entries to where they were, and their sessions to their workspaces.

use std::collections::HashMap;
use std::path::PathBuf;

use super::entries::{depth_below, lock_named_folders, require_dsh_stopped, state_of_row_logs};
use super::folder::{AsideFolder, Item};
use super::report::{AsideKind, AsideResults, PutBack};
use crate::dsh::context::Context;
use crate::dsh::stores::workspace_stores;
use crate::outcome::{AsideError, Error};
use crate::replace::guards::{Guards, Overrides};
use crate::sessions::scan::all_sessions;

/// The folder of each session of the home, by its id.
type SessionFolders = HashMap<String, PathBuf>;

/// In the order of `names`. One that is refused does not stop the others.
pub(crate) fn put_back_entries(
    context: Context,
    names: &[String],
    overrides: &Overrides,
) -> Result<AsideResults<PutBack>, Error> {
    let (_lock, mut folders) = lock_named_folders(context, names)?;
    let mut session_folders: SessionFolders =
        all_sessions(context)?.into_iter().map(|it| (it.id, it.folder)).collect();
    let stopped = require_dsh_stopped(&Guards::new(context, overrides));
    // DSH ignores a member that is missing, so this can come before the moves.
    rejoin_workspaces(context, &mut folders, &session_folders, &stopped)?;
    let mut put_back = |folder: AsideFolder| {
        require_free_places(context, &folder, &session_folders)?;
        let entry = folder.entry();
        let restart_dsh = stopped.is_err() && members(&folder).count() > 0;
        if entry.kind == AsideKind::Cache {
            stopped.clone()?;
        }
        // DSH trusts cached seqs, and a clean cannot have reset a cache that was set aside.
        if let Some(then) = &folder.record.row_logs
            && *then != state_of_row_logs(&all_sessions(context)?)
        {
            return Err(AsideError::CacheOutdated.into());
        }
        let returning = folder
            .held()
            .filter_map(|(item, _)| Some((item.session.clone()?, origin_of(context, item))));
        session_folders.extend(returning);
        folder.move_out(context)?;
        Ok(PutBack { entry, restart_dsh })
    };
    Ok(folders.into_iter().map(|(name, folder)| (name, folder.and_then(&mut put_back))).collect())
}

/// Saves each store once. While DSH runs, an entry that needs a change is refused instead.
fn rejoin_workspaces(
    context: Context,
    folders: &mut AsideResults<AsideFolder>,
    session_folders: &SessionFolders,
    stopped: &Result<(), Error>,
) -> Result<(), Error> {
    if folders.iter().flat_map(|(_, folder)| folder).all(|folder| members(folder).count() == 0) {
        return Ok(());
    }
    for mut store in workspace_stores(context.home, context.disk)? {
        let mut changed = false;
        for (_, outcome) in &mut *folders {
            let Ok(folder) = outcome else { continue };
            let rejoined = require_free_places(context, folder, session_folders).and_then(|()| {
                for (session, workspace) in members(folder) {
                    if store.would_take_back(session, workspace) {
                        stopped.clone()?;
                        store.take_back(session, workspace);
                        changed = true;
                    }
                }
                Ok(())
            });
            if let Err(refusal) = rejoined {
                *outcome = Err(refusal);
            }
        }
        if changed {
            store.save(context.disk)?;
        }
    }
    Ok(())
}

fn require_free_places(
    context: Context,
    folder: &AsideFolder,
    session_folders: &SessionFolders,
) -> Result<(), Error> {
    let roots = [context.home.session_roots(), context.home.storage_roots()].concat();
    let items: Vec<&Item> = folder.held().map(|(item, _)| item).collect();
    if items.is_empty()
        || items.iter().any(|item| depth_below(&roots, &origin_of(context, item)).is_none())
    {
        let path = folder.record_path().display().to_string();
        return Err(AsideError::RecordUnusable { path }.into());
    }
    for item in items {
        // One id in two projects stops DSH from listing any session.
        let twin = item.session.as_ref().and_then(|id| session_folders.get(id));
        for path in twin.into_iter().chain([&origin_of(context, item)]) {
            if context.disk.metadata(path)?.is_some() {
                return Err(AsideError::Occupied { path: path.display().to_string() }.into());
            }
        }
    }
    Ok(())
}

fn origin_of(context: Context, item: &Item) -> PathBuf {
    context.home.root().join(&item.origin)
}

/// The id of each session that was in a workspace, and the id of that workspace.
fn members(folder: &AsideFolder) -> impl Iterator<Item = (&String, &String)> {
    folder.held().filter_map(|(item, _)| item.session.as_ref().zip(item.workspace.as_ref()))
}
