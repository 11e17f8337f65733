//! Where a home's space goes, and how much of it can be freed.

mod report;
mod sizes;

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap, HashSet};
use std::fs;
use std::path::PathBuf;

pub use self::report::{Part, PartSize, ProjectSpace, SessionSpace, Space, StaleCache};
pub(crate) use self::sizes::Sizes;
use crate::projections::UNIT;
use crate::report::{FileReport, Trigger};
use crate::sessions::Session;
use crate::settings::Settings;
use crate::spill::{SpillKind, SpillScope, SweepRequest};
use crate::{Engine, Error, Progress, parallel};

/// A log without a turn holds a header and a few settings.
const LARGEST_EMPTY_LOG: u64 = 16 << 10;

/// The bytes of each part, for the home and for each session.
struct Ledger<'a> {
    totals: BTreeMap<Part, u64>,
    rows: Vec<SessionSpace>,
    row_of: HashMap<&'a str, usize>,
}

impl Ledger<'_> {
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

    fn add_session(&mut self, place: usize, session: &Session, removable: u64, sizes: &mut Sizes) {
        let (row, log) = (Some(place), sizes.of(&session.log));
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

impl Engine {
    /// `preview` is a dry run's files. It tells removable fragments from content.
    pub fn space(
        &self,
        scope: &SpillScope,
        preview: &[FileReport],
        progress: &Progress,
    ) -> Result<Space, Error> {
        let (settings, scan) = (Settings::load(&self.home)?, self.scan(&[])?);
        let mut sizes = Sizes::default();
        let archived = self.archived_sessions().unwrap_or_else(|error| {
            sizes.unreadable.push(error.path.display().to_string());
            HashSet::new()
        });
        let mut ledger = Ledger {
            totals: BTreeMap::new(),
            rows: self.session_rows(&scan.sessions, &archived),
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
            let after =
                file.map_or(session.bytes, |it| it.bytes_possible.unwrap_or(it.bytes_after));
            ledger.add_session(place, session, session.bytes.saturating_sub(after), &mut sizes);
        }

        let mut stale_cache = StaleCache::default();
        for file in self.cache_files(&scan) {
            ledger.add_for(file.session.as_deref(), Part::Cache, sizes.of(&file.path));
            if file.is_stale && file.session.is_some() {
                stale_cache.orphans += 1;
                stale_cache.orphan_bytes += file.bytes;
            } else if file.is_stale {
                stale_cache.oversized_bytes += file.bytes;
            }
        }

        let (scope, trigger) = (scope.clone(), Trigger::default());
        let request =
            SweepRequest { scope, trigger, dry_run: true, journal: false, root: None, days: None };
        let sweep = request.for_home(self, &settings);
        let (mut spill, folders) =
            sweep.run_noting_folders(&self.disk, &|| progress.is_cancelled());
        spill.name_sessions(&scan.sessions);
        self.within_home(folders).for_each(|folder| sizes.skip(folder));
        let mut freeable =
            BTreeMap::from([(Part::Cache, stale_cache.orphan_bytes + stale_cache.oversized_bytes)]);
        for group in &spill.groups {
            let part = if group.kind == SpillKind::Spill { Part::Spill } else { Part::Subprocess };
            ledger.add_for(group.session.as_deref(), part, group.bytes);
            *freeable.entry(part).or_default() += group.swept_bytes;
        }

        for (part, path) in self.remaining_places() {
            ledger.add(None, part, sizes.of(&path));
        }
        Ok(Space {
            total_bytes: ledger.totals.values().sum(),
            parts: Part::ALL.map(|part| part_size(part, &ledger.totals, &freeable)).into(),
            projects: by_project(&scan.sessions, ledger.rows),
            stale_cache,
            spill,
            unreadable: sizes.unreadable,
        })
    }

    /// Says which sessions are archived or empty, and measures nothing.
    pub fn session_states(&self) -> Result<Vec<SessionSpace>, Error> {
        Ok(self.session_rows(&self.sessions()?, &self.archived_sessions()?))
    }

    fn session_rows(&self, sessions: &[Session], archived: &HashSet<String>) -> Vec<SessionSpace> {
        parallel::map(sessions, |session| SessionSpace {
            id: session.id.clone(),
            title: session.title.clone(),
            archived: archived.contains(&session.id),
            empty: self.is_empty(session),
            bytes: 0,
            parts: BTreeMap::new(),
        })
    }

    fn is_empty(&self, session: &Session) -> bool {
        let outline = || self.outline(session.current(), &Progress::default().meter(0));
        session.bytes <= LARGEST_EMPTY_LOG
            && outline().is_ok_and(|it| it.is_sound() && it.turns() == 0)
    }

    /// Those of `real_paths` that lie in the home, spelled as the home is.
    fn within_home(
        &self,
        real_paths: impl IntoIterator<Item = PathBuf>,
    ) -> impl Iterator<Item = PathBuf> {
        let real_home = dunce::canonicalize(self.home.root()).ok();
        let respell = move |path: PathBuf| {
            Some(self.home.root().join(path.strip_prefix(real_home.as_ref()?).ok()?))
        };
        real_paths.into_iter().filter_map(respell)
    }

    /// Each takes what the ones before have left. The home may be a link, so we take its entries.
    fn remaining_places(&self) -> Vec<(Part, PathBuf)> {
        let root = self.home.root();
        let mut places =
            vec![(Part::Aside, self.aside_folder()), (Part::Attachments, root.join("attachments"))];
        places.extend(self.home.storage_roots().iter().map(|root| (Part::Cache, root.join(UNIT))));
        places.extend(
            fs::read_dir(root).into_iter().flatten().flatten().map(|it| (Part::Other, it.path())),
        );
        places
    }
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
