//! Replaces a log with a mended one, or with a backup. It is previewed, guarded, verified and
//! swapped like a clean, and keeps the log that it replaces.

use std::io::BufReader;
use std::path::{Path, PathBuf};

use dsh_vacuum_log::rebuild::{Joint, Mending, graft, mend};
use dsh_vacuum_log::{Outline, Sink};
use serde::Serialize;
use ts_rs::TS;

use crate::guard::Sentry;
use crate::run::Room;
use crate::sessions::Session;
use crate::swap::{Action, Draft, Extent, Swap};
use crate::{Engine, Reason, WriteLock, projections};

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

impl Engine {
    /// Without the lock it is a preview.
    pub(crate) fn rebuild(
        &self,
        (session, old): (&Session, &Outline),
        (rebuild, action): (&Rebuild, Action),
        sentry: &Sentry,
        lock: Option<&WriteLock>,
    ) -> Result<Rebuilt, Reason> {
        session.require_writable()?;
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
