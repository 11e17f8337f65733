//! The plans that a dialog is asking about. The page knows only their numbers, so it can confirm
//! nothing but what the engine planned.

use std::collections::HashMap;

use dsh_vacuum_engine::replace::guards::Overrides;
use dsh_vacuum_engine::{Engine, Progress};

use super::Activity;
use crate::error::{AppError, AppResult};

/// Executes one of the engine's plans, which it owns together with the engine that made it.
pub type Step = Box<dyn FnOnce(&Progress, &mut Executed) -> AppResult<()> + Send + Sync>;

/// All that one confirmation covers.
pub struct Plan {
    pub activity: Activity,
    pub steps: Vec<Step>,
    /// Reverses what the steps set aside. Its entries are filled in by executing them.
    pub undo: PutBackRequest,
}

/// What the steps of a plan have done so far.
#[derive(Default)]
pub struct Executed {
    pub done: u64,
    pub freed_bytes: u64,
    pub refusals: Vec<AppError>,
    /// The names of the entries that were set aside.
    pub set_aside: Vec<String>,
    /// What a fix could not mend, and set aside.
    pub set_aside_instead: u64,
    pub restart_dsh: bool,
}

impl Executed {
    /// Counts one item: the bytes that it freed, or why it was refused.
    pub fn add(&mut self, freed_bytes: Result<u64, impl Into<AppError>>) {
        match freed_bytes {
            Ok(bytes) => {
                self.done += 1;
                self.freed_bytes += bytes;
            }
            Err(refusal) => self.refusals.push(refusal.into()),
        }
    }
}

/// Set-aside entries to put back, in the home that they belong to.
pub struct PutBackRequest {
    pub engine: Engine,
    pub names: Vec<String>,
    pub overrides: Overrides,
}

/// The plans of the open dialog, and the latest action that can be undone.
#[derive(Default)]
pub struct Plans {
    unconfirmed: HashMap<u32, Plan>,
    last_number: u32,
    /// Counts the dialogs that have closed, to recognise a plan that was made too late for its own.
    dialog: u32,
    pub undo: Option<PutBackRequest>,
}

impl Plans {
    pub fn is_asking(&self) -> bool {
        !self.unconfirmed.is_empty()
    }

    pub fn dialog(&self) -> u32 {
        self.dialog
    }

    /// Returns the plan's number, or `None` if its dialog has closed.
    pub fn add(&mut self, plan: Plan, dialog: u32) -> Option<u32> {
        (dialog == self.dialog).then(|| {
            self.last_number += 1;
            self.unconfirmed.insert(self.last_number, plan);
            self.last_number
        })
    }

    pub fn take(&mut self, number: u32) -> Option<Plan> {
        self.unconfirmed.remove(&number)
    }

    pub fn discard_unconfirmed(&mut self) {
        self.unconfirmed.clear();
        self.dialog += 1;
    }
}
