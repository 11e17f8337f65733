//! Decides what may be set aside, and what goes with it.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use super::entries::{depth_below, lock_folders, require_dsh_stopped, state_of_row_logs};
use super::folder::{AsideFolder, AsideRecord, Item};
use super::report::{AsideEntry, AsideKind, AsideResults};
use super::stale_cache::cache_files;
use crate::dsh::cache::files::CacheFile;
use crate::dsh::context::Context;
use crate::dsh::lease::LOCK_FILE;
use crate::dsh::stores::{scheduled_sessions, workspace_stores};
use crate::outcome::{AsideError, Error};
use crate::replace::guards::{Guards, Overrides, Permit};
use crate::sessions::Session;
use crate::sessions::scan::{Scan, all_sessions, scan_sessions};
use crate::support::paths::resolve;

/// A project's folder, a session's folder, or a file in that.
const DEEPEST: usize = 3;

/// Each goes with its subagent sessions, and one that has gone so has no outcome of its own.
pub(crate) fn set_aside_sessions(
    context: Context,
    ids: &[String],
    overrides: &Overrides,
) -> Result<AsideResults, Error> {
    let (_lock, mut unfinished) = lock_folders(context)?;
    unfinished.retain(|folder| folder.record.kind == AsideKind::Session && folder.is_unfinished());
    let sessions = all_sessions(context)?;
    let guards = Guards::new(context, overrides);
    let scheduled = scheduled_sessions(context.home, context.disk)?;
    let workspaces = workspace_stores(context.home, context.disk)?;
    let families = Families::of(&sessions);
    let item = |session: &&Session| Item {
        origin: context.home.relative(&session.folder),
        session: Some(session.id.clone()),
        workspace: workspaces.iter().find_map(|store| store.workspace_of(&session.id)).cloned(),
    };
    let mut ids: Vec<&String> = ids.iter().collect();
    ids.sort_by_key(|id| families.head(id).is_ok_and(|session| session.subagent));
    let mut outcomes = Vec::new();
    let mut gone = HashSet::new();
    for id in ids {
        if gone.contains(id) {
            continue;
        }
        let outcome = families.head(id).and_then(|head| {
            let family = families.members(head, &gone);
            let _permits = acquire_all(&family, &scheduled, &guards)?;
            let items: Vec<Item> = family.iter().map(item).collect();
            let earlier =
                unfinished.iter().position(|it| it.record.items[0].origin == items[0].origin);
            let folder = match earlier {
                Some(place) => unfinished.swap_remove(place).continued(items),
                None => {
                    let kind = AsideKind::Session;
                    let title = head.title.clone();
                    AsideFolder::new(
                        context,
                        id,
                        AsideRecord { kind, title, items, ..AsideRecord::default() },
                    )
                }
            };
            folder.move_in(context)?;
            gone.extend(family.iter().map(|session| &session.id));
            Ok(folder.entry())
        });
        outcomes.push((id.clone(), outcome));
    }
    Ok(outcomes)
}

