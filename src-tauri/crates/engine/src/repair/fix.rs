//! Plans the fixes for what `check` finds, and carries out such a plan.

use std::collections::HashSet;
use std::path::Path;

use dsh_vacuum_log::has_rows;
use serde::Serialize;
use ts_rs::TS;

use super::check::{Depth, Examiner, logs_of_families};
use super::cure::{Cure, Diagnosed};
use super::edits::{UpgradeFixes, plan_edits};
use super::rebuild::{Rebuilder, Rebuilt};
use super::workspaces::StoreCure;
use crate::aside::SessionName;
use crate::aside::families::Families;
use crate::aside::plan::{AsidePlanEntry, AsidePlanner};
use crate::aside::set_aside::AsideMover;
use crate::dsh::cache;
use crate::dsh::context::Context;
use crate::outcome::{Error, Finding, Reason, Remedy};
use crate::replace::guards::{Guards, Overrides, require_idle};
use crate::replace::plan::Plan;
use crate::replace::record::Action;
use crate::sessions::Session;
use crate::sessions::names::LogName;
use crate::sessions::scan::{Scan, require_unchanged, reread_session, scan_sessions};
use crate::storage::settings::Settings;
use crate::storage::write_lock::Mode;
use crate::support::disk::Operation;
use crate::support::progress::Progress;

/// A finding, and what its remedy would leave.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct PlannedFix {
    pub finding: Finding,
    /// The new log, which has been built and verified. `None` if the remedy only moves files.
    pub log: Option<Rebuilt>,
    /// The subagent sessions that would be set aside with the session.
    pub subagents: Vec<SessionName>,
}

/// The work behind one [`PlannedFix`].
pub struct FixStep {
    work: Work,
    /// Whether the session is meant to suit a newer DSH afterwards.
    for_upgrade: bool,
}

enum Work {
    Cure(Cure),
    Store(StoreCure),
    SetAside(Box<AsidePlanEntry>),
}

/// Every finding, with a step for each that has a remedy.
pub type FixPlan = Plan<PlannedFix, FixStep>;

/// A remedy that has been carried out.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Repair {
    pub remedy: Remedy,
    /// `None` if the remedy only moved files.
    pub log: Option<Rebuilt>,
    /// Where the store that it replaced is kept, from the home.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub kept_store: Option<String>,
    /// What still keeps the session from working.
    pub remaining: Option<Finding>,
    /// The session's id now. A move gives a renamed folder its real id back.
    #[serde(skip)]
    #[ts(skip)]
    pub(crate) session: Option<String>,
}

/// What became of one planned fix.
#[derive(Clone, Debug, PartialEq)]
pub struct FixResult {
    pub finding: Finding,
    pub outcome: Result<Repair, Error>,
}

impl FixResult {
    /// Whether the remedy was carried out, and no known damage remains.
    pub fn is_fixed(&self) -> bool {
        self.outcome.as_ref().is_ok_and(|repair| repair.remaining.is_none())
    }
}

/// Whether a fix waits until its log has been idle for `liveWindowMs`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Timing {
    WhenIdle,
    Now,
}

/// Plans for the sessions with these ids and their subagents, or for the whole home.
pub(crate) fn plan_fix(
    context: Context,
    ids: &[String],
    upgrade: UpgradeFixes,
    progress: &Progress,
) -> Result<FixPlan, Error> {
    let scan = scan_sessions(context, &[])?;
    let examiner = Examiner::new(context, &scan, upgrade);
    into_plan(examiner, &scan, examiner.named(&scan, ids, progress)?, progress)
}

/// Plans for what is wrong now in the places that `findings` name, and with their subagents.
/// It reads no other log.
pub(crate) fn plan_fix_of(
    context: Context,
    findings: &[Finding],
    upgrade: UpgradeFixes,
    progress: &Progress,
) -> Result<FixPlan, Error> {
    let scan = scan_sessions(context, &[])?;
    let examiner = Examiner::new(context, &scan, upgrade);
    let edited = findings.iter().filter(|it| matches!(it.reason, Reason::Issues(_)));
    let mut paths: HashSet<&String> =
        logs_of_families(&Families::of(&scan.sessions), edited.flat_map(|it| &it.session));
    paths.extend(findings.iter().map(|finding| &finding.path));
    let depth =
        |session: &Session| if paths.contains(&session.rel) { Depth::Whole } else { Depth::Header };
    let mut found = examiner.home(&scan, &depth, progress)?;
    found.retain(|diagnosed| paths.contains(&diagnosed.finding.path));
    into_plan(examiner, &scan, found, progress)
}

