//! Deletes the older generations of a log, which DSH keeps and ignores after an upgrade.

use dsh_vacuum_log::{Fault, Outline};
use serde::Serialize;
use ts_rs::TS;

use crate::guard::{Overrides, Sentry};
use crate::sessions::{LogFile, Session, Stamp};
use crate::text::{Explain, Explanation, Language, explain_variant};
use crate::{Engine, Error, Progress, Reason};

/// One superseded file. Without a refusal it was deleted or, in a dry run, would be.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Reclaim {
    pub session: String,
    pub title: Option<String>,
    pub file: String,
    pub bytes: u64,
    pub refusal: Option<ReclaimRefusal>,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[serde(tag = "reason", rename_all = "kebab-case")]
pub enum ReclaimRefusal {
    CurrentUnsound,
    OldUnreadable,
    OtherSession,
    HasOwnTurns,
    #[serde(untagged)]
    Other(Reason),
}

impl From<Reason> for ReclaimRefusal {
    fn from(reason: Reason) -> Self {
        Self::Other(reason)
    }
}

impl Explain for ReclaimRefusal {
    fn explain(&self, language: Language) -> Explanation {
        match self {
            Self::Other(reason) => reason.explain(language),
            _ => explain_variant("reclaim", self, language),
        }
    }
}

impl Session {
    pub(crate) fn superseded(&self) -> impl Iterator<Item = &LogFile> {
        self.generations().filter(|file| file.name.version < self.format && file.metadata.is_file())
    }
}

impl Engine {
    /// Of the sessions with these ids, or of all if there are none.
    pub fn reclaim(
        &self,
        ids: &[String],
        dry_run: bool,
        overrides: &Overrides,
        progress: &Progress,
    ) -> Result<Vec<Reclaim>, Error> {
        let _lock = (!dry_run).then(|| self.lock_for_writing()).transpose()?;
        let (mut sessions, sentry) = (self.scan_named(ids)?.sessions, self.sentry(overrides));
        sessions.retain(|session| session.superseded().next().is_some());
        let files =
            sessions.iter().flat_map(|session| session.superseded().chain([session.current()]));
        progress.expect(files.map(|file| file.metadata.len()).sum());
        let mut outcomes = Vec::new();
        for session in sessions.iter().take_while(|_| !progress.is_cancelled()) {
            let current = self.sound_outline(session, progress);
            for old in session.superseded() {
                let checked = current.as_ref().map_err(Clone::clone).and_then(|current| {
                    require_contained(
                        &self.outline(old, &progress.meter(old.metadata.len()))?,
                        current,
                    )?;
                    Ok(if dry_run {
                        sentry.foresee(session)
                    } else {
                        self.delete(session, old, &sentry)
                    }?)
                });
                outcomes.push(Reclaim {
                    session: session.id.clone(),
                    title: session.title.clone(),
                    file: old.path.display().to_string(),
                    bytes: old.metadata.len(),
                    refusal: checked.err(),
                });
            }
        }
        Ok(outcomes)
    }

    fn sound_outline(
        &self,
        session: &Session,
        progress: &Progress,
    ) -> Result<Outline, ReclaimRefusal> {
        let outline = self.outline(session.current(), &progress.meter(session.bytes))?;
        let version = outline.header.as_ref().map(|header| header.version);
        match outline.faults.first() {
            None if version == Some(session.format) => Ok(outline),
            Some(newer @ Fault::NewerFormat { .. }) => Err(Reason::Fault(newer.clone()).into()),
            _ => Err(ReclaimRefusal::CurrentUnsound),
        }
    }

    fn delete(&self, session: &Session, old: &LogFile, sentry: &Sentry) -> Result<(), Reason> {
        let _guard = sentry.admit(session)?;
        for file in [session.current(), old] {
            if self.disk.metadata(&file.path)?.as_ref().map(Stamp::of)
                != Some(Stamp::of(&file.metadata))
            {
                return Err(Reason::ChangedMeanwhile);
            }
        }
        Ok(self.disk.remove_file(&old.path)?)
    }
}

/// An older host sees only its own generation, and may have added turns to it since the upgrade.
fn require_contained(old: &Outline, current: &Outline) -> Result<(), ReclaimRefusal> {
    if !old.is_sound() {
        Err(ReclaimRefusal::OldUnreadable)
    } else if !current.is_same_session(old) {
        Err(ReclaimRefusal::OtherSession)
    } else if !current.has_every_turn_end_of(old) || old.turns_missing_from(current) > 0 {
        Err(ReclaimRefusal::HasOwnTurns)
    } else {
        Ok(())
    }
}
