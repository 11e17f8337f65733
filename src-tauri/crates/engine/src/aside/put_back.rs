//! Returns entries to where they were, and their sessions to their workspaces.

use std::collections::HashMap;
use std::path::PathBuf;

use super::shelf::{Item, Shelf};
use super::{AsideError, AsideKind, Outcomes, PutBack, depth_below, state_of_row_logs};
use crate::guard::Overrides;
use crate::{Engine, Error};

/// The folder of each session of the home, by its id.
type Folders = HashMap<String, PathBuf>;

impl Engine {
    /// In the order of `names`. One that is refused does not stop the others.
    pub fn put_back(
        &self,
        names: &[String],
        overrides: &Overrides,
    ) -> Result<Outcomes<PutBack>, Error> {
        let (_lock, mut shelves) = self.lock_named_shelves(names)?;
        let mut folders: Folders =
            self.sessions()?.into_iter().map(|it| (it.id, it.folder)).collect();
        let stopped = self.require_dsh_stopped(overrides);
        // DSH ignores a member that is missing, so this can come before the moves.
        self.rejoin_workspaces(&mut shelves, &folders, &stopped)?;
        let mut put_back = |shelf: Shelf| {
            self.require_room(&shelf, &folders)?;
            let (entry, restart_dsh) =
                (shelf.entry(), stopped.is_err() && members(&shelf).count() > 0);
            if entry.kind == AsideKind::Cache {
                stopped.clone()?;
            }
            // DSH trusts cached seqs, and no clean can have told a cache that was away.
            if let Some(then) = &shelf.record.row_logs
                && *then != state_of_row_logs(&self.sessions()?)
            {
                return Err(AsideError::CacheOutdated.into());
            }
            let returning = shelf
                .held()
                .filter_map(|(item, _)| Some((item.session.clone()?, self.origin(item))));
            folders.extend(returning);
            shelf.empty(self)?;
            Ok(PutBack { entry, restart_dsh })
        };
        Ok(shelves.into_iter().map(|(name, shelf)| (name, shelf.and_then(&mut put_back))).collect())
    }

    /// Saves each store once. While DSH runs, an entry that needs a change is refused instead.
    fn rejoin_workspaces(
        &self,
        shelves: &mut Outcomes<Shelf>,
        folders: &Folders,
        stopped: &Result<(), Error>,
    ) -> Result<(), Error> {
        if shelves.iter().flat_map(|(_, shelf)| shelf).all(|shelf| members(shelf).count() == 0) {
            return Ok(());
        }
        for mut store in self.workspace_stores()? {
            let mut changed = false;
            for (_, outcome) in &mut *shelves {
                let Ok(shelf) = outcome else { continue };
                let rejoined = self.require_room(shelf, folders).and_then(|()| {
                    for (session, workspace) in members(shelf) {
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
                store.save(self)?;
            }
        }
        Ok(())
    }

    fn require_room(&self, shelf: &Shelf, folders: &Folders) -> Result<(), Error> {
        let roots = [self.home.session_roots(), self.home.storage_roots()].concat();
        let items: Vec<&Item> = shelf.held().map(|(item, _)| item).collect();
        if items.is_empty()
            || items.iter().any(|item| depth_below(&roots, &self.origin(item)).is_none())
        {
            let path = shelf.record_path().display().to_string();
            return Err(AsideError::RecordUnusable { path }.into());
        }
        for item in items {
            // One id in two projects stops DSH from listing any session.
            let twin = item.session.as_ref().and_then(|id| folders.get(id));
            for path in twin.into_iter().chain([&self.origin(item)]) {
                if self.disk.metadata(path)?.is_some() {
                    return Err(AsideError::Occupied { path: path.display().to_string() }.into());
                }
            }
        }
        Ok(())
    }

    fn origin(&self, item: &Item) -> PathBuf {
        self.home.root().join(&item.origin)
    }
}

/// Each session that had a workspace, with it.
fn members(shelf: &Shelf) -> impl Iterator<Item = (&String, &String)> {
    shelf.held().filter_map(|(item, _)| item.session.as_ref().zip(item.workspace.as_ref()))
}
