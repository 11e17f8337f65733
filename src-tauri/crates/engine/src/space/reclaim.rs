//! Deletes the older generations of a log, which DSH keeps and ignores after an upgrade.

use dsh_vacuum_log::salvage::Contents;
use serde::Serialize;
use ts_rs::TS;

use super::deletion::Deletion;
use crate::dsh::context::Context;
use crate::outcome::{Error, Reason};
use crate::replace::guards::{Guards, Overrides};
use crate::replace::plan::{HasBytes, Plan};
use crate::sessions::read::read_contents;
use crate::sessions::scan::scan_named;
use crate::sessions::{LogFile, Session};
use crate::storage::write_lock::lock_for_writing;
use crate::support::parallel;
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

/// Why an old log stays.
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

/// The old logs, each with its deletion or with the reason why it stays.
pub type ReclaimPlan = Plan<Reclaim, Deletion>;

impl Reclaim {
    pub fn is_failure(&self) -> bool {
        matches!(&self.refusal, Some(ReclaimRefusal::Other(reason)) if reason.is_failure())
    }
}

impl HasBytes for Reclaim {
    fn bytes(&self) -> u64 {
        self.bytes
    }
}

/// Plans for the sessions with these ids, or for all if there are none.
pub(crate) fn plan_reclaim(
    context: Context,
    ids: &[String],
    overrides: &Overrides,
    progress: &Progress,
) -> Result<ReclaimPlan, Error> {
    let guards = Guards::new(context, overrides);
    let mut sessions = scan_named(context, ids)?.sessions;
    sessions.retain(|session| session.superseded().next().is_some());
    let files = sessions.iter().flat_map(|session| session.superseded().chain([session.current()]));
    progress.expect(files.map(|file| file.metadata.len()).sum());

    let entries = parallel::map(&sessions, |session| {
        let current = read_current(context, session, progress);
        let judge = |old: &LogFile| {
            let meter = progress.meter(old.metadata.len());
            let current = current.as_ref().map_err(Clone::clone)?;
            require_contained(&read_contents(context.disk, old, &meter)?, current)?;
            Ok(guards.check_removal(session, &old.path)?)
        };
        let entry = |old: &LogFile| {
            let refusal = judge(old).err();
            let deletion = refusal.is_none().then(|| Deletion::new(session, old));
            let item = Reclaim {
                session: session.id.clone(),
                title: session.title.clone(),
                file: old.path.display().to_string(),
                bytes: old.metadata.len(),
                refusal,
            };
            (item, deletion)
        };
        session.superseded().map(entry).collect::<Vec<_>>()
    });
    if progress.is_cancelled() {
        return Err(Reason::Cancelled.into());
    }
    Ok(entries.into_iter().flatten().collect())
}

/// Has a result for each item of the plan, also for those that it refused.
pub(crate) fn reclaim_generations(
    context: Context,
    plan: ReclaimPlan,
    overrides: &Overrides,
    progress: &Progress,
) -> Result<Vec<Reclaim>, Error> {
    let _lock = lock_for_writing(context)?;
    let guards = Guards::new(context, overrides);
    let delete = |(item, deletion): (Reclaim, Option<Deletion>)| {
        let failure = deletion.and_then(|it| it.carry_out(context, &guards, progress).err());
        Reclaim { refusal: item.refusal.or(failure.map(Into::into)), ..item }
    };
    Ok(plan.into_entries().into_iter().map(delete).collect())
}

fn read_current(
    context: Context,
    session: &Session,
    progress: &Progress,
) -> Result<Contents, ReclaimRefusal> {
    let meter = progress.meter(session.bytes);
    session.require_readable()?;
    let log = read_contents(context.disk, session.current(), &meter)?;
    let is_its_format = log.header.as_ref().is_some_and(|header| header.version == session.format);
    if log.is_intact() && is_its_format { Ok(log) } else { Err(ReclaimRefusal::CurrentUnsound) }
}

/// An older host sees only its own generation, and may have added turns to it since the upgrade.
fn require_contained(old: &Contents, current: &Contents) -> Result<(), ReclaimRefusal> {
    if !old.is_intact() {
        Err(ReclaimRefusal::OldUnreadable)
    } else if !current.is_same_session(old) {
        Err(ReclaimRefusal::OtherSession)
    } else if !current.lacks(&[old]).is_empty() {
        Err(ReclaimRefusal::HasOwnTurns)
    } else {
        Ok(())
    }
}
