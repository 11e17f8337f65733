//! Picks the strongest method that is safe for a log, and runs it or recalls its result.

use std::collections::HashMap;
use std::io;
use std::path::PathBuf;
use std::sync::OnceLock;

use dsh_vacuum_log::{self as log, Plan, Summary, Tally};

use super::RunRequest;
use crate::progress::Meter;
use crate::report::Trigger;
use crate::scan_cache::{Measure, ScanCache};
use crate::sessions::Session;
use crate::settings::Settings;
use crate::swap::Draft;
use crate::{Engine, Reason, RepackReason, projections};

pub(super) struct Shrinker<'a> {
    engine: &'a Engine,
    cache: &'a ScanCache,
    /// The ids of the row logs.
    row_ids: Vec<String>,
    pub thresholds: Thresholds,
    force_slim: bool,
    pub repack_only: bool,
    plugin_stores: OnceLock<Result<HashMap<String, PathBuf>, RepackReason>>,
    single_file_problem: OnceLock<Option<RepackReason>>,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Thresholds {
    fragments: u64,
    ratio: f64,
}

pub(super) struct Outcome {
    /// It has a result only if the log is past the thresholds.
    pub summary: Summary,
    pub plan: Plan,
    pub repack_reason: Option<RepackReason>,
    /// Holds the result, if one was to be written.
    pub draft: Option<Draft>,
}

impl Thresholds {
    pub fn of(settings: &Settings) -> Self {
        Self { fragments: settings.min_chunk_rows, ratio: settings.min_ratio }
    }

    pub fn shortfall(self, tally: &Tally) -> Option<Reason> {
        let percent = |ratio: f64| (ratio * 1000.0).floor() / 10.0;
        if tally.removable == 0 {
            Some(Reason::NothingToRemove)
        } else if tally.removable < self.fragments {
            Some(Reason::TooFewFragments { found: tally.removable, needed: self.fragments })
        } else if tally.ratio() < self.ratio {
            Some(Reason::LowRatio {
                percent: percent(tally.ratio()),
                needed_percent: percent(self.ratio),
            })
        } else {
            None
        }
    }
}

impl<'a> Shrinker<'a> {
    pub fn new(
        engine: &'a Engine,
        cache: &'a ScanCache,
        sessions: &[Session],
        (request, settings): (&RunRequest, &Settings),
        repack_only: bool,
    ) -> Self {
        let force_slim = request.overrides.force_slim;
        // After a Repack few lines are left to remove, though a forced Slim removes most events.
        let unconditional = force_slim || request.trigger == Trigger::Rescue;
        let thresholds =
            if unconditional { Thresholds::default() } else { Thresholds::of(settings) };
        let (plugin_stores, single_file_problem) = (OnceLock::new(), OnceLock::new());
        Self {
            engine,
            cache,
            row_ids: sessions.iter().filter(|it| it.has_rows()).map(|it| it.id.clone()).collect(),
            thresholds,
            force_slim,
            repack_only,
            plugin_stores,
            single_file_problem,
        }
    }

    /// Whether an earlier scan has found that a clean would leave this log alone.
    pub fn is_known_to_fall_short(&self, session: &Session) -> bool {
        matches!(self.cache.measure(session, Plan::Clean),
            Some(Measure::Summary(summary)) if self.thresholds.shortfall(&summary.tally).is_some())
    }

    /// With `write`, the result goes into a draft.
    pub fn shrink(&self, session: &Session, meter: &Meter, write: bool) -> Result<Outcome, Reason> {
        if let Some(reason) = session.has_rows().then(|| self.outside_obstacle(session)).flatten() {
            return self.repack(session, meter, write, reason);
        }
        let plan = if self.force_slim { Plan::ForceSlim } else { Plan::Clean };
        let obstacle = match self.measure(session, plan, meter, write)? {
            (Measure::Obstacle(obstacle), _) => RepackReason::InLog(obstacle),
            (Measure::Fault(fault), _) => return Err(Reason::Fault(fault)),
            (Measure::Summary(summary), draft) => {
                let renumbers = session.has_rows() && summary.result.is_some();
                // A real run finds out by trying.
                match (renumbers && !write).then(|| self.cache_problem(session)).flatten() {
                    Some(problem) => problem,
                    None => return Ok(Outcome { summary, plan, repack_reason: None, draft }),
                }
            }
        };
        self.repack(session, meter, write, obstacle)
    }

