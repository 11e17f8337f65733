//! Carries out a plan to set things aside.

use std::collections::HashSet;
use std::path::PathBuf;

use super::entries::{require_dsh_stopped, state_of_row_logs, tidied_folders};
use super::folder::{AsideFolder, AsideRecord, Item};
use super::plan::{AsideStep, PlannedAside, SetAsidePlan};
use super::report::{AsideEntry, AsideKind, AsideResults};
use super::stale_cache::cache_files;
use crate::dsh::context::Context;
use crate::dsh::stores::{Store, scheduled_sessions, workspace_stores};
use crate::outcome::{AsideError, Error};
use crate::replace::guards::{Guards, Overrides};
use crate::sessions::Session;
use crate::sessions::scan::{require_unchanged, scan_sessions};
use crate::storage::write_lock::{WriteLock, lock_for_writing};

pub(crate) fn set_aside(
    context: Context,
    plan: SetAsidePlan,
    overrides: &Overrides,
) -> Result<AsideResults, Error> {
    let lock = lock_for_writing(context)?;
    let guards = Guards::new(context, overrides);
    let mut mover = AsideMover::new(context, &guards, &lock)?;
    let entries = plan.into_entries().into_iter();
    Ok(entries.map(|(item, step)| (item.name.clone(), mover.carry_out(item, step))).collect())
}

/// Makes many entries, and reads DSH's stores only once for all of them.
pub(crate) struct AsideMover<'a> {
    context: Context<'a>,
    guards: &'a Guards<'a>,
    /// Entries that a crash left half moved.
    unfinished: Vec<AsideFolder>,
    scheduled: HashSet<String>,
    workspaces: Vec<Store>,
}

impl<'a> AsideMover<'a> {
    pub fn new(
        context: Context<'a>,
        guards: &'a Guards<'a>,
        lock: &WriteLock,
    ) -> Result<Self, Error> {
        let mut unfinished = tidied_folders(context, lock)?;
        unfinished.retain(|it| it.record.kind == AsideKind::Session && it.is_unfinished());
        Ok(Self {
            context,
            guards,
            unfinished,
            scheduled: scheduled_sessions(context.home, context.disk)?,
            workspaces: workspace_stores(context.home, context.disk)?,
        })
    }

    pub fn carry_out(
        &mut self,
        item: PlannedAside,
        step: Option<AsideStep>,
    ) -> Result<AsideEntry, Error> {
        let step =
            step.ok_or_else(|| item.refusal.clone().expect("an item without a step was refused"))?;
        if let Some(id) = step.leaving.iter().find(|id| self.scheduled.contains(*id)) {
            return Err(AsideError::Scheduled { id: id.clone() }.into());
        }
        let mut permits = Vec::new();
        for session in &step.sessions {
            let removed = step.paths.iter().find(|path| path.starts_with(&session.folder));
            permits.push(
                self.guards.acquire_for_removal(session, removed.unwrap_or(&session.folder))?,
            );
            require_unchanged(self.context, session, session.generations())?;
        }

        let record = match step.kind {
            AsideKind::Session => self.record_of_sessions(&step.sessions),
            AsideKind::Path => self.record_of_paths(AsideKind::Path, &step.paths),
            AsideKind::Cache => self.record_of_cache(&step.paths)?,
        };
        let is_same =
            |folder: &AsideFolder| folder.record.items[0].origin == record.items[0].origin;
        let folder = match self.unfinished.iter().position(is_same) {
            Some(place) => self.unfinished.swap_remove(place).continued(record.items),
            None => AsideFolder::new(self.context, &item.name, record),
        };
        folder.move_in(self.context)?;
        Ok(folder.entry())
    }

    fn record_of_sessions(&self, sessions: &[Session]) -> AsideRecord {
        let item = |session: &Session| Item {
            origin: self.context.home.relative(&session.folder),
            session: Some(session.id.clone()),
            workspace: self
                .workspaces
                .iter()
                .find_map(|store| store.workspace_of(&session.id))
                .cloned(),
            title: session.title.clone(),
        };
        AsideRecord {
            kind: AsideKind::Session,
            title: sessions[0].title.clone(),
            items: sessions.iter().map(item).collect(),
            ..AsideRecord::default()
        }
    }

    fn record_of_paths(&self, kind: AsideKind, paths: &[PathBuf]) -> AsideRecord {
        let item =
            |path: &PathBuf| Item { origin: self.context.home.relative(path), ..Item::default() };
        AsideRecord { kind, items: paths.iter().map(item).collect(), ..AsideRecord::default() }
    }

    /// Takes those of the planned files that are still stale.
    fn record_of_cache(&self, planned: &[PathBuf]) -> Result<AsideRecord, Error> {
        require_dsh_stopped(self.guards)?;
        let scan = scan_sessions(self.context, &[])?;
        let planned: HashSet<&PathBuf> = planned.iter().collect();
        let mut files = cache_files(self.context, &scan);
        files.retain(|file| file.is_stale && planned.contains(&file.path));
        if files.is_empty() {
            return Err(AsideError::NoStaleCache.into());
        }
        let has_single_file = files.iter().any(|file| file.session.is_none());
        let paths: Vec<PathBuf> = files.into_iter().map(|file| file.path).collect();
        Ok(AsideRecord {
            row_logs: has_single_file.then(|| state_of_row_logs(&scan.sessions)),
            ..self.record_of_paths(AsideKind::Cache, &paths)
        })
    }
}
