//! Deletes the older generations of a log, which DSH keeps and ignores after an upgrade.

use dsh_vacuum_log::{Fault, Outline};
use serde::Serialize;
use ts_rs::TS;

use crate::dsh::context::Context;
use crate::outcome::{Error, Reason};
use crate::replace::guards::{Guards, Overrides};
use crate::sessions::read::read_outline;
use crate::sessions::scan::scan_named;
use crate::sessions::{FileStamp, LogFile, Session};
use crate::storage::write_lock::lock_for_writing;
use crate::support::progress::Progress;
use crate::support::text::{Explain, Explanation, Language, explain_variant};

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

/// Of the sessions with these ids, or of all if there are none.
pub(crate) fn reclaim_generations(
    context: Context,
    ids: &[String],
    dry_run: bool,
    overrides: &Overrides,
    progress: &Progress,
) -> Result<Vec<Reclaim>, Error> {
    let _lock = (!dry_run).then(|| lock_for_writing(context)).transpose()?;
    let mut sessions = scan_named(context, ids)?.sessions;
    let guards = Guards::new(context, overrides);
    sessions.retain(|session| session.superseded().next().is_some());
    let files = sessions.iter().flat_map(|session| session.superseded().chain([session.current()]));
    progress.expect(files.map(|file| file.metadata.len()).sum());
    let mut outcomes = Vec::new();
    for session in sessions.iter().take_while(|_| !progress.is_cancelled()) {
        let current = sound_outline(context, session, progress);
        for old in session.superseded() {
            let checked = current.as_ref().map_err(Clone::clone).and_then(|current| {
                require_contained(
                    &read_outline(context, old, &progress.meter(old.metadata.len()))?,
                    current,
                )?;
                Ok(if dry_run {
                    guards.check_removal(session, &old.path)
                } else {
                    delete_generation(context, session, old, &guards)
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
    context: Context,
    session: &Session,
    progress: &Progress,
) -> Result<Outline, ReclaimRefusal> {
    let outline = read_outline(context, session.current(), &progress.meter(session.bytes))?;
    let version = outline.header.as_ref().map(|header| header.version);
    match outline.faults.first() {
        None if version == Some(session.format) => Ok(outline),
        Some(newer @ Fault::NewerFormat { .. }) => Err(Reason::Fault(newer.clone()).into()),
        _ => Err(ReclaimRefusal::CurrentUnsound),
    }
}

fn delete_generation(
    context: Context,
    session: &Session,
    old: &LogFile,
    guards: &Guards,
) -> Result<(), Reason> {
    let _permit = guards.acquire_for_removal(session, &old.path)?;
    for file in [session.current(), old] {
        if context.disk.metadata(&file.path)?.as_ref().map(FileStamp::of)
            != Some(FileStamp::of(&file.metadata))
        {
            return Err(Reason::ChangedMeanwhile);
        }
    }
    Ok(context.disk.remove_file(&old.path)?)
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
