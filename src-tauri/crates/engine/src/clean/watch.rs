//! Notices when a session crosses the thresholds, between runs. That is cheap: an unchanged log is
//! never read again, and of a growing log only the new frames are read.

use std::cell::LazyCell;
use std::collections::BTreeMap;
use std::io::BufReader;
use std::path::PathBuf;

use dsh_vacuum_log::{self as log, NEWEST_FORMAT, Strategy, Tally};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::writer_watch::WriterWatch;
use crate::dsh::context::Context;
use crate::outcome::Error;
use crate::sessions::scan::{list_sessions, with_details};
use crate::sessions::scan_cache::{PassResult, ScanCache};
use crate::sessions::thresholds::Thresholds;
use crate::sessions::{FileStamp, Session};
use crate::storage::settings::Settings;
use crate::storage::state::State;
use crate::support::disk::DiskResult;

const VERSION: u32 = 1;

/// News about one session.
#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Notice {
    pub kind: NoticeKind,
    pub session: Session,
}

/// What a notice tells, the least serious first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum NoticeKind {
    Crossed,
    /// Past the thresholds, and big enough to endanger DSH.
    Dangerous,
    NewerFormat,
}

/// Watches one home. Its memory is `dsh-session-vacuum/watch.json`, so each notice is given once,
/// also across restarts. Its first look ever reports only what is dangerous or too new.
#[derive(Default)]
pub struct Watcher {
    /// Held only while it cannot be saved, so that the tray stays small however large the home.
    unsaved: Option<Memory>,
    sessions: usize,
    writers: WriterWatch,
}

/// The content of `watch.json`.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
struct Memory {
    version: u32,
    /// By the log's path from the home.
    logs: BTreeMap<String, Watched>,
}

/// What is remembered of one log.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct Watched {
    seen: FileStamp,
    /// Its fragments when it was last read to its end, and its stamp then.
    counted: Option<(FileStamp, Tally)>,
    told: Option<NoticeKind>,
}

fn path(context: Context) -> PathBuf {
    context.home.own_dir().join("watch.json")
}

impl Watcher {
    /// How many the last call listed, which is what a call costs.
    pub fn sessions(&self) -> usize {
        self.sessions
    }

    /// Lists the sessions without reading a log, and records any evidence of an unseen writer.
    pub(crate) fn look_for_writer(&mut self, context: Context) -> Result<Vec<Session>, Error> {
        let (sessions, _) = list_sessions(context, &[], &State::load(context)?)?;
        self.sessions = sessions.len();
        self.writers.look(context, &sessions)?;
        Ok(sessions)
    }

    /// What is new since the last call. Nothing while the settings have `enabled: false`.
    pub(crate) fn poll(&mut self, context: Context) -> Result<Vec<Notice>, Error> {
        let settings = Settings::load(context.home)?;
        if !settings.enabled {
            self.writers = WriterWatch::default();
            return Ok(Vec::new());
        }
        let sessions = self.look_for_writer(context)?;
        let cache = LazyCell::new(|| ScanCache::load(context.home));
        let is_saved = self.unsaved.is_none();
        let before = self.unsaved.take().or_else(|| load(context));
        let mut memory = Memory { version: VERSION, logs: BTreeMap::new() };
        let mut notices = Vec::new();
        for session in sessions {
            let known = before.as_ref().and_then(|memory| memory.logs.get(&session.rel));
            let unchanged = known.filter(|known| known.seen == session.stamp()).cloned();
            let mut watched =
                unchanged.unwrap_or_else(|| recount(context, &cache, &session, known));
            let kind = notice_kind(&session, &watched, &settings);
            let is_news =
                kind > watched.told && (before.is_some() || kind > Some(NoticeKind::Crossed));
            // Only a log that is cleaned, or no longer qualifies, can cross again.
            watched.told = kind.map(|kind| watched.told.map_or(kind, |told| told.max(kind)));
            memory.logs.insert(session.rel.clone(), watched);
            if let Some(kind) = kind.filter(|_| is_news) {
                notices.push(Notice { kind, session: with_details(context, session, &cache) });
            }
        }
        if !is_saved || before.as_ref() != Some(&memory) {
            self.unsaved = save(context, &memory).err().map(|_| memory);
        }
        Ok(notices)
    }
}

fn save(context: Context, memory: &Memory) -> DiskResult<()> {
    context.disk.create_folder(&context.home.own_dir())?;
    context.disk.replace(&path(context), &serde_json::to_vec(memory).unwrap_or_default())
}

fn load(context: Context) -> Option<Memory> {
    let bytes = context.disk.read(&path(context)).ok()??;
    serde_json::from_slice(&bytes).ok().filter(|memory: &Memory| memory.version == VERSION)
}

fn recount(
    context: Context,
    cache: &ScanCache,
    session: &Session,
    known: Option<&Watched>,
) -> Watched {
    let seen = session.stamp();
    let earlier =
        known.and_then(|known| known.counted).filter(|(stamp, _)| seen.is_append_to(stamp));
    let tally = match cache.measure(session, Strategy::Clean) {
        Some(PassResult::Summary(summary)) => Some(summary.tally),
        _ => count(context, session, earlier),
    };
    Watched {
        seen,
        counted: tally.map(|tally| (seen, tally)).or(earlier),
        told: known.and_then(|it| it.told),
    }
}

/// `None` for a log that is damaged, or was caught in the middle of an append.
fn count(
    context: Context,
    session: &Session,
    earlier: Option<(FileStamp, Tally)>,
) -> Option<Tally> {
    session.require_readable().ok()?;
    let survey = |offset, tally| {
        let file = BufReader::with_capacity(128 << 10, context.disk.open(&session.log).ok()?);
        Some(log::survey(file, (session.encoding(), session.format), offset..session.bytes, tally))
    };
    if let Some((stamp, tally)) = earlier {
        match survey(stamp.bytes, tally)? {
            Ok(tally) => return Some(tally),
            Err(log::Error::Fault(fault)) if fault.is_at_tail() => return None,
            // The file may have been replaced after all.
            Err(_) => {}
        }
    }
    survey(0, Tally::default())?.ok()
}

fn notice_kind(session: &Session, watched: &Watched, settings: &Settings) -> Option<NoticeKind> {
    if session.format > NEWEST_FORMAT {
        return Some(NoticeKind::NewerFormat);
    }
    let (_, tally) = watched.counted?;
    let is_cleanable = !session.never_clean && (session.has_rows() || settings.v4_streams);
    let kind = if session.is_dangerous() { NoticeKind::Dangerous } else { NoticeKind::Crossed };
    (is_cleanable && Thresholds::of(settings).shortfall(&tally).is_none()).then_some(kind)
}
