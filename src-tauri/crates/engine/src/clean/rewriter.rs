//! Picks the strongest method that is safe for a log, and runs it or takes its result from the scan
//! cache.

use std::collections::HashMap;
use std::io;
use std::path::PathBuf;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

use dsh_vacuum_log::{self as log, Strategy, Summary, Tally, Verdict};

use super::request::{Policy, RunRequest};
use crate::dsh::attachments::issues_now;
use crate::dsh::cache;
use crate::dsh::context::Context;
use crate::dsh::plugin_stores::plugin_stores;
use crate::outcome::{FileReport, Meaning, Reason, RepackReason};
use crate::replace::draft::Draft;
use crate::sessions::Session;

use crate::sessions::scan_cache::{PassResult, ScanCache};
use crate::sessions::thresholds::Thresholds;
use crate::storage::settings::Settings;
use crate::support::progress::Meter;

/// One log to clean.
pub(super) struct Task<'a> {
    pub session: &'a Session,
    /// Set if an earlier attempt has shown that the log must keep its seqs.
    pub repack_reason: Option<RepackReason>,
}

impl<'a> Task<'a> {
    pub fn new(session: &'a Session) -> Self {
        Self { session, repack_reason: None }
    }
}

/// Where a pass puts the new log.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Output {
    /// Nowhere: it is only measured and verified.
    Discard,
    Draft,
}

/// A finished pass over a sound log.
pub(super) struct Rewrite {
    /// It has a result only if the log is past the thresholds.
    pub summary: Summary,
    pub verdict: Option<Meaning>,
    pub strategy: Strategy,
    pub repack_reason: Option<RepackReason>,
    /// The new log, if the pass wrote one.
    pub draft: Option<Draft>,
}

impl Rewrite {
    /// A report with the figures of this pass, and no status yet.
    pub fn report(&self, session: &Session) -> FileReport {
        let summary = &self.summary;
        FileReport {
            title: summary.title.clone().or_else(|| session.title.clone()),
            events_before: Some(summary.events),
            events_after: Some(summary.result.map_or(summary.events, |result| result.events)),
            repack_reason: self.repack_reason.clone(),
            verdict: self.verdict,
            ..FileReport::of(session).counted(summary.method, &summary.tally)
        }
    }
}

/// Rewrites the logs of one run.
pub(super) struct Rewriter<'a> {
    context: Context<'a>,
    cache: &'a ScanCache,
    row_log_ids: Vec<String>,
    pub thresholds: Thresholds,
    force_slim: bool,
    /// Set once a log of this home has been healed, in this run or an earlier one.
    pub repack_only: AtomicBool,
    /// Looked up at most once in a run, and only if a row log needs it.
    plugin_stores: OnceLock<Result<HashMap<String, PathBuf>, RepackReason>>,
    single_file_problem: OnceLock<Option<RepackReason>>,
}

impl<'a> Rewriter<'a> {
    pub fn new(
        context: Context<'a>,
        cache: &'a ScanCache,
        sessions: &[Session],
        request: &RunRequest,
        settings: &Settings,
    ) -> Self {
        let force_slim = request.overrides.force_slim;
        // After a Repack few lines are left to remove, though a forced Slim removes most events.
        let takes_any_log = force_slim || request.policy != Policy::Ordinary;
        let row_logs = sessions.iter().filter(|session| session.has_rows());
        Self {
            context,
            cache,
            row_log_ids: row_logs.map(|session| session.id.clone()).collect(),
            thresholds: if takes_any_log {
                Thresholds::default()
            } else {
                Thresholds::of(settings)
            },
            force_slim,
            repack_only: AtomicBool::new(false),
            plugin_stores: OnceLock::new(),
            single_file_problem: OnceLock::new(),
        }
    }

    /// Whether an earlier scan has found that a clean would leave this log alone.
    pub fn is_known_to_be_below_thresholds(&self, session: &Session) -> bool {
        matches!(self.cache.measure(session, Strategy::Clean),
            Some(PassResult::Summary(summary)) if !self.is_past_thresholds(&summary.tally))
    }

    /// Uses Slim or collapse if it can, and Repack if something may depend on the log's seqs.
    pub fn rewrite(&self, task: &Task, meter: &Meter, output: Output) -> Result<Rewrite, Reason> {
        let session = task.session;
        let repack = |reason| self.repack(session, meter, output, reason);
        if let Some(reason) = task.repack_reason.clone().or_else(|| self.obstacle_in_home(session))
        {
            return repack(reason);
        }
        let strategy = if self.force_slim { Strategy::ForceSlim } else { Strategy::Clean };
        let (result, draft) = self.pass(session, strategy, meter, output)?;
        let summary = match result {
            PassResult::Summary(summary) => summary,
            PassResult::Obstacle(obstacle) => return repack(RepackReason::InLog(obstacle)),
            PassResult::Fault(fault) => return Err(Reason::Fault(fault)),
        };
        // A real run learns whether DSH's cache can be reset by trying it. A preview has to look.
        let would_renumber = session.has_rows() && summary.result.is_some();
        if would_renumber
            && output == Output::Discard
            && let Some(problem) = self.cache_problem(session)
        {
            return repack(problem);
        }
        Ok(Rewrite {
            verdict: self.verdict(&summary),
            summary,
            strategy,
            repack_reason: None,
            draft,
        })
    }

