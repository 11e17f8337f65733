//! `clean`.

use std::num::NonZeroUsize;

use clap::CommandFactory;
use clap::error::ErrorKind;
use dsh_vacuum_engine::Engine;
use dsh_vacuum_engine::clean::{Policy, RunRequest};
use dsh_vacuum_engine::outcome::{RunReport, Status, Trigger};
use dsh_vacuum_engine::replace::guards::Overrides;
use dsh_vacuum_engine::storage::journal::{JournalEvent, JournalLine};

use super::{hosts, run_report};
use crate::Context;
use crate::console::Console;
use crate::exit::{CommandResult, Exit};
use crate::options::{GuardFlags, SessionFilter};
use crate::progress_bar::with_progress;

/// The options of `clean`.
#[derive(clap::Args)]
pub struct Arguments {
    /// Say exactly what would be saved, and change nothing
    #[arg(long)]
    dry_run: bool,
    /// Clean at most N logs, the largest first
    #[arg(long, value_name = "N")]
    file_limit: Option<NonZeroUsize>,
    #[command(flatten)]
    only: SessionFilter,
    /// List every skipped session, however many there are
    #[arg(long)]
    all: bool,
    #[command(flatten)]
    guards: GuardFlags,
    /// Slim one session although a plugin may refer to its events by number
    #[arg(long, requires = "sessions", help_heading = "Guards")]
    force_slim: bool,
    /// Allow Slim again in a home that a hidden DSH had restricted to Repack
    #[arg(long, conflicts_with = "dry_run", help_heading = "Guards")]
    allow_slim: bool,
}

pub fn run(context: &Context, arguments: Arguments) -> CommandResult {
    if arguments.force_slim && arguments.only.sessions.len() > 1 {
        crate::Arguments::command()
            .error(ErrorKind::TooManyValues, "--force-slim takes one --session")
            .exit();
    }
    let engine = context.engine()?;
    if arguments.allow_slim {
        engine.allow_slim()?;
    }
    let request = RunRequest {
        trigger: Trigger::Cli,
        policy: Policy::Ordinary,
        dry_run: arguments.dry_run,
        sessions: arguments.only.sessions,
        file_limit: arguments.file_limit.map(NonZeroUsize::get),
        automatic: false,
        journal: true,
        overrides: Overrides { force_slim: arguments.force_slim, ..arguments.guards.overrides() },
    };
    let console = &context.console;
    let report = with_progress(console, |progress| {
        engine.run(&request, progress, &|line| emit(console, line))
    })?;
    show(console, &engine, &report, arguments.all);
    Ok(Exit::of(report.cancelled, report.has_failures()))
}

/// Prints one journal line, if the output is JSON.
pub fn emit(console: &Console, line: &JournalLine) {
    match &line.entry {
        JournalEvent::File(file) if file.status == Status::BelowThreshold => {
            console.emit_unhurried(line)
        }
        _ => console.emit(line),
    }
}

/// Prints the report of a run, and its warnings.
pub fn show(console: &Console, engine: &Engine, report: &RunReport, all: bool) {
    if !console.json {
        run_report::show(console, engine, report, all);
        hosts::show_awaited(console, engine, report);
    }
    if let Some(reason) = &report.journal_error {
        console.warn(reason);
    }
    console.warn_of_old_plugin(engine);
}
