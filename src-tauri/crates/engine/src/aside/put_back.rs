//! Returns an entry to where it was, and its sessions to their workspaces.

use super::shelf::{Item, Shelf};
use super::{AsideError, AsideKind, PutBack, depth_below, state_of_row_logs};
use crate::guard::Overrides;
use crate::sessions::Session;
use crate::{Engine, Error};

impl Engine {
    pub fn put_back(&self, name: &str, overrides: &Overrides) -> Result<PutBack, Error> {
        let (_lock, shelf) = self.lock_shelf(name)?;
        let (entry, sessions) = (shelf.entry(), self.sessions()?);
        let items: Vec<&Item> = shelf.held().map(|(item, _)| item).collect();
        self.require_room(&shelf, &items, &sessions)?;
        let stopped = self.require_dsh_stopped(overrides);
        if entry.kind == AsideKind::Cache {
            stopped.clone()?;
        }
        // DSH trusts cached seqs, and no clean can have told a cache that was away.
        if shelf.record.row_logs.as_ref().is_some_and(|then| *then != state_of_row_logs(&sessions))
        {
            return Err(AsideError::CacheOutdated.into());
        }
        let members =
            items.iter().filter_map(|item| item.session.as_ref().zip(item.workspace.as_ref()));
        let members: Vec<_> = members.collect();
        if !members.is_empty() {
            // DSH ignores a member that is missing, so this can come before the move.
            for mut store in self.workspace_stores()? {
                if members
                    .iter()
                    .filter(|(session, workspace)| store.rejoin(session, workspace))
                    .count()
                    > 0
                {
                    stopped.clone()?;
                    store.save(self)?;
                }
            }
        }
        shelf.empty(self)?;
        Ok(PutBack { entry, restart_dsh: !members.is_empty() && stopped.is_err() })
    }

    fn require_room(
        &self,
        shelf: &Shelf,
        items: &[&Item],
        sessions: &[Session],
    ) -> Result<(), Error> {
        let roots = [self.home.session_roots(), self.home.storage_roots()].concat();
        let origin = |item: &Item| self.home.root().join(&item.origin);
        if items.is_empty() || items.iter().any(|item| depth_below(&roots, &origin(item)).is_none())
        {
            return Err(AsideError::RecordUnusable {
                path: shelf.record_path().display().to_string(),
            }
            .into());
        }
        for item in items {
            // One id in two projects stops DSH from listing any session.
            let twin = sessions.iter().find(|session| Some(&session.id) == item.session.as_ref());
            let path = twin.map_or_else(|| origin(item), |twin| twin.folder.clone());
            if self.disk.metadata(&path)?.is_some() {
                return Err(AsideError::Occupied { path: path.display().to_string() }.into());
            }
        }
        Ok(())
    }
}
