//! Replaces a log with the result of a recipe or of edits. That is guarded, verified and swapped
//! like a clean, and the log that it replaces is kept.

use dsh_vacuum_log::edit::EditPlan;
use dsh_vacuum_log::salvage::Assembled;
use dsh_vacuum_log::{Outline, Sink};
use serde::Serialize;
use ts_rs::TS;

use super::edits::write_edited;
use super::recipe::Recipe;
use crate::dsh::cache;
use crate::dsh::context::Context;
use crate::outcome::Reason;
use crate::replace::disk_budget::DiskBudget;
use crate::replace::draft::Draft;
use crate::replace::guards::Guards;
use crate::replace::record::{Action, LogSize};
use crate::replace::recovery::finish_interrupted_swap;
use crate::replace::swap::{Swap, Swapped, swap_log};
use crate::sessions::scan::{require_unchanged, reread_session};
use crate::sessions::{LogFile, Session};
use crate::storage::state::{set_never_clean, update_state};
use crate::storage::write_lock::Mode;
use crate::support::progress::Progress;

/// The log that a repair or restore made, or would make.
#[derive(Clone, Debug, Default, PartialEq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Rebuilt {
    pub bytes: u64,
    pub events: u64,
    pub turns: u64,
    /// Where the log that it replaced is kept, from the home. `None` in a plan.
    pub displaced: Option<String>,
    /// Set if that log does not have this name yet. The next job on the session gives it.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub unfinished: Option<Reason>,
}

impl Rebuilt {
    pub(super) fn of(result: &Assembled) -> Self {
        Self::new(&result.outline, result.bytes)
    }

    pub(super) fn new(outline: &Outline, bytes: u64) -> Self {
        Self { bytes, events: outline.events, turns: outline.turns(), ..Self::default() }
    }
}

/// What rebuilding a log needs besides its recipe.
pub(super) struct Rebuilder<'a> {
    pub context: Context<'a>,
    pub guards: &'a Guards<'a>,
    pub mode: &'a Mode,
    /// Whether the session has already been reset in the single cache file of old hosts.
    pub is_reset_in_cache_file: bool,
}

impl Rebuilder<'_> {
    /// `planned` is the session as it was when `recipe` was chosen, and `preview` is its result.
    pub fn rebuild(
        &self,
        planned: &Session,
        recipe: &Recipe,
        preview: &Rebuilt,
        action: Action,
    ) -> Result<Rebuilt, Reason> {
        let session = &self.settled(planned, recipe.backup_file())?;
        let old = &recipe.log.contents;
        let before = LogSize { bytes: session.bytes, events: old.next_seq(), turns: old.turns() };
        self.replace(session, before, preview, action, |sink| {
            Ok(Rebuilt::of(&recipe.write(self.context.disk, sink)?))
        })
    }

    /// As [`Self::rebuild`], for edits.
    pub fn edit(
        &self,
        planned: &Session,
        plan: &EditPlan,
        preview: &Rebuilt,
    ) -> Result<Rebuilt, Reason> {
        let session = &self.settled(planned, None)?;
        let before = LogSize { bytes: session.bytes, events: plan.events, turns: preview.turns };
        self.replace(session, before, preview, Action::Repair, |sink| {
            write_edited(self.context, session, plan, &Progress::default().meter(0), sink)
        })
    }

    fn replace(
        &self,
        session: &Session,
        before: LogSize,
        preview: &Rebuilt,
        action: Action,
        write: impl FnOnce(Sink) -> Result<Rebuilt, Reason>,
    ) -> Result<Rebuilt, Reason> {
        let Context { home, disk, .. } = self.context;
        session.require_writable()?;
        self.guards.check(session)?;
        let budget = DiskBudget::new(0);
        let _reservation = budget.reserve(disk, &session.folder, preview.bytes)?;
        if self.mode.is_preview() {
            return Ok(preview.clone());
        }

        let mut draft = Draft::beside(disk, &session.log);
        let rebuilt = write(&mut draft)?;
        if rebuilt != *preview {
            return Err(Reason::ChangedMeanwhile);
        }
        draft.seal(session.metadata())?;
        // DSH's cache may describe events that are gone, or that now have other seqs.
        drop(self.guards.acquire(session)?);
        if self.is_reset_in_cache_file {
            cache::forget_in_record_files(home, disk, &session.id)?;
        } else {
            cache::forget(home, disk, &session.id)?;
        }
        self.note_in_state(session, action)?;

        let after = LogSize { bytes: rebuilt.bytes, events: rebuilt.events, turns: rebuilt.turns };
        let swapped =
            swap_log(self.context, Swap { session, draft, action, before, after }, self.guards);
        if swapped.is_err() && action == Action::Restore {
            let _ = set_never_clean(self.context, &[&session.id], session.never_clean);
        }
        let Swapped { backup, unfinished, .. } = swapped?;
        Ok(Rebuilt { displaced: Some(home.relative(&backup)), unfinished, ..rebuilt })
    }

    /// The session with no unfinished swap, if its log and `backup` are as they were planned.
    fn settled(&self, planned: &Session, backup: Option<&LogFile>) -> Result<Session, Reason> {
        require_unchanged(self.context, planned, backup)?;
        let found = reread_session(self.context, planned)?;
        match finish_interrupted_swap(self.context, &found, self.guards, self.mode)? {
            Some(settled) if settled.bytes != found.bytes => Err(Reason::ChangedMeanwhile),
            settled => Ok(settled.unwrap_or(found)),
        }
    }

    /// This comes before the swap, so that no crash lets the next run undo the repair.
    fn note_in_state(&self, session: &Session, action: Action) -> Result<(), Reason> {
        let noted = match action {
            Action::Heal => update_state(self.context, |state| state.repack_only = true),
            Action::Restore => set_never_clean(self.context, &[&session.id], true),
            _ => Ok(()),
        };
        let path = self.context.home.own_dir().display().to_string();
        noted.map_err(|error| Reason::FileError { path, cause: error.to_string() })
    }
}
