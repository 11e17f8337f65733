//! One module for each command.

mod backups;
mod check;
mod clean;
mod keep;
mod rescue;
mod restore;
mod run_report;

use crate::Context;
use crate::exit::Outcome;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Shrink idle session logs, keeping each original as a backup
    Clean(clean::Arguments),
    /// Read every log, and say what is wrong and what it means
    Check(check::Arguments),
    /// Mend and clean one session now, as after DSH ran out of memory on it
    Rescue(rescue::Arguments),
    /// Undo a clean from its backup
    Restore(restore::Arguments),
    /// Mark sessions "never clean", or remove the mark
    Keep(keep::Arguments),
    /// Show what backups hold, or free that space
    #[command(subcommand)]
    Backups(backups::Command),
}

impl Command {
    pub fn run(self, context: &Context) -> Outcome {
        match self {
            Self::Clean(arguments) => clean::run(context, arguments),
            Self::Check(arguments) => check::run(context, &arguments),
            Self::Rescue(arguments) => rescue::run(context, &arguments),
            Self::Restore(arguments) => restore::run(context, &arguments),
            Self::Keep(arguments) => keep::run(context, &arguments),
            Self::Backups(command) => backups::run(context, command),
        }
    }
}
