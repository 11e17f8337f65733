//! Decides what may be set aside, and what goes with it.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::entries::depth_below;
use super::families::Families;
use super::report::{AsideKind, SessionName};
use super::stale_cache::cache_files;
use crate::dsh::cache::files::CacheFile;
use crate::dsh::context::Context;
use crate::dsh::lease::LOCK_FILE;
use crate::dsh::stores::archived_sessions;
use crate::outcome::{AsideError, Error};
use crate::replace::plan::{HasBytes, Plan};
use crate::sessions::Session;
use crate::sessions::read::is_empty_session;
use crate::sessions::scan::{Scan, scan_sessions};
use crate::support::parallel;
use crate::support::paths::resolve;
use crate::support::sizes::SizeCounter;

/// A project's folder, a session's folder, or a file in that.
const DEEPEST: usize = 3;

/// What to set aside.
#[derive(Clone, Debug, Default, Serialize, Deserialize, TS)]
#[serde(default, rename_all = "camelCase")]
pub struct AsideSelection {
    pub sessions: Vec<String>,
    /// Every session that is archived in DSH.
    pub archived: bool,
    /// Every session without a turn.
    pub empty: bool,
    /// The cache entries that have no session, and an oversized single-file cache.
    pub cache: bool,
    /// Stray files, copied folders or stale cache files. A relative path starts at the home if
    /// there is such an entry, and else at the working folder.
    pub paths: Vec<PathBuf>,
}

/// What would become one entry.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct PlannedAside {
    pub kind: AsideKind,
    /// The session's id, or the name of the file or folder.
    pub name: String,
    pub session: Option<String>,
    pub title: Option<String>,
    /// The subagent sessions that go with the session.
    pub subagents: Vec<SessionName>,
    pub bytes: u64,
    #[ts(skip)]
    pub refusal: Option<Error>,
}

/// The moves of one entry.
pub struct AsideStep {
    pub(super) kind: AsideKind,
    /// What moves. The first is what was asked for.
    pub(super) paths: Vec<PathBuf>,
    /// The sessions whose files move. For a session's entry there is one for each path.
    pub(super) sessions: Vec<Session>,
    /// The ids that DSH would no longer find. A copy's id lives on in the original.
    pub(super) leaving: Vec<String>,
}

/// What setting a selection aside would move.
pub type SetAsidePlan = Plan<PlannedAside, AsideStep>;

/// An item with its step, or with its refusal.
pub(crate) type AsidePlanEntry = (PlannedAside, Option<AsideStep>);

impl HasBytes for PlannedAside {
    fn bytes(&self) -> u64 {
        self.bytes
    }
}

pub(crate) fn plan_set_aside(
    context: Context,
    selection: &AsideSelection,
) -> Result<SetAsidePlan, Error> {
    let scan = scan_sessions(context, &[])?;
    let planner = AsidePlanner::new(context, &scan);

    let mut ids: Vec<&String> = selection.sessions.iter().collect();
    if selection.archived {
        let archived = archived_sessions(context.home, context.disk)?;
        ids.extend(scan.sessions.iter().map(|it| &it.id).filter(|id| archived.contains(*id)));
    }
    if selection.empty {
        let empty = |session| is_empty_session(context, session).then_some(&session.id);
        ids.extend(parallel::map(&scan.sessions, empty).into_iter().flatten());
    }
    let mut entries = planner.sessions(&ids);
    entries.extend(selection.paths.iter().map(|path| planner.path(path)));
    if selection.cache {
        entries.extend(planner.cache(|_| true));
    }
    Ok(entries.into_iter().collect())
}

/// Plans many entries from one scan of all sessions.
pub(crate) struct AsidePlanner<'a> {
    context: Context<'a>,
    scan: &'a Scan,
    families: Families<'a>,
    by_folder: HashMap<&'a Path, &'a Session>,
}

impl<'a> AsidePlanner<'a> {
    pub fn new(context: Context<'a>, scan: &'a Scan) -> Self {
        let by_folder = scan.sessions.iter().map(|it| (it.folder.as_path(), it)).collect();
        Self { context, scan, families: Families::of(&scan.sessions), by_folder }
    }

    /// A subagent session that goes with a selected parent has no entry of its own.
    fn sessions(&self, ids: &[&String]) -> Vec<AsidePlanEntry> {
        let mut entries: Vec<_> = ids.iter().map(|id| self.session(id)).collect();
        // A parent's family is larger than that of any of its subagents.
        entries.sort_by_key(|(item, _)| std::cmp::Reverse(item.subagents.len()));
        let mut taken = HashSet::new();
        entries.retain(|(item, _)| {
            let is_new = taken.insert(item.name.clone());
            taken.extend(item.subagents.iter().map(|subagent| subagent.id.clone()));
            is_new
        });
        entries
    }

