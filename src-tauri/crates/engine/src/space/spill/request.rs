//! A sweep on behalf of a home: its roots, period, session titles and journal.

use std::collections::HashMap;
use std::path::PathBuf;
use std::time::SystemTime;

use serde_json::json;

use super::report::{SweepReport, SweepWarning};
use super::scope::SpillScope;
use super::sweep::{FileSet, OwnFiles, Sweep, Swept};
use crate::dsh::context::Context;
use crate::dsh::encoding::session_hash;
use crate::dsh::patches::{Patches, Service};
use crate::outcome::{Error, Reason, Trigger};
use crate::sessions::Session;
use crate::sessions::scan::all_sessions;
use crate::storage::journal::{self, JournalLine};
use crate::storage::settings::Settings;
use crate::support::progress::Progress;

/// The parameters of one sweep.
#[derive(Clone, Debug)]
pub struct SweepRequest {
    pub scope: SpillScope,
    pub trigger: Trigger,
    pub dry_run: bool,
    /// Whether the journal gets a line.
    pub journal: bool,
    /// The only root to sweep.
    pub root: Option<PathBuf>,
    /// A period that overrides every setting.
    pub days: Option<u32>,
}

impl SweepRequest {
    /// The sweep for a user who has no home, and so no settings.
    pub fn without_home(&self) -> Sweep {
        Sweep {
            temp: self.root.is_none().then(|| self.scope.temp.clone()),
            roots: self.root.iter().cloned().collect(),
            period_days: self.days.map_or_else(|| self.scope.period(None), Ok),
            now: SystemTime::now(),
            dry_run: self.dry_run,
            own_files: None,
            only: None,
        }
    }

    pub(crate) fn for_home(&self, context: Context, settings: &Settings) -> Sweep {
        let mut sweep = Sweep { now: (context.clock)(), ..self.without_home() };
        match (self.days, settings.cleanup_period_days) {
            (Some(_), _) => {}
            (None, Some(0)) => sweep.period_days = Ok(0),
            (None, own_days) => {
                sweep.period_days = self.scope.period(Some(context.home));
                // Another home keeps its files longer, so ours counts only for what is surely ours.
                let shorter = own_days.filter(|&days| sweep.period_days != Ok(days));
                let own_files = |days| {
                    Some(OwnFiles { days, sessions: self.scope.sessions_only_in(context.home)? })
                };
                sweep.own_files = shorter.and_then(own_files);
            }
        }
        if self.root.is_none() {
            sweep.roots = Patches::read(context.home.root()).roots(Service::Spill).known;
            sweep.roots.extend_from_slice(&settings.spill_roots);
        }
        sweep
    }
}

/// What a sweep would delete.
pub struct SweepPlan {
    pub report: SweepReport,
    request: SweepRequest,
    files: FileSet,
}

/// Takes no lock: sweeps, DSH's included, cannot disturb each other.
pub(crate) fn sweep_spill(
    context: Context,
    request: &SweepRequest,
    progress: &Progress,
) -> Result<SweepReport, Error> {
    Ok(sweep(context, request, None, progress)?.report)
}

pub(crate) fn plan_sweep(
    context: Context,
    request: &SweepRequest,
    progress: &Progress,
) -> Result<SweepPlan, Error> {
    let preview = SweepRequest { dry_run: true, journal: false, ..request.clone() };
    let Swept { report, files, .. } = sweep(context, &preview, None, progress)?;
    if report.cancelled {
        return Err(Reason::Cancelled.into());
    }
    Ok(SweepPlan { report, request: SweepRequest { dry_run: false, ..request.clone() }, files })
}

/// Deletes the planned files that are unchanged and still past their period, and no others.
pub(crate) fn execute_sweep(
    context: Context,
    plan: SweepPlan,
    progress: &Progress,
) -> Result<SweepReport, Error> {
    Ok(sweep(context, &plan.request, Some(plan.files), progress)?.report)
}

fn sweep(
    context: Context,
    request: &SweepRequest,
    only: Option<FileSet>,
    progress: &Progress,
) -> Result<Swept, Error> {
    let settings = Settings::load(context.home)?;
    let sweep = Sweep { only, ..request.for_home(context, &settings) };
    let mut swept = sweep.run(context.disk, context.processes, progress);
    let report = &mut swept.report;
    if !report.groups.is_empty() {
        report.name_sessions(&all_sessions(context).unwrap_or_default());
    }
    if request.journal {
        let line = JournalLine::now(context.clock, report.journal_entry(request.trigger));
        if let Err(failure) = journal::append(context, &settings, &line) {
            let path = failure.path.display().to_string();
            let error = failure.source.to_string();
            report.warn(SweepWarning::NotJournaled { path, error });
        }
    }
    Ok(swept)
}

impl SweepReport {
    pub(crate) fn name_sessions(&mut self, sessions: &[Session]) {
        let by_hash: HashMap<_, _> = sessions.iter().map(|it| (session_hash(&it.id), it)).collect();
        for group in &mut self.groups {
            if let Some(session) = group.hash.as_ref().and_then(|hash| by_hash.get(hash)) {
                (group.session, group.title) = (Some(session.id.clone()), session.title.clone());
            }
        }
    }

    /// The report as a journal line. It leaves out the groups, of which there may be thousands.
    pub fn journal_entry(&self, trigger: Trigger) -> impl serde::Serialize + use<> {
        let mut entry = json!({ "mark": "spill-sweep", "trigger": trigger });
        let report = json!(self);
        for (key, value) in
            report.as_object().into_iter().flatten().filter(|(key, _)| *key != "groups")
        {
            entry[key] = value.clone();
        }
        entry
    }
}
