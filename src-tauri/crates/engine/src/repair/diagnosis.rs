//! From a log's faults, and what its backups hold, to the repair that loses least.

use std::io;

use dsh_vacuum_log::rebuild::{Mending, Tail, mend};
use dsh_vacuum_log::{Fault, Outline};

use super::rebuild::Rebuild;
use super::restore::{Restoration, compare_backup};
use crate::dsh::context::Context;
use crate::outcome::{Reason, Remedy};
use crate::replace::backups::clean_backups;
use crate::sessions::Session;
use crate::sessions::names::ORIGINAL;
use crate::sessions::read::read_outline;
use crate::support::progress::{Meter, Progress};

pub(crate) struct Diagnosis {
    pub outline: Outline,
    pub problem: Option<Reason>,
    pub cure: Option<Cure>,
}

pub(crate) struct Cure {
    pub remedy: Remedy,
    /// `None` if the log stays as it is.
    pub rebuild: Option<Rebuild>,
}

impl Diagnosis {
    pub fn remedy(&self) -> Option<&Remedy> {
        self.cure.as_ref().map(|cure| &cure.remedy)
    }
}

pub(crate) fn diagnose(
    context: Context,
    session: &Session,
    meter: &Meter,
) -> Result<Diagnosis, Reason> {
    let outline = read_outline(context, session.current(), meter)?;
    let (problem, cure) = match (outline.faults.first(), stale_seed(context, session, &outline)?) {
        (None | Some(Fault::SeedPastEnd { .. }), Some((found, expected))) => {
            let mending = Mending { seed_length: Some(expected), ..Mending::default() };
            let problem = Reason::StaleSeedLength { found, expected, events: outline.events };
            (Some(problem), Some(mending_cure(Remedy::FixSeedLength, mending)))
        }
        (None, _) => (None, None),
        (Some(fault), _) => match find_cure(context, session, &outline, fault)? {
            cure @ Some(Cure { remedy: Remedy::Heal { .. }, .. }) => {
                (Some(Reason::StaleAppend), cure)
            }
            cure => (Some(Reason::Fault(fault.clone())), cure),
        },
    };
    Ok(Diagnosis { outline, problem, cure })
}

fn find_cure(
    context: Context,
    session: &Session,
    outline: &Outline,
    first: &Fault,
) -> Result<Option<Cure>, Reason> {
    if outline.has_every_line() {
        let remedy = if first.is_at_tail() { Remedy::KeepWholeLines } else { Remedy::Reframe };
        return Ok(Some(mending_cure(remedy, Mending::default())));
    }
    match outline.faults.iter().find(|&fault| *fault != Fault::HeaderNotAlone) {
        Some(Fault::SeqStepsBack { .. }) => without_duplicates(context, session, outline),
        Some(
            Fault::NewerFormat { .. }
            | Fault::LineTooLong { .. }
            | Fault::TooManyValues { .. }
            | Fault::NestingTooDeep { .. }
            | Fault::ByteOrderMark,
        ) => Ok(None),
        _ => Ok(Some(cure_from_backup(context, session, outline)?)),
    }
}

fn without_duplicates(
    context: Context,
    session: &Session,
    outline: &Outline,
) -> Result<Option<Cure>, Reason> {
    let Some(dropped_rows) = outline.duplicate_rows() else { return Ok(None) };
    let mending = Mending { dropped_rows, ..Mending::default() };
    let log = io::BufReader::new(context.disk.open(&session.log).map_err(Reason::of_read)?);
    let works = mend(log, session.encoding(), &mending, &mut io::sink()).is_ok();
    Ok(works.then(|| mending_cure(Remedy::DropDuplicates, mending)))
}

fn cure_from_backup(
    context: Context,
    session: &Session,
    outline: &Outline,
) -> Result<Cure, Reason> {
    let mut cure = Cure { remedy: Remedy::SetAside, rebuild: None };
    // Oldest first, so that the newest sound backup wins, unless one of them heals.
    for (file, _) in clean_backups(context, session).into_iter().rev() {
        let Restoration { backup, joint, loss, .. } =
            match compare_backup(context, session, outline, file) {
                Err(Reason::BackupDamaged { .. }) => continue,
                other => other?,
            };
        let rebuild = Some(Rebuild::Graft { backup: file.path.clone(), joint, loss: loss.clone() });
        if matches!(joint.tail, Tail::FromRow(_)) {
            return Ok(Cure { remedy: Remedy::Heal { backup: backup.name }, rebuild });
        }
        cure = Cure {
            remedy: Remedy::Restore { backup: backup.name, loses_turns: loss.is_some() },
            rebuild,
        };
    }
    Ok(cure)
}

/// The header's `seedLength` and the right one, if the old plugin left it behind.
fn stale_seed(
    context: Context,
    session: &Session,
    outline: &Outline,
) -> Result<Option<(u64, u64)>, Reason> {
    let seed_length = outline.header.as_ref().and_then(|header| header.seed_length);
    let original = session.beside(ORIGINAL).filter(|file| file.metadata.is_file());
    let (Some(found @ 1..), Some(original)) = (seed_length, original) else { return Ok(None) };
    let backup = read_outline(context, original, &Progress::default().meter(0))?;
    Ok(outline.corrected_seed_length(&backup).map(|expected| (found, expected)))
}

fn mending_cure(remedy: Remedy, mending: Mending) -> Cure {
    Cure { remedy, rebuild: Some(Rebuild::Mend(mending)) }
}
