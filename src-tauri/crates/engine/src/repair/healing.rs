//! Finds and repairs a log that a DSH we could not see has appended to after we renumbered it.
//! This is the only repair that a run makes by itself, because it loses nothing.

use dsh_vacuum_log::Fault;

use super::rebuild::{Rebuilder, Rebuilt};
use super::salvage::Salvage;
use crate::dsh::context::Context;
use crate::outcome::Reason;
use crate::replace::guards::Guards;
use crate::replace::record::{Action, BackupRecord, RecordLine};
use crate::sessions::Session;
use crate::sessions::names::RECORD;
use crate::storage::write_lock::Mode;
use crate::support::progress::Progress;

/// Our Slims of this log, if it has grown or changed since the last of them.
pub(crate) fn slims_before_last_write(context: Context, session: &Session) -> Vec<RecordLine> {
    if !session.has_rows() || session.beside(RECORD).is_none() {
        return Vec::new();
    }
    let Ok(record) = BackupRecord::read(context.disk, &session.log) else { return Vec::new() };
    let slims: Vec<_> = record.slims().collect();
    let is_untouched = slims.first().is_some_and(|last| last.after.bytes == session.bytes);
    if is_untouched { Vec::new() } else { slims }
}

/// Whether `fault` is a jump from the seqs after one of `slims` back to the seqs before it.
pub(crate) fn is_jump_after_slim(fault: &Fault, slims: &[RecordLine]) -> bool {
    let &Fault::SeqGap { expected, found, .. } = fault else { return false };
    slims.iter().any(|slim| slim.after.events <= expected && slim.before.events <= found)
}

/// Rebuilds the log so that the appended rows fit. `None` if that would lose anything.
pub(crate) fn heal(
    context: Context,
    session: &Session,
    fault: &Fault,
    guards: &Guards,
    mode: &Mode,
    progress: &Progress,
) -> Result<Option<Rebuilt>, Reason> {
    let Some(trial) = Salvage::read(context.disk, session, progress)?.healing(fault)? else {
        return Ok(None);
    };
    let preview = Rebuilt::of(&trial.result);
    Rebuilder { context, guards, mode, is_reset_in_cache_file: false }
        .rebuild(session, &trial.recipe, &preview, Action::Heal)
        .map(Some)
}
