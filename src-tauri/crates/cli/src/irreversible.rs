//! What cannot be undone is planned first, and done only after a person agrees to that plan.

use dsh_vacuum_engine::replace::plan::Plan;
use dsh_vacuum_engine::{Error, Progress};

use crate::console::Console;
use crate::progress_bar::with_progress;

/// The flags of a command that deletes.
pub struct DeletionFlags {
    pub dry_run: bool,
    /// The person has agreed beforehand.
    pub yes: bool,
}

/// What became of each item or, in a dry run, would.
pub struct Ended<Item> {
    pub items: Vec<Item>,
    pub dry_run: bool,
    pub cancelled: bool,
}

impl DeletionFlags {
    /// `ask` shows the plan and returns the answer. `None` if that is no.
    pub fn carry_out<Item: Clone, Step>(
        self,
        console: &Console,
        plan: Plan<Item, Step>,
        ask: impl FnOnce(&Plan<Item, Step>) -> bool,
        execute: impl FnOnce(Plan<Item, Step>, &Progress) -> Result<Vec<Item>, Error>,
    ) -> Result<Option<Ended<Item>>, Error> {
        let Self { dry_run, yes } = self;
        if dry_run || plan.count() == 0 {
            return Ok(Some(Ended {
                items: plan.items().cloned().collect(),
                dry_run,
                cancelled: false,
            }));
        }
        if !yes && !ask(&plan) {
            return Ok(None);
        }
        with_progress(console, |progress| {
            let items = execute(plan, progress)?;
            Ok(Some(Ended { items, dry_run, cancelled: progress.is_cancelled() }))
        })
    }
}
