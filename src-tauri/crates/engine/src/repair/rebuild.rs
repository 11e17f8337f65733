//! Replaces a log with a mended one, or with a backup. It is previewed, guarded, verified and
//! swapped like a clean, and keeps the log that it replaces.

use std::io::BufReader;
use std::path::{Path, PathBuf};

use dsh_vacuum_log::rebuild::{Joint, Mending, graft, mend};
use dsh_vacuum_log::{Outline, Sink};
use serde::Serialize;
use ts_rs::TS;

use crate::dsh::cache;
use crate::dsh::context::Context;
use crate::outcome::Reason;
use crate::replace::disk_budget::DiskBudget;
use crate::replace::draft::Draft;
use crate::replace::guards::Guards;
use crate::replace::record::{Action, LogSize};
use crate::replace::swap::{Swap, swap_log};
use crate::sessions::Session;
use crate::storage::state::{set_never_clean, update_state};
use crate::storage::write_lock::Mode;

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

pub(crate) enum Rebuild {
    Mend(Mending),
    Graft { backup: PathBuf, joint: Joint, loss: Option<Reason> },
}

/// Without the lock it is a preview.
pub(crate) fn rebuild_log(
    context: Context,
    (session, old): (&Session, &Outline),
    (rebuild, action): (&Rebuild, Action),
    guards: &Guards,
    mode: &Mode,
) -> Result<Rebuilt, Reason> {
    session.require_writable()?;
    guards.check(session)?;
    let budget = DiskBudget::new(0);
    let _reservation =
        budget.reserve(context.disk, &session.folder, most_bytes(context, session, rebuild)?)?;
    let mut draft = if !mode.is_preview() {
        Draft::beside(context.disk, &session.log)
    } else {
        Draft::discarding()
    };
    let new = write_rebuilt(context, session, rebuild, &mut draft)?;
    let after = LogSize { bytes: draft.bytes(), events: new.events, turns: new.turns() };
    let rebuilt =
        Rebuilt { bytes: after.bytes, events: after.events, turns: after.turns, displaced: None };
    if mode.is_preview() {
        return Ok(rebuilt);
    }
    draft.seal(session.metadata())?;
    if !(old.has_every_line() && new.continues(old)) {
        drop(guards.acquire(session)?);
        cache::forget(context.home, context.disk, &session.id)?;
    }
    // Before the swap, so that no crash lets the next run undo this.
    match action {
        Action::Heal => update_state(context, |state| state.repack_only = true),
        Action::Restore => set_never_clean(context, &[&session.id], true),
        _ => Ok(()),
    }
    .map_err(|error| Reason::FileError {
        path: context.home.own_dir().display().to_string(),
        cause: error.to_string(),
    })?;
    let before = LogSize { bytes: session.bytes, events: old.events, turns: old.turns() };
    let swapped = swap_log(context, Swap { session, draft, action, before, after }, guards);
    if swapped.is_err() && action == Action::Restore {
        let _ = set_never_clean(context, &[&session.id], session.never_clean);
    }
    Ok(Rebuilt { displaced: Some(context.home.relative(&swapped?.backup)), ..rebuilt })
}

fn most_bytes(context: Context, session: &Session, rebuild: &Rebuild) -> Result<u64, Reason> {
    let backup = match rebuild {
        Rebuild::Mend(_) => None,
        Rebuild::Graft { backup, .. } => context.disk.metadata(backup)?,
    };
    Ok(session.bytes + backup.map_or(0, |metadata| metadata.len()))
}

fn write_rebuilt(
    context: Context,
    session: &Session,
    rebuild: &Rebuild,
    sink: Sink,
) -> Result<Outline, Reason> {
    let open =
        |path: &Path| context.disk.open(path).map(|file| BufReader::with_capacity(128 << 10, file));
    let log = open(&session.log)?;
    let encoding = session.encoding();
    let written = match rebuild {
        Rebuild::Mend(mending) => mend(log, encoding, mending, sink),
        Rebuild::Graft { backup, joint, .. } => graft(open(backup)?, (log, *joint), encoding, sink),
    };
    written.map_err(|error| Reason::of_log_error(error, &session.log))
}