fn into_plan(
    examiner: Examiner,
    scan: &Scan,
    mut found: Vec<Diagnosed>,
    progress: &Progress,
) -> Result<FixPlan, Error> {
    let Examiner { context, for_upgrade } = examiner;
    plan_edits(examiner, scan, &mut found, progress);
    if progress.is_cancelled() {
        return Err(Reason::Cancelled.into());
    }
    let sets_aside = |it: &Diagnosed| it.finding.remedy.as_ref().is_some_and(Remedy::sets_aside);
    let planner = found.iter().any(sets_aside).then(|| AsidePlanner::new(context, scan));

    let entry = |Diagnosed { finding, cure, store_cure }| {
        let aside = planner.as_ref().and_then(|planner| match finding.remedy.as_ref()? {
            Remedy::SetAside => Some(planner.session(finding.session.as_ref()?)),
            Remedy::SetAsidePath => Some(planner.path(&context.home.root().join(&finding.path))),
            _ => None,
        });
        let log = match &cure {
            Some(Cure::Rebuild { preview, .. } | Cure::Edit { preview, .. }) => {
                Some(preview.clone())
            }
            _ => None,
        };
        let subagents = aside.as_ref().map(|(item, _)| item.subagents.clone()).unwrap_or_default();
        let work = cure
            .map(Work::Cure)
            .or(store_cure.map(Work::Store))
            .or(aside.map(|entry| Work::SetAside(entry.into())));
        (PlannedFix { finding, log, subagents }, work.map(|work| FixStep { work, for_upgrade }))
    };
    Ok(found.into_iter().map(entry).collect())
}

/// Carries out the planned steps, and has a result for each. One that fails does not stop the others.
pub(crate) fn carry_out_fixes(
    context: Context,
    plan: FixPlan,
    overrides: &Overrides,
    timing: Timing,
    progress: &Progress,
) -> Result<Vec<FixResult>, Error> {
    let mode = &Mode::new(context, false)?;
    let guards = &Guards::new(context, overrides);
    let settings = &Settings::load(context.home)?;

    let mut results = Vec::new();
    let mut cures = Vec::new();
    let mut asides = Vec::new();
    for (item, step) in plan.into_entries() {
        let Some(FixStep { work, for_upgrade }) = step else { continue };
        let finding = item.finding;
        match work {
            Work::Cure(cure) => cures.push((finding, cure, for_upgrade)),
            Work::SetAside(entry) => asides.push((finding, entry)),
            // Stores come first, since setting a session aside reads them.
            Work::Store(cure) => {
                let kept = cure.apply(context, guards);
                let outcome = kept.and_then(|kept| {
                    Ok(Repair { kept_store: Some(kept), ..Repair::of(&finding)? })
                });
                results.push(FixResult { finding, outcome: outcome.map_err(Error::from) });
            }
        }
    }

    let reset_in_cache_file =
        reset_in_cache_file(context, guards, cures.iter().map(|(_, cure, _)| cure));
    let fixer = Fixer { context, guards, mode, settings, timing, reset_in_cache_file };
    progress.expect(cures.iter().map(|(_, cure, _)| cure.session().bytes).sum());
    // If DSH opens a parent first, it records its subagents as unknown for good.
    cures.sort_by_key(|(finding, ..)| !finding.subagent);
    for (finding, cure, for_upgrade) in cures.into_iter().take_while(|_| !progress.is_cancelled()) {
        let outcome = fixer.apply(&finding, &cure, for_upgrade).map_err(Error::from);
        progress.skip(cure.session().bytes);
        results.push(FixResult { finding, outcome });
    }
    if let Some(lock) = mode.lock().filter(|_| !asides.is_empty()) {
        let mut mover = AsideMover::new(context, guards, lock);
        for (finding, entry) in asides.into_iter().take_while(|_| !progress.is_cancelled()) {
            let (item, step) = *entry;
            let moved = mover
                .as_mut()
                .map_err(|error| error.clone())
                .and_then(|it| it.carry_out(item, step));
            let outcome = moved.and_then(|_| Ok(Repair::of(&finding)?));
            results.push(FixResult { finding, outcome });
        }
    }
    Ok(results)
}

