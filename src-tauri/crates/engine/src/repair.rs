//! Carries out the doctor's remedy for a finding.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::doctor::{Diagnosis, Finding, Remedy};
use crate::guard::{Overrides, Sentry};
use crate::rebuild::Rebuild;
pub use crate::rebuild::Rebuilt;
use crate::sessions::Session;
use crate::settings::Settings;
use crate::swap::Action;
use crate::{Engine, Error, Progress, Reason, WriteLock};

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

impl Engine {
    /// Mends what `finding` tells of, after a fresh look at it.
    pub fn repair(&self, finding: &Finding, options: &RepairOptions) -> Result<Repair, Error> {
        let remedy = finding.remedy.clone().ok_or(Reason::NoRepair)?;
        if matches!(remedy, Remedy::SetAside | Remedy::SetAsidePath) {
            if !options.dry_run {
                self.set_aside_finding(finding, &options.overrides)?;
            }
            return Ok(Repair { remedy, log: None });
        }
        let lock = (!options.dry_run).then(|| self.lock_for_writing()).transpose()?;
        let sentry = self.sentry(&options.overrides);
        let session = self.idle_session(
            finding.session.as_deref().unwrap_or_default(),
            &sentry,
            lock.as_ref(),
        )?;
        let diagnosis = self.diagnose(&session, &Progress::default().meter(0))?;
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
        Ok(Repair { remedy, log: Some(self.apply(&session, &diagnosis, &sentry, lock.as_ref())?) })
    }

    fn set_aside_finding(&self, finding: &Finding, overrides: &Overrides) -> Result<(), Error> {
        let (Some(Remedy::SetAside), Some(id)) = (&finding.remedy, &finding.session) else {
            return self.set_aside_path(&self.home.root().join(&finding.path), overrides).map(drop);
        };
        let diagnosis = self.diagnose(&self.session(id)?, &Progress::default().meter(0))?;
        if diagnosis.remedy() != finding.remedy.as_ref() {
            return Err(Reason::ChangedMeanwhile.into());
        }
        let outcomes = self.set_aside_sessions(std::slice::from_ref(id), overrides)?;
        outcomes.into_iter().try_for_each(|(_, outcome)| outcome.map(drop))
    }

    /// The session, with any unfinished swap settled if `lock` allows.
    pub(crate) fn idle_session(
        &self,
        id: &str,
        sentry: &Sentry,
        lock: Option<&WriteLock>,
    ) -> Result<Session, Error> {
        let session = self.session(id)?;
        self.require_idle(&session, &Settings::load(&self.home)?)?;
        Ok(match lock {
            Some(lock) => self.recover(&session, sentry, lock)?.unwrap_or(session),
            None => session,
        })
    }

    pub(crate) fn apply(
        &self,
        session: &Session,
        diagnosis: &Diagnosis,
        sentry: &Sentry,
        lock: Option<&WriteLock>,
    ) -> Result<Rebuilt, Reason> {
        let cure = diagnosis.cure.as_ref().ok_or(Reason::NoRepair)?;
        let rebuild = cure.rebuild.as_ref().ok_or(Reason::NoRepair)?;
        let action =
            if matches!(cure.remedy, Remedy::Heal { .. }) { Action::Heal } else { Action::Repair };
        self.rebuild((session, &diagnosis.outline), (rebuild, action), sentry, lock)
    }
}
