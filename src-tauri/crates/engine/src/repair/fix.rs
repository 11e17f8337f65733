//! Carries out the doctor's remedy for a finding.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::diagnosis::{Diagnosis, diagnose};
use super::rebuild::{Rebuild, Rebuilt, rebuild_log};
use crate::aside::set_aside::{set_aside_path, set_aside_sessions};
use crate::dsh::context::Context;
use crate::outcome::{Error, Finding, Reason, Remedy};
use crate::replace::guards::{Guards, Overrides, require_idle};
use crate::replace::record::Action;
use crate::replace::recovery::finish_interrupted_swap;
use crate::sessions::Session;
use crate::sessions::scan::find_session;
use crate::storage::settings::Settings;
use crate::storage::write_lock::Mode;
use crate::support::progress::Progress;

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize, TS)]
#[serde(default, rename_all = "camelCase")]
pub struct RepairOptions {
    pub dry_run: bool,
    /// The person has been told that turns would go, and has agreed.
    pub accept_loss: bool,
    pub overrides: Overrides,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Repair {
    pub remedy: Remedy,
    /// `None` if it was set aside.
    pub log: Option<Rebuilt>,
}

/// Mends what `finding` tells of, after a fresh look at it.
pub(crate) fn repair_finding(
    context: Context,
    finding: &Finding,
    options: &RepairOptions,
) -> Result<Repair, Error> {
    let remedy = finding.remedy.clone().ok_or(Reason::NoRepair)?;
    if matches!(remedy, Remedy::SetAside | Remedy::SetAsidePath) {
        if !options.dry_run {
            set_aside_finding(context, finding, &options.overrides)?;
        }
        return Ok(Repair { remedy, log: None });
    }
    let mode = Mode::new(context, options.dry_run)?;
    let guards = Guards::new(context, &options.overrides);
    let session =
        idle_session(context, finding.session.as_deref().unwrap_or_default(), &guards, &mode)?;
    let diagnosis = diagnose(context, &session, &Progress::default().meter(0))?;
    if diagnosis.remedy() != Some(&remedy) {
        return Err(Reason::ChangedMeanwhile.into());
    }
    if let Some(Rebuild::Graft { loss: Some(loss), .. }) =
        diagnosis.cure.as_ref().and_then(|it| it.rebuild.as_ref())
        && !options.accept_loss
        && !options.dry_run
    {
        return Err(loss.clone().into());
    }
    Ok(Repair { remedy, log: Some(apply_cure(context, &session, &diagnosis, &guards, &mode)?) })
}

fn set_aside_finding(
    context: Context,
    finding: &Finding,
    overrides: &Overrides,
) -> Result<(), Error> {
    let (Some(Remedy::SetAside), Some(id)) = (&finding.remedy, &finding.session) else {
        return set_aside_path(context, &context.home.root().join(&finding.path), overrides)
            .map(drop);
    };
    let diagnosis = diagnose(context, &find_session(context, id)?, &Progress::default().meter(0))?;
    if diagnosis.remedy() != finding.remedy.as_ref() {
        return Err(Reason::ChangedMeanwhile.into());
    }
    let outcomes = set_aside_sessions(context, std::slice::from_ref(id), overrides)?;
    outcomes.into_iter().try_for_each(|(_, outcome)| outcome.map(drop))
}

/// The session, with any unfinished swap settled if `lock` allows.
pub(crate) fn idle_session(
    context: Context,
    id: &str,
    guards: &Guards,
    mode: &Mode,
) -> Result<Session, Error> {
    let session = find_session(context, id)?;
    require_idle(context, &session, &Settings::load(context.home)?)?;
    Ok(finish_interrupted_swap(context, &session, guards, mode)?.unwrap_or(session))
}

pub(crate) fn apply_cure(
    context: Context,
    session: &Session,
    diagnosis: &Diagnosis,
    guards: &Guards,
    mode: &Mode,
) -> Result<Rebuilt, Reason> {
    let cure = diagnosis.cure.as_ref().ok_or(Reason::NoRepair)?;
    let rebuild = cure.rebuild.as_ref().ok_or(Reason::NoRepair)?;
    let action =
        if matches!(cure.remedy, Remedy::Heal { .. }) { Action::Heal } else { Action::Repair };
    rebuild_log(context, (session, &diagnosis.outline), (rebuild, action), guards, mode)
}