/// Old hosts keep the cache of all sessions in one large file, so it is edited once for the whole
/// plan. Returns the ids that were reset. If that fails, each fix tries again and reports why.
fn reset_in_cache_file<'a>(
    context: Context,
    guards: &Guards,
    cures: impl Iterator<Item = &'a Cure>,
) -> HashSet<String> {
    let Context { home, disk, .. } = context;
    if !cache::has_single_file(home) {
        return HashSet::new();
    }
    let sessions = cures.filter(|cure| !matches!(cure, Cure::Move { .. })).map(Cure::session);
    let ids: HashSet<&str> =
        sessions.filter(|it| guards.check(it).is_ok()).map(|it| it.id.as_str()).collect();
    let is_reset = !ids.is_empty() && cache::forget_in_single_files(home, disk, &ids).is_ok();
    ids.into_iter().filter(|_| is_reset).map(Into::into).collect()
}

impl Repair {
    pub fn new(remedy: Remedy, log: Option<Rebuilt>) -> Self {
        Self { remedy, log, kept_store: None, remaining: None, session: None }
    }

    fn of(finding: &Finding) -> Result<Self, Reason> {
        Ok(Self::new(finding.remedy.clone().ok_or(Reason::NoRepair)?, None))
    }
}

/// What all cures of one plan share.
struct Fixer<'a> {
    context: Context<'a>,
    guards: &'a Guards<'a>,
    mode: &'a Mode,
    settings: &'a Settings,
    timing: Timing,
    reset_in_cache_file: HashSet<String>,
}

impl Fixer<'_> {
    fn apply(&self, finding: &Finding, cure: &Cure, for_upgrade: bool) -> Result<Repair, Reason> {
        let Self { context, guards, mode, .. } = *self;
        let mut session = cure.session().clone();
        if self.timing == Timing::WhenIdle {
            require_idle(context, &session, self.settings)?;
        }
        let mut repair = Repair::of(finding)?;
        let is_reset_in_cache_file = self.reset_in_cache_file.contains(&session.id);
        let rebuilder = Rebuilder { context, guards, mode, is_reset_in_cache_file };
        match cure {
            Cure::Rebuild { recipe, preview, .. } => {
                let heals = finding.reason == Reason::StaleAppend;
                let action = if heals { Action::Heal } else { Action::Repair };
                repair.log = Some(rebuilder.rebuild(&session, recipe, preview, action)?);
            }
            Cure::Edit { plan, preview, .. } => {
                repair.log = Some(rebuilder.edit(&session, plan, preview)?);
            }
            Cure::Move { from, to, .. } => {
                self.move_entry(&session, from, to)?;
                if *from == session.folder {
                    session.folder.clone_from(to);
                }
            }
        }

        let now = reread_session(context, &session)?;
        repair.session = Some(now.id.clone());
        let found = Examiner { context, for_upgrade }.sessions(
            &[now],
            &|_| Depth::Whole,
            &Progress::default(),
        );
        repair.remaining =
            found.into_iter().map(|it| it.finding).find(|it| it.is_blocking(for_upgrade));
        Ok(repair)
    }

    /// Moves a session's folder or log. It never overwrites anything.
    fn move_entry(&self, session: &Session, from: &Path, to: &Path) -> Result<(), Reason> {
        let disk = self.context.disk;
        let new_name = to.file_name().and_then(|name| LogName::parse(name.to_str()?));
        if new_name.is_some_and(|name| has_rows(name.version)) {
            self.guards.require_dsh_stopped()?;
        }
        let _permit = self.guards.acquire_for_removal(session, from)?;
        require_unchanged(self.context, session, session.generations())?;
        // Only an empty folder can be removed like this.
        let remove_empty = || disk.perform(Operation::Remove, to, || std::fs::remove_dir(to));
        if disk.metadata(to)?.is_some() && remove_empty().is_err() {
            return Err(Reason::ChangedMeanwhile);
        }
        let parent = to.parent().unwrap_or(to);
        disk.create_folder(parent)?;
        disk.rename(from, to)?;
        Ok(disk.sync_folder(parent)?)
    }
}
