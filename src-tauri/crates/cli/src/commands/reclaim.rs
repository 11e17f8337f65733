//! `reclaim`.

use dsh_vacuum_engine::space::{Reclaim, ReclaimPlan};
use dsh_vacuum_engine::support::text::size;

use rust_i18n::t;

use crate::Context;
use crate::console::{Console, session_name};
use crate::exit::{CommandResult, Exit};
use crate::irreversible::{DeletionFlags, Ended};
use crate::options::{GuardFlags, SessionFilter};
use crate::progress_bar::with_progress;

/// The options of `reclaim`.
#[derive(clap::Args)]
pub struct Arguments {
    /// Say what would be deleted, and change nothing
    #[arg(long)]
    dry_run: bool,
    #[command(flatten)]
    only: SessionFilter,
    /// Do not ask
    #[arg(long, short)]
    yes: bool,
    #[command(flatten)]
    guards: GuardFlags,
}

pub fn run(context: &Context, arguments: &Arguments) -> CommandResult {
    let engine = context.engine()?;
    let console = &context.console;
    let sessions = &arguments.only.sessions;
    let overrides = &arguments.guards.overrides();
    let plan =
        with_progress(console, |progress| engine.plan_reclaim(sessions, overrides, progress))?;
    let ended = DeletionFlags { dry_run: arguments.dry_run, yes: arguments.yes }.carry_out(
        console,
        plan,
        |plan| ask(console, plan),
        |plan, progress| engine.reclaim(plan, overrides, progress),
    )?;
    Ok(ended.map_or(Exit::Usage, |ended| show(console, &ended)))
}

fn ask(console: &Console, plan: &ReclaimPlan) -> bool {
    plan.items().for_each(|file| show_file(console, file));
    console.confirm(&t!("reclaim.question", count = plan.count(), size = size(plan.bytes())))
}

fn show_file(console: &Console, file: &Reclaim) {
    let name = file.file.rsplit(['/', '\\']).next().unwrap_or_default();
    let session = session_name(file.title.as_deref(), &file.session);
    console.say(format!("  {:>8}  {session}  {name}", size(file.bytes)));
    file.refusal.iter().for_each(|refusal| console.explain(refusal));
}

fn show(console: &Console, ended: &Ended<Reclaim>) -> Exit {
    let files = &ended.items;
    for file in files {
        console.emit(file);
        show_file(console, file);
    }
    let gone: Vec<u64> =
        files.iter().filter(|it| it.refusal.is_none()).map(|it| it.bytes).collect();
    let key = match files[..] {
        [] => "reclaim.none",
        _ if ended.dry_run => "reclaim.would-free",
        _ => "reclaim.freed",
    };
    console.say(t!(key, count = gone.len(), size = size(gone.iter().sum())));
    Exit::of(ended.cancelled, files.iter().any(Reclaim::is_failure))
}