    fn repack(
        &self,
        session: &Session,
        meter: &Meter,
        output: Output,
        reason: RepackReason,
    ) -> Result<Rewrite, Reason> {
        let strategy = Strategy::KeepSeqs;
        let (result, draft) = self.pass(session, strategy, meter, output)?;
        match result {
            PassResult::Summary(summary) => Ok(Rewrite {
                verdict: self.verdict(&summary),
                summary,
                strategy,
                repack_reason: Some(reason),
                draft,
            }),
            PassResult::Fault(fault) => Err(Reason::Fault(fault)),
            PassResult::Obstacle(it) => Err(Reason::of_log_error(it.into(), &session.log)),
        }
    }

    fn verdict(&self, summary: &Summary) -> Option<Meaning> {
        let issues = issues_now(self.context.home, &summary.verdict);
        issues.first().map(|issue| Meaning::of_effect(issue.effect))
    }

    /// A second clean would change nothing, so the next scan does not have to read the new log.
    pub fn remember_cleaned(&self, session: &Session, strategy: Strategy, summary: &Summary) {
        // A verdict names rows, and those of a row log have moved.
        if session.has_rows() && summary.verdict != Verdict::default() {
            return;
        }
        let Some(cleaned) = session.with_new_log(self.context.disk) else { return };
        let Some(result) = summary.result.filter(|result| result.bytes == cleaned.bytes) else {
            return;
        };
        let tally = Tally { removable: 0, runs: 0, ..summary.tally };
        let summary = Summary { tally, events: result.events, result: None, ..summary.clone() };
        self.cache.remember(&cleaned, strategy, PassResult::Summary(summary));
    }

    fn is_past_thresholds(&self, tally: &Tally) -> bool {
        self.thresholds.shortfall(tally).is_none()
    }

    /// What the scan cache knows, unless the log has to be read to get a result or a draft.
    fn cached_pass(
        &self,
        session: &Session,
        strategy: Strategy,
        output: Output,
    ) -> Option<PassResult> {
        match self.cache.measure(session, strategy)? {
            PassResult::Summary(summary) if !self.is_past_thresholds(&summary.tally) => {
                Some(PassResult::Summary(Summary { result: None, ..summary }))
            }
            PassResult::Summary(summary) if output == Output::Draft || summary.result.is_none() => {
                None
            }
            known => Some(known),
        }
    }

    fn pass(
        &self,
        session: &Session,
        strategy: Strategy,
        meter: &Meter,
        output: Output,
    ) -> Result<(PassResult, Option<Draft>), Reason> {
        if let Some(known) = self.cached_pass(session, strategy, output) {
            return Ok((known, None));
        }
        let disk = self.context.disk;
        let source = meter.reader(disk.open(&session.log).map_err(Reason::of_read)?);
        let mut draft = (output == Output::Draft).then(|| Draft::beside(disk, &session.log));
        let sink: log::Sink = match &mut draft {
            Some(draft) => draft,
            None => &mut io::sink(),
        };
        let is_worth = |tally: &Tally| self.is_past_thresholds(tally);
        let result = match log::shrink(source, (session.encoding(), strategy), &is_worth, sink) {
            // The guards go by the file's name, and the method by its header.
            Ok(summary) if summary.version != session.format => return Err(Reason::WrongVersion),
            Ok(summary) => PassResult::Summary(summary),
            Err(log::Error::Obstacle(obstacle)) => PassResult::Obstacle(obstacle),
            Err(log::Error::Fault(fault)) => PassResult::Fault(fault),
            Err(error) => return Err(Reason::of_log_error(error, &session.log)),
        };
        self.cache.remember(session, strategy, result.clone());
        // A pass that stopped removes its draft here, because the next pass needs that file name.
        let draft = draft.filter(|_| matches!(result, PassResult::Summary(_)));
        Ok((result, draft))
    }

    /// Why a row log must keep its seqs, whatever it holds.
    fn obstacle_in_home(&self, session: &Session) -> Option<RepackReason> {
        if !session.has_rows() {
            return None;
        }
        if self.repack_only.load(Ordering::Relaxed) {
            return Some(RepackReason::HealedHome);
        }
        if self.context.home.has_unknown_storage_root() {
            return Some(RepackReason::UnknownStorage);
        }
        if self.force_slim {
            return None;
        }
        let store_at =
            |path: &PathBuf| RepackReason::PluginStore { path: path.display().to_string() };
        let find_stores = || {
            plugin_stores(self.context.home, &self.row_log_ids)
                .map_err(|error| store_at(&error.path))
        };
        match self.plugin_stores.get_or_init(find_stores) {
            Ok(stores) => stores.get(&session.id).map(store_at),
            Err(unreadable) => Some(unreadable.clone()),
        }
    }

    /// Why DSH's cache could not be reset for this session.
    fn cache_problem(&self, session: &Session) -> Option<RepackReason> {
        let Context { home, disk, .. } = self.context;
        if let Err(error) = cache::check_record_files(home, disk, &session.id) {
            return Some(error.into());
        }
        let check = || cache::check_single_files(home, disk).err().map(Into::into);
        self.single_file_problem.get_or_init(check).clone()
    }
}
