//! `spill sweep` and `spill save`.

use std::io;
use std::path::PathBuf;

use dsh_vacuum_engine::dsh::hosts::{Hosts, SystemProcesses};
use dsh_vacuum_engine::outcome::{HomeError, Trigger};
use dsh_vacuum_engine::space::spill::{
    SpillGroup, SpillScope, SpillStore, SweepReport, SweepRequest,
};
use dsh_vacuum_engine::support::disk::Disk;
use dsh_vacuum_engine::support::text::size;
use dsh_vacuum_engine::{Engine, Error};
use rust_i18n::t;

use crate::Context;
use crate::console::{Console, date, session_name};
use crate::exit::{CommandResult, Exit, Failure};
use crate::options::existing_folder;
use crate::progress_bar::with_progress;

const MOST_GROUPS: usize = 20;

/// The commands under `spill`.
#[derive(clap::Subcommand)]
pub enum Command {
    /// Delete spill files and saved command output that are older than the period
    Sweep {
        /// Say what would be deleted, and change nothing
        #[arg(long)]
        dry_run: bool,
        /// Sweep only this spill root, which holds session-<hash> folders
        #[arg(long, value_name = "DIR", value_parser = existing_folder)]
        root: Option<PathBuf>,
        /// The period; 0 deletes nothing [default: cleanupPeriodDays, else the longest that DSH has]
        #[arg(long, value_name = "N")]
        days: Option<u32>,
    },
    /// Store standard input as a spill file, and print where it is
    Save {
        /// The session that it belongs to
        #[arg(long, value_name = "ID")]
        session: String,
        /// The end of the file's name
        #[arg(long, allow_hyphen_values = true)]
        name: String,
        /// The spill root [default: a new private folder in the temp folder]
        #[arg(long, value_name = "DIR")]
        root: Option<PathBuf>,
    },
}

pub fn run(context: &Context, command: Command) -> CommandResult {
    match command {
        Command::Sweep { dry_run, root, days } => {
            let scope = SpillScope::of_user(&Hosts::find(&SystemProcesses), &context.environment);
            sweep(
                context,
                &SweepRequest { scope, trigger: Trigger::Cli, dry_run, journal: true, root, days },
            )
        }
        Command::Save { session, name, root } => {
            let store = root.map_or_else(
                || SpillStore::private(&context.environment.temp_folder),
                |root| Ok(SpillStore::at(&root)),
            );
            let saved = store.and_then(|store| {
                store.save(&Disk::default(), &session, &name, io::stdin().lock())
            });
            let saved = saved.map_err(|error| Failure::new(Exit::Failed, error))?;
            context.console.say(format!("locator: {}", saved.locator));
            context.console.say(format!("bytes: {}", saved.bytes));
            context.console.say(format!("retrievalHint: {}", saved.retrieval_hint));
            context.console.emit(&saved);
            Ok(Exit::Done)
        }
    }
}

fn sweep(context: &Context, request: &SweepRequest) -> CommandResult {
    let console = &context.console;
    let report = with_progress(console, |progress| {
        match Engine::locate(context.home.as_deref(), &context.environment) {
            // Spill files outlive a DSH that has been removed.
            Err(Error::Home(HomeError::MissingAtDefault { .. })) => {
                Ok(request.without_home().run(&Disk::default(), &SystemProcesses, progress).report)
            }
            engine => engine?.sweep_spill(request, progress),
        }
    })?;
    report.groups.iter().for_each(|group| console.emit_marked("spill-group", group));
    console.emit(&report.journal_entry(request.trigger));
    show(console, &report);
    Ok(Exit::of(report.cancelled, report.failures > 0))
}

fn show(console: &Console, report: &SweepReport) {
    let verb = if report.dry_run { "would-sweep" } else { "swept" };
    for group in report.groups.iter().take(MOST_GROUPS) {
        console.say(format!("  {:>8}  {}", size(group.bytes), group_name(group)));
        let oldest = date(group.oldest_ms);
        let newest = date(group.newest_ms);
        let files = t!(
            format!("spill.group.{verb}"),
            count = group.files,
            oldest = oldest,
            newest = newest,
            old = group.swept_files
        );
        console.say(format!("            {files}"));
    }
    console.say_more(report.groups.len(), MOST_GROUPS);
    console.say(t!("spill.found", count = report.files, size = size(report.bytes)));
    if let Some(days) = report.period_days {
        console.say(t!(
            format!("spill.{verb}"),
            count = report.swept_files,
            size = size(report.swept_bytes),
            days = days,
            folders = report.pruned_folders
        ));
    }
    report.stopped.iter().for_each(|stop| console.explain(stop));
    report.warnings.iter().for_each(|warning| console.warn(warning));
    console.say_more(report.warning_count as usize, report.warnings.len());
}

fn group_name(group: &SpillGroup) -> String {
    match (&group.session, &group.hash) {
        (Some(id), _) => session_name(group.title.as_deref(), id),
        (None, Some(hash)) => t!("spill.unknown-session", hash = hash).into(),
        (None, None) => t!("part.subprocess").into(),
    }
}
