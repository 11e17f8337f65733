//! Where a home's space goes, and how much of it can be freed.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap, HashSet};
use std::fs;
use std::path::PathBuf;

use super::report::{LargeFile, Part, PartSize, ProjectSpace, SessionSpace, Space, StaleCache};
use super::spill::{SpillKind, SpillScope, SweepRequest, Swept};
use crate::aside::folder::aside_root;
use crate::aside::stale_cache::cache_files;
use crate::clean::RunRequest;
use crate::clean::run::run_clean;
use crate::dsh::cache::CACHE_NAME;
use crate::dsh::context::Context;
use crate::dsh::stores::archived_sessions;
use crate::outcome::{Error, FileReport, Reason, Trigger};
use crate::sessions::Session;
use crate::sessions::read::is_empty_session;
use crate::sessions::scan::{all_sessions, scan_sessions};
use crate::storage::settings::Settings;
use crate::support::parallel;
use crate::support::progress::Progress;
use crate::support::sizes::SizeCounter;

const MOST_LARGE_FILES: usize = 10;

/// The bytes of each part, for the home and for each session.
struct Usage<'a> {
    totals: BTreeMap<Part, u64>,
    rows: Vec<SessionSpace>,
    row_of: HashMap<&'a str, usize>,
}

impl Usage<'_> {
    fn add(&mut self, row: Option<usize>, part: Part, bytes: u64) {
        *self.totals.entry(part).or_default() += bytes;
        if let Some(row) = row.filter(|_| bytes > 0).map(|place| &mut self.rows[place]) {
            row.bytes += bytes;
            *row.parts.entry(part).or_default() += bytes;
        }
    }

    fn add_for(&mut self, session: Option<&str>, part: Part, bytes: u64) {
        self.add(session.and_then(|id| self.row_of.get(id).copied()), part, bytes);
    }

    fn add_session(
        &mut self,
        place: usize,
        session: &Session,
        removable: u64,
        sizes: &mut SizeCounter,
    ) {
        let row = Some(place);
        let log = sizes.of(&session.log);
        match self.rows[place] {
            SessionSpace { archived: true, .. } => self.add(row, Part::Archived, log),
            SessionSpace { empty: true, .. } => self.add(row, Part::Empty, log),
            _ => {
                self.add(row, Part::Content, log.saturating_sub(removable));
                self.add(row, Part::Fragments, removable.min(log));
            }
        }
        session.backups().for_each(|file| self.add(row, Part::Backups, sizes.of(&file.path)));
        session.superseded().for_each(|file| self.add(row, Part::Superseded, sizes.of(&file.path)));
        self.add(row, Part::Other, sizes.of(&session.folder));
    }
}

/// Runs a preview, and then measures.
pub(crate) fn preview_and_measure(
    context: Context,
    scope: &SpillScope,
    progress: &Progress,
) -> Result<Space, Error> {
    let request = RunRequest { dry_run: true, ..RunRequest::default() };
    let preview = run_clean(context, &request, progress, &|_| {})?;
    measure_space(context, scope, &preview.files, progress)
}

/// `preview` is the files of a dry run. It tells removable fragments from content.
pub(crate) fn measure_space(
    context: Context,
    scope: &SpillScope,
    preview: &[FileReport],
    progress: &Progress,
) -> Result<Space, Error> {
    let settings = Settings::load(context.home)?;
    let scan = scan_sessions(context, &[])?;
    let mut sizes = SizeCounter::default();
    let archived = archived_sessions(context.home, context.disk).unwrap_or_else(|error| {
        sizes.unreadable.push(error.path.display().to_string());
        HashSet::new()
    });
    let mut usage = Usage {
        totals: BTreeMap::new(),
        rows: session_rows(context, &scan.sessions, &archived),
        row_of: scan
            .sessions
            .iter()
            .enumerate()
            .map(|(place, it)| (it.id.as_str(), place))
            .collect(),
    };
    let previewed: HashMap<&str, &FileReport> =
        preview.iter().map(|it| (it.rel.as_str(), it)).collect();
    for (place, session) in scan.sessions.iter().enumerate() {
        let file =
            previewed.get(session.rel.as_str()).filter(|it| it.bytes_before == session.bytes);
        let after = file.map_or(session.bytes, |it| it.bytes_possible.unwrap_or(it.bytes_after));
        usage.add_session(place, session, session.bytes.saturating_sub(after), &mut sizes);
    }

    let mut stale_cache = StaleCache::default();
    for file in cache_files(context, &scan) {
        usage.add_for(file.session.as_deref(), Part::Cache, sizes.of(&file.path));
        if file.is_stale && file.session.is_some() {
            stale_cache.orphans += 1;
            stale_cache.orphan_bytes += file.bytes;
        } else if file.is_stale {
            stale_cache.oversized_bytes += file.bytes;
        }
    }

    let scope = scope.clone();
    let trigger = Trigger::default();
    let request =
        SweepRequest { scope, trigger, dry_run: true, journal: false, root: None, days: None };
    let sweep = request.for_home(context, &settings);
    let Swept { report: mut spill, folders, .. } =
        sweep.run(context.disk, context.processes, progress);
    spill.name_sessions(&scan.sessions);
    within_home(context, folders).for_each(|folder| sizes.skip(folder));
    let mut freeable =
        BTreeMap::from([(Part::Cache, stale_cache.orphan_bytes + stale_cache.oversized_bytes)]);
    for group in &spill.groups {
        let part = if group.kind == SpillKind::Spill { Part::Spill } else { Part::Subprocess };
        usage.add_for(group.session.as_deref(), part, group.bytes);
        *freeable.entry(part).or_default() += group.swept_bytes;
    }

    let mut large_files = Vec::new();
    for (part, path) in remaining_places(context) {
        sizes.large_files.clear();
        usage.add(None, part, sizes.of(&path));
        if part == Part::Other {
            let named = |(path, bytes): &(PathBuf, u64)| LargeFile {
                path: context.home.relative(path),
                bytes: *bytes,
            };
            large_files.extend(sizes.large_files.iter().map(named));
        }
    }
    large_files.sort_by_key(|file| Reverse(file.bytes));
    large_files.truncate(MOST_LARGE_FILES);
    if progress.is_cancelled() {
        return Err(Reason::Cancelled.into());
    }
    Ok(Space {
        total_bytes: usage.totals.values().sum(),
        parts: Part::ALL.map(|part| part_size(part, &usage.totals, &freeable)).into(),
        projects: by_project(&scan.sessions, usage.rows),
        stale_cache,
        spill,
        large_files,
        unreadable: sizes.unreadable,
    })
}

