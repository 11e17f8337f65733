//! Finds the sessions of a home, and what their headers and the caches say of them.

use std::collections::HashSet;
use std::fs::File;
use std::io::BufReader;
use std::path::{Path, PathBuf};

use dsh_vacuum_log::{Encoding, read_header};

use super::walk::{self, Tree};
use super::{Facts, LogFile, Session};
use crate::encoding::decode_segment;
use crate::engine::milliseconds;
use crate::scan_cache::ScanCache;
use crate::state::State;
use crate::{Engine, Error, Reason, parallel, projections};

pub(crate) struct Scan {
    /// Largest first.
    pub sessions: Vec<Session>,
    pub tree: Tree,
    pub cache: ScanCache,
    pub state: State,
}

impl Engine {
    /// Largest first.
    pub fn sessions(&self) -> Result<Vec<Session>, Error> {
        Ok(self.scan(&[])?.sessions)
    }

    pub fn session(&self, id: &str) -> Result<Session, Error> {
        Ok(self.named_sessions(&[id.into()])?.remove(0))
    }

    /// Largest first. Each id must name exactly one session.
    pub fn named_sessions(&self, ids: &[String]) -> Result<Vec<Session>, Error> {
        let sessions = if ids.is_empty() { Vec::new() } else { self.scan_named(ids)?.sessions };
        let mut seen = HashSet::new();
        match sessions.iter().find(|session| !seen.insert(&session.id)) {
            Some(twin) => Err(Error::AmbiguousSession { id: twin.id.clone() }),
            None => Ok(sessions),
        }
    }

    /// As [`Self::scan`], but each of `ids` must exist.
    pub(crate) fn scan_named(&self, ids: &[String]) -> Result<Scan, Error> {
        let scan = self.scan(ids)?;
        let found: HashSet<&String> = scan.sessions.iter().map(|it| &it.id).collect();
        match ids.iter().find(|id| !found.contains(id)) {
            Some(id) => Err(Error::NoSuchSession { id: id.clone() }),
            None => Ok(scan),
        }
    }

    /// The sessions with these ids, or all if there are none.
    pub(crate) fn scan(&self, ids: &[String]) -> Result<Scan, Error> {
        let state = State::load(self)?;
        let (cache, walked) = std::thread::scope(|scope| {
            let cache = scope.spawn(|| ScanCache::load(&self.home));
            let walked = self.walk(ids, &state);
            (cache.join().unwrap_or_default(), walked)
        });
        let (sessions, tree) = walked?;
        let facts = parallel::map(&sessions, |session| self.facts(session, &cache));
        let sessions =
            sessions.into_iter().zip(facts).map(|(it, facts)| it.with_facts(facts)).collect();
        Ok(Scan { sessions, tree, cache, state })
    }

    /// Opens no log, so no session has a title, project or parent.
    pub(crate) fn walk(
        &self,
        ids: &[String],
        state: &State,
    ) -> Result<(Vec<Session>, Tree), Error> {
        let mut tree = walk::tree(&self.home)?;
        if !ids.is_empty() {
            let ids: HashSet<&String> = ids.iter().collect();
            tree.folders.retain(|folder| ids.contains(&id_of(folder)));
            tree.strays.clear();
            tree.unreadable.clear();
        }
        let marked =
            |it: Session| Session { never_clean: state.never_clean.contains(&it.id), ..it };
        let read = |folder: &PathBuf| {
            let files = walk::log_files(folder)?;
            Ok(self.bare_session(folder, files).map(marked))
        };
        let found = parallel::map(&std::mem::take(&mut tree.folders), read).into_iter();
        let mut sessions: Vec<Session> =
            found.filter_map(|it| it.map_err(|error| tree.unreadable.push(error)).ok()?).collect();
        sessions.sort_unstable_by(|a, b| b.bytes.cmp(&a.bytes).then_with(|| a.rel.cmp(&b.rel)));
        Ok((sessions, tree))
    }

    pub(crate) fn described(&self, session: Session, cache: &ScanCache) -> Session {
        let facts = self.facts(&session, cache);
        session.with_facts(facts)
    }

    /// The same session, with its files as they are now.
    pub(crate) fn refreshed(&self, session: &Session) -> Result<Session, Reason> {
        let files = walk::log_files(&session.folder).map_err(Reason::of_read)?;
        let vanished = || Reason::Vanished { path: session.log.display().to_string() };
        let fresh = self.bare_session(&session.folder, files).ok_or_else(vanished)?;
        Ok(Session { never_clean: session.never_clean, ..fresh.with_facts(session.facts()) })
    }

    /// `path` from the home with `/`, or whole if it lies outside.
    pub fn relative(&self, path: &Path) -> String {
        let path = path.strip_prefix(self.home.root()).unwrap_or(path);
        path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
    }

    fn bare_session(&self, folder: &Path, files: Vec<LogFile>) -> Option<Session> {
        let logs = files.iter().enumerate().filter(|(_, file)| file.name.is_log());
        let (current, log) =
            logs.max_by_key(|(_, it)| (it.name.version, it.name.encoding == Encoding::Zstd))?;
        let mut session = Session {
            id: id_of(folder),
            title: None,
            project: None,
            parent: None,
            subagent: false,
            format: log.name.version,
            bytes: log.metadata.len(),
            modified_ms: log.metadata.modified().map_or(0, milliseconds),
            backup_bytes: 0,
            never_clean: false,
            folder: folder.into(),
            log: log.path.clone(),
            rel: self.relative(&log.path),
            files,
            current,
        };
        session.backup_bytes = session.backups().map(|file| file.metadata.len()).sum();
        Some(session)
    }

    fn facts(&self, session: &Session, cache: &ScanCache) -> Facts {
        if let Some(known) = cache.facts(session) {
            return known;
        }
        let file = session.metadata().is_file().then(|| File::open(&session.log).ok()).flatten();
        let reader = file.map(|file| BufReader::with_capacity(1024, file));
        let Some(header) = reader.and_then(|it| read_header(it, session.encoding()).ok()) else {
            return Facts::default();
        };
        Facts {
            title: projections::title(&self.home, &header).or_else(|| cache.last_title(session)),
            project: header.cwd,
            parent: header.parent,
            subagent: header.subagent,
        }
    }
}

fn id_of(folder: &Path) -> String {
    let name = folder.file_name().unwrap_or_default().to_string_lossy();
    decode_segment(&name).unwrap_or_else(|| name.into_owned())
}