    /// The session with its subagent sessions.
    pub fn session(&self, id: &str) -> AsidePlanEntry {
        let head = match self.families.head(id) {
            Ok(head) => head,
            Err(error) => return refused(AsideKind::Session, id, error),
        };
        let members = self.families.members(head);
        let step = AsideStep {
            kind: AsideKind::Session,
            paths: members.iter().map(|it| it.folder.clone()).collect(),
            leaving: members.iter().map(|it| it.id.clone()).collect(),
            sessions: members.iter().copied().cloned().collect(),
        };
        let name = |it: &&Session| SessionName { id: it.id.clone(), title: it.title.clone() };
        let item = PlannedAside {
            session: Some(head.id.clone()),
            title: head.title.clone(),
            subagents: members[1..].iter().map(name).collect(),
            ..step.describe(id)
        };
        (item, Some(step))
    }

    /// A stray file or copied folder among the sessions, or one stale cache file. It moves alone.
    pub fn path(&self, given: &Path) -> AsidePlanEntry {
        let shown = given.display().to_string();
        let mut spellings = [self.context.home.root().join(given), given.into()].into_iter();
        let path = spellings.find_map(|path| spelled_as_in_home(self.context, &path));
        let entry =
            path.and_then(|path| match depth_below(self.context.home.session_roots(), &path) {
                Some(depth) => self.among_sessions(path, depth),
                None => self.cache(|file| file.path == path),
            });
        entry.unwrap_or_else(|| {
            refused(AsideKind::Path, &shown, AsideError::NotMovable { path: shown.clone() }.into())
        })
    }

    /// `None` if it is something of DSH's own.
    fn among_sessions(&self, path: PathBuf, depth: usize) -> Option<AsidePlanEntry> {
        let project = path.ancestors().nth(depth - 1)?.file_name()?;
        if depth > DEEPEST
            || path.ends_with(LOCK_FILE)
            || project.to_string_lossy().starts_with('.')
        {
            return None;
        }
        let name = path.file_name()?.to_string_lossy().into_owned();
        let touched: Vec<&Session> = match depth {
            1 => self.scan.sessions.iter().filter(|it| it.folder.starts_with(&path)).collect(),
            _ => {
                path.ancestors().filter_map(|folder| self.by_folder.get(folder).copied()).collect()
            }
        };
        if touched.iter().any(|it| it.log == path && it.superseded().next().is_some()) {
            let error = AsideError::CurrentGeneration { path: path.display().to_string() };
            return Some(refused(AsideKind::Path, &name, error.into()));
        }
        let leaves =
            |id: &&String| self.families.with_id(id).iter().all(|it| it.log.starts_with(&path));
        let step = AsideStep {
            kind: AsideKind::Path,
            leaving: touched.iter().map(|it| &it.id).filter(leaves).cloned().collect(),
            sessions: touched.into_iter().cloned().collect(),
            paths: vec![path],
        };
        Some((step.describe(&name), Some(step)))
    }

    /// The stale cache files that are `wanted`. `None` if there are none.
    fn cache(&self, wanted: impl Fn(&CacheFile) -> bool) -> Option<AsidePlanEntry> {
        let files = cache_files(self.context, self.scan).into_iter();
        let paths: Vec<_> =
            files.filter(|it| it.is_stale && wanted(it)).map(|it| it.path).collect();
        let step =
            AsideStep { kind: AsideKind::Cache, paths, sessions: Vec::new(), leaving: Vec::new() };
        (!step.paths.is_empty()).then(|| (step.describe("cache"), Some(step)))
    }
}

impl PlannedAside {
    fn named(kind: AsideKind, name: &str) -> Self {
        let name = name.into();
        Self {
            kind,
            name,
            session: None,
            title: None,
            subagents: Vec::new(),
            bytes: 0,
            refusal: None,
        }
    }
}

impl AsideStep {
    fn describe(&self, name: &str) -> PlannedAside {
        let mut sizes = SizeCounter::default();
        let bytes = self.paths.iter().map(|path| sizes.of(path)).sum();
        PlannedAside { bytes, ..PlannedAside::named(self.kind, name) }
    }
}

fn refused(kind: AsideKind, name: &str, error: Error) -> AsidePlanEntry {
    (PlannedAside { refusal: Some(error), ..PlannedAside::named(kind, name) }, None)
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
