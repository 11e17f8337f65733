//! Goes from what is wrong inside one log to its finding and cure.

use dsh_vacuum_log::{Fault, Outline};

use super::cure::Diagnosed;
use super::recipe::{ReadFile, Recipe, Trial};
use super::salvage::Salvage;
use crate::dsh::context::Context;
use crate::outcome::{Reason, Remedy};
use crate::sessions::names::ORIGINAL;
use crate::sessions::read::read_contents;
use crate::sessions::scan::reread_session;
use crate::sessions::{LogFile, Session};
use crate::support::progress::Progress;

/// `None` if the log that `outline` describes is intact.
pub(super) fn diagnose(
    context: Context,
    session: &Session,
    outline: &Outline,
    progress: &Progress,
) -> Result<Option<Diagnosed>, Reason> {
    let found = |reason| Diagnosed::new(context.home, Some(session), &session.log, reason);
    let fault = outline.faults.first();
    if matches!(fault, None | Some(Fault::SeedPastEnd { .. }))
        && let Some(stale) = diagnose_seed_length(context, session, outline, progress)?
    {
        return Ok(Some(stale));
    }
    let Some(fault) = fault.filter(|fault| !is_being_written(context, session, fault)) else {
        return Ok(None);
    };
    if outline.faults.iter().any(is_beyond_our_reading) {
        return Ok(Some(found(Reason::Fault(fault.clone()))));
    }
    diagnose_damage(context, session, fault, progress).map(Some)
}

fn is_being_written(context: Context, session: &Session, fault: &Fault) -> bool {
    matches!(fault, Fault::TornTail { .. })
        && reread_session(context, session).is_ok_and(|now| now.stamp() != session.stamp())
}

/// Such a log may be fine, or a person can mend it with nothing lost. A repair would cut it.
fn is_beyond_our_reading(fault: &Fault) -> bool {
    matches!(
        fault,
        Fault::NewerFormat { .. }
            | Fault::LineTooLong { .. }
            | Fault::NestingTooDeep { .. }
            | Fault::TooManyValues { .. }
            | Fault::ByteOrderMark
    )
}

fn diagnose_damage(
    context: Context,
    session: &Session,
    fault: &Fault,
    progress: &Progress,
) -> Result<Diagnosed, Reason> {
    let found = |reason| Diagnosed::new(context.home, Some(session), &session.log, reason);
    let salvage = Salvage::read(context.disk, session, progress)?;
    let fault = &as_trailing_zeros(fault, &salvage, session).unwrap_or_else(|| fault.clone());
    let Some(trial) = salvage.best(fault)? else {
        return Ok(found(Reason::Fault(fault.clone())).with_remedy(Remedy::SetAside, None));
    };

    let loss = Reason::of_loss(salvage.loss(&trial));
    let heals = salvage.heals(&trial.recipe, fault);
    let remedy = match trial.recipe.backup_file().map(LogFile::file_name) {
        Some(backup) if heals => Remedy::Heal { backup },
        Some(backup) if trial.recipe.tail.is_some() => Remedy::Join { backup },
        Some(backup) => Remedy::Restore { backup, loses_turns: loss.is_some() },
        None if heals => Remedy::CloseGap,
        None => remedy_from_log_alone(fault, &salvage, &trial),
    };
    let reason = if heals { Reason::StaleAppend } else { Reason::Fault(fault.clone()) };
    Ok(found(reason).with_rebuild(remedy, session, trial).with_loss(loss))
}

/// Zeros that start inside the last frame make that frame look corrupt or torn.
fn as_trailing_zeros(fault: &Fault, salvage: &Salvage, session: &Session) -> Option<Fault> {
    let offset = match *fault {
        Fault::BadFrame { offset } | Fault::BadChecksum { offset } => offset,
        Fault::TornTail { trailing_bytes } => session.bytes.checked_sub(trailing_bytes)?,
        _ => return None,
    };
    (salvage.log.contents.zeroed_tail() == Some(offset)).then_some(Fault::TrailingZeros { offset })
}

fn remedy_from_log_alone(fault: &Fault, salvage: &Salvage, trial: &Trial) -> Remedy {
    let missing = trial.result.contents.lacks(&[&salvage.log.contents]);
    let keeps_every_message = missing.turns == 0 && missing.messages == 0;
    match fault {
        Fault::SeqStepsBack { .. } if keeps_every_message => Remedy::DropDuplicates,
        Fault::SeqStepsBack { .. } => Remedy::KeepBranch,
        Fault::HeaderNotAlone if keeps_every_message => Remedy::Reframe,
        _ if fault.is_at_tail() && keeps_every_message => Remedy::KeepWholeLines,
        _ => Remedy::KeepReadable,
    }
}

/// The old plugin dropped a fork's fragments and left its `seedLength`. Only `.orig` shows that.
fn diagnose_seed_length(
    context: Context,
    session: &Session,
    outline: &Outline,
    progress: &Progress,
) -> Result<Option<Diagnosed>, Reason> {
    let seed_length = outline.header.as_ref().and_then(|header| header.seed_length);
    let original = session.beside(ORIGINAL).filter(|file| file.metadata.is_file());
    let (Some(found @ 1..), Some(original)) = (seed_length, original) else { return Ok(None) };

    let log = ReadFile::new(context.disk, session.current(), progress)?;
    let backup = read_contents(context.disk, original, &progress.meter(0))?;
    let Some(expected) = log.contents.corrected_seed_length(&backup) else { return Ok(None) };

    let reason = Reason::StaleSeedLength { found, expected, events: outline.events };
    let diagnosed = Diagnosed::new(context.home, Some(session), &session.log, reason);
    let all_rows = log.contents.chains(&[]).swap_remove(0);
    let recipe = Recipe { seed_length: Some(expected), ..Recipe::of_log(&log, all_rows) };
    Ok(Some(match recipe.try_out(context.disk)? {
        Some(trial) => diagnosed.with_rebuild(Remedy::FixSeedLength, session, trial),
        None => diagnosed,
    }))
}
