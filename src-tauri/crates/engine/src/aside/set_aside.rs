//! Decides what may be set aside, and what goes with it.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use super::shelf::{Item, Record, Shelf};
use super::{AsideEntry, AsideError, AsideKind, Outcomes, depth_below, state_of_row_logs};
use crate::guard::{Guard, Overrides, Sentry};
use crate::home::spelling::resolve;
use crate::lease::LOCK_FILE;
use crate::sessions::{Scan, Session};
use crate::stores::CacheFile;
use crate::{Engine, Error};

/// A project's folder, a session's folder, or a file in that.
const DEEPEST: usize = 3;

impl Engine {
    /// Each goes with its subagent sessions, and one that has gone so has no outcome of its own.
    pub fn set_aside_sessions(
        &self,
        ids: &[String],
        overrides: &Overrides,
    ) -> Result<Outcomes, Error> {
        let (_lock, mut unfinished) = self.lock_shelves()?;
        unfinished.retain(|shelf| shelf.record.kind == AsideKind::Session && shelf.is_unfinished());
        let (sessions, sentry) = (self.sessions()?, self.sentry(overrides));
        let (scheduled, workspaces) = (self.scheduled_sessions()?, self.workspace_stores()?);
        let families = Families::of(&sessions);
        let item = |session: &&Session| Item {
            origin: self.relative(&session.folder),
            session: Some(session.id.clone()),
            workspace: workspaces.iter().find_map(|store| store.workspace_of(&session.id)).cloned(),
        };
        let mut ids: Vec<&String> = ids.iter().collect();
        ids.sort_by_key(|id| families.head(id).is_ok_and(|session| session.subagent));
        let (mut outcomes, mut gone) = (Vec::new(), HashSet::new());
        for id in ids {
            if gone.contains(id) {
                continue;
            }
            let outcome = families.head(id).and_then(|head| {
                let family = families.members(head, &gone);
                let _guards = guard_all(&family, &scheduled, &sentry)?;
                let items: Vec<Item> = family.iter().map(item).collect();
                let earlier =
                    unfinished.iter().position(|it| it.record.items[0].origin == items[0].origin);
                let shelf = match earlier {
                    Some(place) => unfinished.swap_remove(place).continued(items),
                    None => {
                        let (kind, title) = (AsideKind::Session, head.title.clone());
                        Shelf::new(self, id, Record { kind, title, items, ..Record::default() })
                    }
                };
                shelf.fill(self)?;
                gone.extend(family.iter().map(|session| &session.id));
                Ok(shelf.entry())
            });
            outcomes.push((id.clone(), outcome));
        }
        Ok(outcomes)
    }

    /// A stray file or copied folder among the sessions, or one stale cache file. It moves alone.
    /// A relative path starts at the home if there is such an entry, else at the working folder.
    pub fn set_aside_path(&self, path: &Path, overrides: &Overrides) -> Result<AsideEntry, Error> {
        let (_lock, scan) = (self.lock_shelves()?, self.scan(&[])?);
        let refused = || AsideError::NotMovable { path: path.display().to_string() };
        let mut spellings = [self.home.root().join(path), path.into()].into_iter();
        let path = spellings.find_map(|path| self.respelled(&path)).ok_or_else(refused)?;
        if let Some(file) =
            self.cache_files(&scan).into_iter().find(|it| it.is_stale && it.path == path)
        {
            return self.shelve_cache(&[file], &scan, overrides);
        }
        let depth = depth_below(self.home.session_roots(), &path).ok_or_else(refused)?;
        let project = path.ancestors().nth(depth - 1).and_then(Path::file_name).unwrap_or_default();
        if depth > DEEPEST
            || path.ends_with(LOCK_FILE)
            || project.to_string_lossy().starts_with('.')
        {
            return Err(refused().into());
        }
        let touches = |session: &&Session| {
            session.folder.starts_with(&path) || path.starts_with(&session.folder)
        };
        let touched: Vec<&Session> = scan.sessions.iter().filter(touches).collect();
        if touched
            .iter()
            .any(|session| session.log == path && session.superseded().next().is_some())
        {
            return Err(AsideError::CurrentGeneration { path: path.display().to_string() }.into());
        }
        // A schedule lives on with the original of a copy, and with the log beside a stray file.
        let stays =
            |id: &String| scan.sessions.iter().any(|it| it.id == *id && !it.log.starts_with(&path));
        let scheduled = self.scheduled_sessions()?.into_iter().filter(|id| !stays(id)).collect();
        let _guards = guard_all(&touched, &scheduled, &self.sentry(overrides))?;
        let items = vec![Item { origin: self.relative(&path), ..Item::default() }];
        let label = path.file_name().unwrap_or_default().to_string_lossy();
        let shelf =
            Shelf::new(self, &label, Record { kind: AsideKind::Path, items, ..Record::default() });
        shelf.fill(self).map(|()| shelf.entry())
    }

