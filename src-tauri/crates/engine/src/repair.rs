//! Carries out a remedy. A repair is previewed, guarded, verified and swapped like a clean, and
//! keeps the log that it replaces.

use std::io::BufReader;
use std::path::{Path, PathBuf};

use dsh_vacuum_log::rebuild::{Joint, Mending, graft, mend};
use dsh_vacuum_log::{Outline, Sink};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::doctor::{Diagnosis, Finding, Remedy};
use crate::guard::{Overrides, Sentry};
use crate::run::Room;
use crate::sessions::Session;
use crate::settings::Settings;
use crate::swap::{Action, Draft, Extent, Swap};
use crate::{Engine, Error, Progress, Reason, WriteLock, projections};

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize, TS)]
#[serde(default, rename_all = "camelCase")]
pub struct RepairOptions {
    pub dry_run: bool,
    /// The person has been told that turns would go, and has agreed.
    pub accept_loss: bool,
    pub overrides: Overrides,
}

/// The log that a repair or restore made, or would make.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Rebuilt {
    pub bytes: u64,
    pub events: u64,
    pub turns: u64,
    /// Where the log that it replaced is kept, from the home. `None` in a preview.
    pub displaced: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Repair {
    pub remedy: Remedy,
    /// `None` if it was set aside.
    pub log: Option<Rebuilt>,
}

pub(crate) enum Rebuild {
    Mend(Mending),
    Graft { backup: PathBuf, joint: Joint, loss: Option<Reason> },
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

    /// Without the lock it is a preview.
    pub(crate) fn rebuild(
        &self,
        (session, old): (&Session, &Outline),
        (rebuild, action): (&Rebuild, Action),
        sentry: &Sentry,
        lock: Option<&WriteLock>,
    ) -> Result<Rebuilt, Reason> {
        self.require_writable(session)?;
        sentry.foresee(session)?;
        let room = Room::new(0);
        let _claim = room.claim(self, &session.folder, self.most_bytes(session, rebuild)?)?;
        let mut draft = if lock.is_some() {
            Draft::beside(&self.disk, &session.log)
        } else {
            Draft::discarding()
        };
        let new = self.write_rebuilt(session, rebuild, &mut draft)?;
        let after = Extent { bytes: draft.bytes(), events: new.events, turns: new.turns() };
        let rebuilt = Rebuilt {
            bytes: after.bytes,
            events: after.events,
            turns: after.turns,
            displaced: None,
        };
        if lock.is_none() {
            return Ok(rebuilt);
        }
        draft.seal(session.metadata())?;
        if !(old.has_every_line() && new.continues(old)) {
            drop(sentry.admit(session)?);
            projections::forget(self, &session.id)?;
        }
        // Before the swap, so that no crash lets the next run undo this.
        match action {
            Action::Heal => self.update_state(|state| state.repack_only = true),
            Action::Restore => self.set_never_clean(&[&session.id], true),
            _ => Ok(()),
        }
        .map_err(|error| Reason::FileError {
            path: self.home.own_dir().display().to_string(),
            cause: error.to_string(),
        })?;
        let before = Extent { bytes: session.bytes, events: old.events, turns: old.turns() };
        let swapped = self.swap(Swap { session, draft, action, extents: (before, after) }, sentry);
        if swapped.is_err() && action == Action::Restore {
            let _ = self.set_never_clean(&[&session.id], session.never_clean);
        }
        Ok(Rebuilt { displaced: Some(self.relative(&swapped?.backup)), ..rebuilt })
    }

    pub(crate) fn require_writable(&self, session: &Session) -> Result<(), Reason> {
        match session.metadata() {
            metadata if !metadata.is_file() => Err(Reason::Linked),
            metadata if metadata.permissions().readonly() => Err(Reason::ReadOnly),
            _ => Ok(()),
        }
    }

    fn most_bytes(&self, session: &Session, rebuild: &Rebuild) -> Result<u64, Reason> {
        let backup = match rebuild {
            Rebuild::Mend(_) => None,
            Rebuild::Graft { backup, .. } => self.disk.metadata(backup)?,
        };
        Ok(session.bytes + backup.map_or(0, |metadata| metadata.len()))
    }

    fn write_rebuilt(
        &self,
        session: &Session,
        rebuild: &Rebuild,
        sink: Sink,
    ) -> Result<Outline, Reason> {
        let open = |path: &Path| {
            self.disk.open(path).map(|file| BufReader::with_capacity(128 << 10, file))
        };
        let (log, encoding) = (open(&session.log)?, session.encoding());
        let written = match rebuild {
            Rebuild::Mend(mending) => mend(log, encoding, mending, sink),
            Rebuild::Graft { backup, joint, .. } => {
                graft(open(backup)?, (log, *joint), encoding, sink)
            }
        };
        written.map_err(|error| Reason::of_log_error(error, &session.log))
    }
}
