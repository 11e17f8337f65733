//! One module for each command.

mod aside;
mod backups;
mod check;
mod clean;
mod completions;
mod export;
mod findings;
mod fixing;
mod hosts;
mod keep;
mod leftovers;
mod list;
mod mcp;
mod reclaim;
mod rescue;
mod restore;
mod run_report;
mod serve;
mod spill;

use crate::Context;
use crate::exit::CommandResult;

/// Every command. The comment on each is its line in `--help`.
#[derive(clap::Subcommand)]
pub enum Command {
    /// Shrink idle session logs, and keep a backup of each
    Clean(clean::Arguments),
    /// Show the sessions, and where the space goes
    List(list::Arguments),
    /// Read every log, and say what is wrong and what it means
    Check(check::Arguments),
    /// Fix and clean one session now, such as one that made DSH run out of memory
    Rescue(rescue::Arguments),
    /// Undo a clean from its backup
    Restore(restore::Arguments),
    /// Write a session's conversation as Markdown
    Export(export::Arguments),
    /// Mark sessions "never clean", or remove the mark
    Keep(keep::Arguments),
    /// Show what backups hold, or free that space
    #[command(subcommand)]
    Backups(backups::Command),
    /// Set sessions or stray files aside, where DSH does not see them, or put them back
    #[command(subcommand)]
    Aside(aside::Command),
    /// Delete the old copies of logs from before a DSH upgrade
    Reclaim(reclaim::Arguments),
    /// Sweep DSH's spill files (temporary tool output), or store one
    #[command(subcommand)]
    Spill(spill::Command),
    /// Show the programs that cleaning waits for, or say that one is not DSH
    #[command(subcommand)]
    Hosts(hosts::Command),
    /// Offer DSH's agent the clean_session_logs tool, as an MCP server
    Mcp(mcp::Arguments),
    /// Answer scripts with a preview, over HTTP on this machine
    Serve(serve::Arguments),
    /// Print the completion script for a shell
    Completions(completions::Arguments),
    /// Name the homes that still hold backups or set-aside sessions
    #[command(hide = true)]
    Leftovers(leftovers::Arguments),
}

impl Command {
    pub fn run(self, context: &Context) -> CommandResult {
        match self {
            Self::Clean(arguments) => clean::run(context, arguments),
            Self::List(arguments) => list::run(context, &arguments),
            Self::Check(arguments) => check::run(context, &arguments),
            Self::Rescue(arguments) => rescue::run(context, &arguments),
            Self::Restore(arguments) => restore::run(context, &arguments),
            Self::Export(arguments) => export::run(context, arguments),
            Self::Keep(arguments) => keep::run(context, &arguments),
            Self::Backups(command) => backups::run(context, command),
            Self::Aside(command) => aside::run(context, command),
            Self::Reclaim(arguments) => reclaim::run(context, &arguments),
            Self::Spill(command) => spill::run(context, command),
            Self::Hosts(command) => hosts::run(context, &command),
            Self::Leftovers(arguments) => leftovers::run(context, arguments),
            Self::Mcp(arguments) => mcp::run(context, &arguments),
            Self::Serve(arguments) => serve::run(context, &arguments),
            Self::Completions(arguments) => completions::run(context, &arguments),
        }
    }
}