    pub fn repack(
        &self,
        session: &Session,
        meter: &Meter,
        write: bool,
        why: RepackReason,
    ) -> Result<Outcome, Reason> {
        let plan = Plan::KeepSeqs;
        match self.measure(session, plan, meter, write)? {
            (Measure::Summary(summary), draft) => {
                Ok(Outcome { summary, plan, repack_reason: Some(why), draft })
            }
            (Measure::Fault(fault), _) => Err(Reason::Fault(fault)),
            (Measure::Obstacle(it), _) => Err(Reason::of_log_error(it.into(), &session.log)),
        }
    }

    /// Cleaning twice equals cleaning once, so the next scan need not read the new log.
    pub fn note_cleaned(&self, cleaned: &Session, plan: Plan, summary: &Summary) {
        let Some(result) = summary.result.filter(|result| result.bytes == cleaned.bytes) else {
            return;
        };
        let tally = Tally { removable: 0, runs: 0, ..summary.tally };
        let summary = Summary { tally, events: result.events, result: None, ..summary.clone() };
        self.cache.remember(cleaned, plan, Measure::Summary(summary));
    }

    fn measure(
        &self,
        session: &Session,
        plan: Plan,
        meter: &Meter,
        write: bool,
    ) -> Result<(Measure, Option<Draft>), Reason> {
        let is_worth = |tally: &Tally| self.thresholds.shortfall(tally).is_none();
        match self.cache.measure(session, plan) {
            Some(Measure::Summary(summary)) if !is_worth(&summary.tally) => {
                return Ok((Measure::Summary(Summary { result: None, ..summary }), None));
            }
            Some(Measure::Summary(summary)) if write || summary.result.is_none() => {}
            Some(measure) => return Ok((measure, None)),
            None => {}
        }
        let source = meter.reader(self.engine.disk.open(&session.log).map_err(Reason::of_read)?);
        let mut draft = write.then(|| Draft::beside(&self.engine.disk, &session.log));
        let sink: log::Sink = match &mut draft {
            Some(draft) => draft,
            None => &mut io::sink(),
        };
        let measure = match log::shrink(source, (session.encoding(), plan), &is_worth, sink) {
            // The guards go by the file's name, and the method by its header.
            Ok(summary) if summary.version != session.format => return Err(Reason::WrongVersion),
            Ok(summary) => Measure::Summary(summary),
            Err(log::Error::Obstacle(obstacle)) => Measure::Obstacle(obstacle),
            Err(log::Error::Fault(fault)) => Measure::Fault(fault),
            Err(error) => return Err(Reason::of_log_error(error, &session.log)),
        };
        self.cache.remember(session, plan, measure.clone());
        Ok((measure, draft))
    }

    fn outside_obstacle(&self, session: &Session) -> Option<RepackReason> {
        if self.repack_only {
            return Some(RepackReason::HealedHome);
        }
        if self.engine.home.has_unknown_storage_root() {
            return Some(RepackReason::UnknownStorage);
        }
        let find_stores = || {
            projections::plugin_stores(&self.engine.home, &self.row_ids).map_err(|error| {
                RepackReason::PluginStore { path: error.path.display().to_string() }
            })
        };
        match self.plugin_stores.get_or_init(find_stores) {
            _ if self.force_slim => None,
            Ok(stores) => Some(RepackReason::PluginStore {
                path: stores.get(&session.id)?.display().to_string(),
            }),
            Err(unreadable) => Some(unreadable.clone()),
        }
    }

    fn cache_problem(&self, session: &Session) -> Option<RepackReason> {
        let check_single_files =
            || projections::check_single_files(self.engine).err().map(Into::into);
        (projections::check_record_files(self.engine, &session.id).err().map(Into::into))
            .or_else(|| self.single_file_problem.get_or_init(check_single_files).clone())
    }
}