    /// The cache entries that have no session, and an oversized single-file cache.
    pub fn set_aside_cache(&self, overrides: &Overrides) -> Result<AsideEntry, Error> {
        let (_lock, scan) = (self.lock_shelves()?, self.scan(&[])?);
        let stale: Vec<CacheFile> =
            self.cache_files(&scan).into_iter().filter(|it| it.is_stale).collect();
        if stale.is_empty() {
            return Err(AsideError::NoStaleCache.into());
        }
        self.shelve_cache(&stale, &scan, overrides)
    }

    fn shelve_cache(
        &self,
        files: &[CacheFile],
        scan: &Scan,
        overrides: &Overrides,
    ) -> Result<AsideEntry, Error> {
        self.require_dsh_stopped(overrides)?;
        let items = files
            .iter()
            .map(|file| Item { origin: self.relative(&file.path), ..Item::default() })
            .collect();
        let row_logs =
            files.iter().any(|it| it.session.is_none()).then(|| state_of_row_logs(&scan.sessions));
        let shelf = Shelf::new(
            self,
            "cache",
            Record { kind: AsideKind::Cache, items, row_logs, ..Record::default() },
        );
        shelf.fill(self).map(|()| shelf.entry())
    }

    /// An existing entry as the home's roots spell it. `None` if links lead it out of them.
    fn respelled(&self, path: &Path) -> Option<PathBuf> {
        let path = resolve(path);
        let real = match path.symlink_metadata().ok()?.is_symlink() {
            true => path.parent()?.canonicalize().ok()?.join(path.file_name()?),
            false => path.canonicalize().ok()?,
        };
        let mut roots = self.home.session_roots().iter().chain(self.home.storage_roots());
        roots.find_map(|root| Some(root.join(real.strip_prefix(root.canonicalize().ok()?).ok()?)))
    }
}

fn guard_all(
    sessions: &[&Session],
    scheduled: &HashSet<String>,
    sentry: &Sentry,
) -> Result<Vec<Guard>, Error> {
    if let Some(session) = sessions.iter().find(|session| scheduled.contains(&session.id)) {
        return Err(AsideError::Scheduled { id: session.id.clone() }.into());
    }
    sessions.iter().map(|session| Ok(sentry.admit(session)?)).collect()
}

struct Families<'a> {
    by_id: HashMap<&'a str, Vec<&'a Session>>,
    subagents: HashMap<&'a str, Vec<&'a Session>>,
}

impl<'a> Families<'a> {
    fn of(sessions: &'a [Session]) -> Self {
        let mut families = Self { by_id: HashMap::new(), subagents: HashMap::new() };
        for session in sessions {
            families.by_id.entry(&session.id).or_default().push(session);
            if let Some(parent) = session.parent.as_ref().filter(|_| session.subagent) {
                families.subagents.entry(parent).or_default().push(session);
            }
        }
        families
    }

    fn head(&self, id: &str) -> Result<&'a Session, Error> {
        match self.by_id.get(id).map(Vec::as_slice) {
            Some([session]) => Ok(session),
            Some(_) => Err(Error::AmbiguousSession { id: id.into() }),
            None => Err(Error::NoSuchSession { id: id.into() }),
        }
    }

    /// `head` first, then its subagents and theirs. A user's forks stand alone.
    fn members(&self, head: &'a Session, gone: &HashSet<&String>) -> Vec<&'a Session> {
        let (mut members, mut seen, mut next) = (vec![head], HashSet::from([&head.id]), 0);
        while let Some(parent) = members.get(next) {
            let children = self.subagents.get(parent.id.as_str()).into_iter().flatten();
            members.extend(
                children.filter(|child| !gone.contains(&child.id) && seen.insert(&child.id)),
            );
            next += 1;
        }
        members
    }
}
