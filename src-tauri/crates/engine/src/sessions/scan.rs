//! Finds the sessions of a home, and what their headers and the caches say of them.

use std::collections::HashSet;
use std::fs::File;
use std::io::BufReader;
use std::path::{Path, PathBuf};

use dsh_vacuum_log::read_header;

use super::FileStamp;
use super::scan_cache::ScanCache;
use super::walk;
use super::walk::{LogFile, Tree};
use super::{Details, Session};
use crate::dsh::cache;
use crate::dsh::context::Context;
use crate::dsh::encoding::decode_segment;
use crate::dsh::home::Home;
use crate::outcome::{Error, Reason};
use crate::storage::state::State;
use crate::support::clock::milliseconds;

use crate::support::parallel;

/// The sessions of a home, with what was loaded to list them.
pub(crate) struct Scan {
    /// Largest first.
    pub sessions: Vec<Session>,
    pub tree: Tree,
    pub cache: ScanCache,
    pub state: State,
}

/// Largest first.
pub(crate) fn all_sessions(context: Context) -> Result<Vec<Session>, Error> {
    Ok(scan_sessions(context, &[])?.sessions)
}

pub(crate) fn find_session(context: Context, id: &str) -> Result<Session, Error> {
    Ok(named_sessions(context, &[id.into()])?.remove(0))
}

/// Largest first. Each id must name exactly one session.
pub(crate) fn named_sessions(context: Context, ids: &[String]) -> Result<Vec<Session>, Error> {
    let sessions = if ids.is_empty() { Vec::new() } else { scan_named(context, ids)?.sessions };
    let mut seen = HashSet::new();
    match sessions.iter().find(|session| !seen.insert(&session.id)) {
        Some(twin) => Err(Error::AmbiguousSession { id: twin.id.clone() }),
        None => Ok(sessions),
    }
}

/// As [`scan_sessions`], but each of `ids` must exist.
pub(crate) fn scan_named(context: Context, ids: &[String]) -> Result<Scan, Error> {
    let scan = scan_sessions(context, ids)?;
    let found: HashSet<&String> = scan.sessions.iter().map(|it| &it.id).collect();
    match ids.iter().find(|id| !found.contains(id)) {
        Some(id) => Err(Error::NoSuchSession { id: id.clone() }),
        None => Ok(scan),
    }
}

/// The sessions with these ids, or all if there are none.
pub(crate) fn scan_sessions(context: Context, ids: &[String]) -> Result<Scan, Error> {
    let state = State::load(context)?;
    let (cache, walked) = std::thread::scope(|scope| {
        let cache = scope.spawn(|| ScanCache::load(context.home));
        let walked = list_sessions(context, ids, &state);
        (cache.join().unwrap_or_default(), walked)
    });
    let (sessions, tree) = walked?;
    let details = parallel::map(&sessions, |session| read_details(context, session, &cache));
    let sessions =
        sessions.into_iter().zip(details).map(|(it, details)| it.with(details)).collect();
    Ok(Scan { sessions, tree, cache, state })
}

/// Opens no log, so no session has a title, project or parent.
pub(crate) fn list_sessions(
    context: Context,
    ids: &[String],
    state: &State,
) -> Result<(Vec<Session>, Tree), Error> {
    let mut tree = walk::tree(context.home)?;
    if !ids.is_empty() {
        let ids: HashSet<&String> = ids.iter().collect();
        tree.folders.retain(|folder| ids.contains(&id_of(folder)));
        tree.strays.clear();
        tree.unreadable.clear();
    }
    let marked = |it: Session| Session { never_clean: state.never_clean.contains(&it.id), ..it };
    let read = |folder: &PathBuf| {
        let files = walk::log_files(folder)?;
        Ok(bare_session(context, folder, files).map(marked))
    };
    let found = parallel::map(&std::mem::take(&mut tree.folders), read).into_iter();
    let mut sessions: Vec<Session> =
        found.filter_map(|it| it.map_err(|error| tree.unreadable.push(error)).ok()?).collect();
    sessions.sort_unstable_by(|a, b| b.bytes.cmp(&a.bytes).then_with(|| a.rel.cmp(&b.rel)));
    Ok((sessions, tree))
}

pub(crate) fn with_details(context: Context, session: Session, cache: &ScanCache) -> Session {
    let details = read_details(context, &session, cache);
    session.with(details)
}

/// The same session, with its files as they are now.
pub(crate) fn reread_session(context: Context, session: &Session) -> Result<Session, Reason> {
    let files = walk::log_files(&session.folder).map_err(Reason::of_read)?;
    let vanished = || Reason::Vanished { path: session.log.display().to_string() };
    let fresh = bare_session(context, &session.folder, files).ok_or_else(vanished)?;
    Ok(Session { never_clean: session.never_clean, ..fresh.with(session.details()) })
}

fn bare_session(context: Context, folder: &Path, files: Vec<LogFile>) -> Option<Session> {
    let logs = files.iter().enumerate().filter(|(_, file)| file.name.is_log());
    let (current, log) = logs.max_by_key(|(_, it)| it.name.precedence())?;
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
        rel: context.home.relative(&log.path),
        files,
        current,
    };
    session.backup_bytes = session.backups().map(|file| file.metadata.len()).sum();
    Some(session)
}

fn read_details(context: Context, session: &Session, cache: &ScanCache) -> Details {
    if let Some(known) = cache.details(session) {
        return known;
    }
    let file = session.metadata().is_file().then(|| File::open(&session.log).ok()).flatten();
    let reader = file.map(|file| BufReader::with_capacity(1024, file));
    let header = reader.and_then(|it| read_header(it, session.encoding()).ok());
    // A log whose header is damaged is known only by its folder.
    let id = header.as_ref().map_or(&session.id, |header| &header.id);
    let created_at = header.as_ref().map(|header| header.created_at);
    let title = cache::title(context.home, id, created_at).or_else(|| cache.last_title(session));
    match header {
        Some(it) => Details { title, project: it.cwd, parent: it.parent, subagent: it.subagent },
        None => Details { title, ..Details::default() },
    }
}

fn id_of(folder: &Path) -> String {
    let name = folder.file_name().unwrap_or_default().to_string_lossy();
    decode_segment(&name).unwrap_or_else(|| name.into_owned())
}

/// Fails unless the session's log and the files in `also` are as they were when it was scanned, and
/// no newer generation has appeared.
pub(crate) fn require_unchanged<'a>(
    context: Context,
    session: &'a Session,
    also: impl IntoIterator<Item = &'a LogFile>,
) -> Result<(), Reason> {
    let vanished = || Reason::Vanished { path: session.log.display().to_string() };
    let current =
        walk::current_log(&session.folder).map_err(Reason::of_read)?.ok_or_else(vanished)?;
    for file in also.into_iter().chain([session.current()]) {
        let stamp =
            context.disk.metadata(&file.path).map_err(Reason::of_read)?.as_ref().map(FileStamp::of);
        if current != session.log || stamp != Some(FileStamp::of(&file.metadata)) {
            return Err(Reason::ChangedMeanwhile);
        }
    }
    Ok(())
}

/// The ids of a home's sessions. `None` if some folder cannot be listed.
pub(crate) fn session_ids(home: &Home) -> Option<HashSet<String>> {
    let tree = walk::tree(home).ok().filter(|tree| tree.unreadable.is_empty())?;
    Some(tree.folders.iter().map(|folder| id_of(folder)).collect())
}
