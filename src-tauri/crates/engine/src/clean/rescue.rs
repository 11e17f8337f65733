//! A rescue is for the session that DSH has just failed to open: fix it now, then clean it.

use super::reporter::OnLine;
use super::request::{Policy, RunRequest};
use super::run::run_clean;
use crate::dsh::context::Context;
use crate::outcome::{Error, FileReport, Finding, RunReport, Status, Trigger};
use crate::repair::check::check_home;
use crate::repair::fix::{Timing, carry_out_fixes, plan_fix};
use crate::repair::{FixPlan, FixResult, UpgradeFixes};
use crate::replace::guards::Overrides;
use crate::sessions::scan::all_sessions;
use crate::support::progress::Progress;

/// What a rescue did.
#[derive(Clone, Debug)]
pub struct Rescue {
    /// The session's id now. A move gives a renamed folder its real id back.
    pub session: String,
    pub fixes: Vec<FixResult>,
    pub report: RunReport,
    /// What still keeps the session or one of its subagents from working.
    pub remaining: Vec<Finding>,
    /// The other findings about them.
    pub notes: Vec<Finding>,
}

impl Rescue {
    /// Whether a fix has brought something to light that another rescue can repair.
    pub fn has_uncovered_more(&self) -> bool {
        let repairs = self.fixes.iter().flat_map(|fix| &fix.outcome);
        let mut remedies = repairs.filter_map(|repair| repair.remaining.as_ref()?.remedy.as_ref());
        !self.report.cancelled && remedies.any(|remedy| !remedy.sets_aside())
    }

    /// Whether the session has no known damage, and is as small as a clean can make it.
    pub fn succeeded(&self) -> bool {
        let is_done = |file: &FileReport| {
            matches!(file.status, Status::Vacuumed | Status::Healed | Status::BelowThreshold)
        };
        self.remaining.is_empty() && !self.report.cancelled && self.report.files.iter().all(is_done)
    }
}

/// The fixes that a rescue would make. It never sets the session aside.
pub(crate) fn plan_rescue(
    context: Context,
    id: &str,
    upgrade: UpgradeFixes,
    progress: &Progress,
) -> Result<FixPlan, Error> {
    let mut plan = plan_fix(context, &[id.into()], upgrade, progress)?;
    plan.retain(|fix| fix.finding.remedy.as_ref().is_some_and(|remedy| !remedy.sets_aside()));
    Ok(plan)
}

/// Carries out `plan`, and cleans the session whatever its age, size and mark.
pub(crate) fn rescue_session(
    context: Context,
    id: &str,
    plan: FixPlan,
    upgrade: UpgradeFixes,
    overrides: &Overrides,
    progress: &Progress,
    on_line: OnLine,
) -> Result<Rescue, Error> {
    let fixes = carry_out_fixes(context, plan, overrides, Timing::Now, progress)?;
    let repairs = || {
        fixes
            .iter()
            .filter(|fix| fix.finding.session.as_deref() == Some(id))
            .flat_map(|fix| &fix.outcome)
    };
    let id_now = repairs().find_map(|repair| repair.session.clone()).unwrap_or(id.into());
    let repaired_bytes = repairs().find_map(|repair| Some(repair.log.as_ref()?.bytes));

    let request = RunRequest {
        trigger: Trigger::Rescue,
        policy: Policy::Rescue { repaired_bytes },
        sessions: vec![id_now.clone()],
        journal: true,
        overrides: *overrides,
        ..RunRequest::default()
    };
    let report = run_clean(context, &request, progress, on_line)?;
    let findings = match report.cancelled {
        true => Vec::new(),
        false => check_home(context, &request.sessions, upgrade, &Progress::default())?,
    };
    let for_upgrade = upgrade.apply_to(&all_sessions(context)?);
    let (remaining, notes) = findings.into_iter().partition(|it| it.is_blocking(for_upgrade));
    Ok(Rescue { session: id_now, fixes, report, remaining, notes })
}