/// A stray file or copied folder among the sessions, or one stale cache file. It moves alone.
/// A relative path starts at the home if there is such an entry, else at the working folder.
pub(crate) fn set_aside_path(
    context: Context,
    path: &Path,
    overrides: &Overrides,
) -> Result<AsideEntry, Error> {
    let _lock = lock_folders(context)?;
    let scan = scan_sessions(context, &[])?;
    let refused = || AsideError::NotMovable { path: path.display().to_string() };
    let mut spellings = [context.home.root().join(path), path.into()].into_iter();
    let path = spellings.find_map(|path| spelled_as_in_home(context, &path)).ok_or_else(refused)?;
    if let Some(file) =
        cache_files(context, &scan).into_iter().find(|it| it.is_stale && it.path == path)
    {
        return set_aside_cache_files(context, &[file], &scan, overrides);
    }
    let depth = depth_below(context.home.session_roots(), &path).ok_or_else(refused)?;
    let project = path.ancestors().nth(depth - 1).and_then(Path::file_name).unwrap_or_default();
    if depth > DEEPEST || path.ends_with(LOCK_FILE) || project.to_string_lossy().starts_with('.') {
        return Err(refused().into());
    }
    let touches =
        |session: &&Session| session.folder.starts_with(&path) || path.starts_with(&session.folder);
    let touched: Vec<&Session> = scan.sessions.iter().filter(touches).collect();
    if touched.iter().any(|session| session.log == path && session.superseded().next().is_some()) {
        return Err(AsideError::CurrentGeneration { path: path.display().to_string() }.into());
    }
    // A schedule lives on with the original of a copy, and with the log beside a stray file.
    let stays =
        |id: &String| scan.sessions.iter().any(|it| it.id == *id && !it.log.starts_with(&path));
    let scheduled = scheduled_sessions(context.home, context.disk)?
        .into_iter()
        .filter(|id| !stays(id))
        .collect();
    let _permits = acquire_all(&touched, &scheduled, &Guards::new(context, overrides))?;
    let items = vec![Item { origin: context.home.relative(&path), ..Item::default() }];
    let label = path.file_name().unwrap_or_default().to_string_lossy();
    let folder = AsideFolder::new(
        context,
        &label,
        AsideRecord { kind: AsideKind::Path, items, ..AsideRecord::default() },
    );
    folder.move_in(context).map(|()| folder.entry())
}

/// The cache entries that have no session, and an oversized single-file cache.
pub(crate) fn set_aside_cache(
    context: Context,
    overrides: &Overrides,
) -> Result<AsideEntry, Error> {
    let _lock = lock_folders(context)?;
    let scan = scan_sessions(context, &[])?;
    let stale: Vec<CacheFile> =
        cache_files(context, &scan).into_iter().filter(|it| it.is_stale).collect();
    if stale.is_empty() {
        return Err(AsideError::NoStaleCache.into());
    }
    set_aside_cache_files(context, &stale, &scan, overrides)
}

fn set_aside_cache_files(
    context: Context,
    files: &[CacheFile],
    scan: &Scan,
    overrides: &Overrides,
) -> Result<AsideEntry, Error> {
    require_dsh_stopped(context, overrides)?;
    let items = files
        .iter()
        .map(|file| Item { origin: context.home.relative(&file.path), ..Item::default() })
        .collect();
    let row_logs =
        files.iter().any(|it| it.session.is_none()).then(|| state_of_row_logs(&scan.sessions));
    let folder = AsideFolder::new(
        context,
        "cache",
        AsideRecord { kind: AsideKind::Cache, items, row_logs, ..AsideRecord::default() },
    );
    folder.move_in(context).map(|()| folder.entry())
}

/// An existing entry as the home's roots spell it. `None` if links lead it out of them.
fn spelled_as_in_home(context: Context, path: &Path) -> Option<PathBuf> {
    let path = resolve(path);
    let real = match path.symlink_metadata().ok()?.is_symlink() {
        true => path.parent()?.canonicalize().ok()?.join(path.file_name()?),
        false => path.canonicalize().ok()?,
    };
    let mut roots = context.home.session_roots().iter().chain(context.home.storage_roots());
    roots.find_map(|root| Some(root.join(real.strip_prefix(root.canonicalize().ok()?).ok()?)))
}

fn acquire_all(
    sessions: &[&Session],
    scheduled: &HashSet<String>,
    guards: &Guards,
) -> Result<Vec<Permit>, Error> {
    if let Some(session) = sessions.iter().find(|session| scheduled.contains(&session.id)) {
        return Err(AsideError::Scheduled { id: session.id.clone() }.into());
    }
    sessions
        .iter()
        .map(|session| Ok(guards.acquire_for_removal(session, &session.folder)?))
        .collect()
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
        let mut members = vec![head];
        let mut seen = HashSet::from([&head.id]);
        let mut next = 0;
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