/// Says which sessions are archived or empty, and measures nothing.
pub(crate) fn session_states(context: Context) -> Result<Vec<SessionSpace>, Error> {
    Ok(session_rows(
        context,
        &all_sessions(context)?,
        &archived_sessions(context.home, context.disk)?,
    ))
}

fn session_rows(
    context: Context,
    sessions: &[Session],
    archived: &HashSet<String>,
) -> Vec<SessionSpace> {
    parallel::map(sessions, |session| SessionSpace {
        id: session.id.clone(),
        title: session.title.clone(),
        archived: archived.contains(&session.id),
        empty: is_empty_session(context, session),
        bytes: 0,
        parts: BTreeMap::new(),
    })
}

/// Those of `real_paths` that lie in the home, spelled as the home is.
fn within_home(
    context: Context,
    real_paths: impl IntoIterator<Item = PathBuf>,
) -> impl Iterator<Item = PathBuf> {
    let real_home = dunce::canonicalize(context.home.root()).ok();
    let respell = move |path: PathBuf| {
        Some(context.home.root().join(path.strip_prefix(real_home.as_ref()?).ok()?))
    };
    real_paths.into_iter().filter_map(respell)
}

/// Each place counts only the files that no earlier one has counted. The home itself may be a
/// link, so its entries are listed.
fn remaining_places(context: Context) -> Vec<(Part, PathBuf)> {
    let root = context.home.root();
    let mut places =
        vec![(Part::Aside, aside_root(context)), (Part::Attachments, root.join("attachments"))];
    places.extend(
        context.home.storage_roots().iter().map(|root| (Part::Cache, root.join(CACHE_NAME))),
    );
    places.extend(
        fs::read_dir(root).into_iter().flatten().flatten().map(|it| (Part::Other, it.path())),
    );
    places
}

fn part_size(part: Part, totals: &BTreeMap<Part, u64>, freeable: &BTreeMap<Part, u64>) -> PartSize {
    let bytes = totals.get(&part).copied().unwrap_or(0);
    let freeable_bytes = match part {
        Part::Content | Part::Attachments | Part::Other => 0,
        Part::Fragments
        | Part::Backups
        | Part::Aside
        | Part::Superseded
        | Part::Archived
        | Part::Empty => bytes,
        Part::Cache | Part::Spill | Part::Subprocess => freeable.get(&part).copied().unwrap_or(0),
    };
    PartSize { part, bytes, freeable_bytes }
}

fn by_project(sessions: &[Session], rows: Vec<SessionSpace>) -> Vec<ProjectSpace> {
    let mut grouped: BTreeMap<Option<String>, Vec<SessionSpace>> = BTreeMap::new();
    for (session, row) in sessions.iter().zip(rows) {
        grouped.entry(session.project.clone()).or_default().push(row);
    }
    let mut projects = Vec::new();
    for (project, mut sessions) in grouped {
        sessions.sort_by_key(|row| Reverse(row.bytes));
        projects.push(ProjectSpace {
            project,
            bytes: sessions.iter().map(|row| row.bytes).sum(),
            sessions,
        });
    }
    projects.sort_by_key(|project| Reverse(project.bytes));
    projects
}
