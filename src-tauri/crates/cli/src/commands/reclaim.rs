//! `reclaim`.

use dsh_vacuum_engine::space::{Reclaim, ReclaimRefusal};
use dsh_vacuum_engine::support::text::size;

use rust_i18n::t;

use crate::Context;
use crate::console::{Console, session_name};
use crate::exit::{Exit, Outcome};
use crate::irreversible::{Ended, Request};
use crate::options::{Guards, Only};

#[derive(clap::Args)]
pub struct Arguments {
    /// Say what would be deleted, and change nothing
    #[arg(long)]
    dry_run: bool,
    #[command(flatten)]
    only: Only,
    /// Do not ask
    #[arg(long, short)]
    yes: bool,
    #[command(flatten)]
    guards: Guards,
}

pub fn run(context: &Context, arguments: &Arguments) -> Outcome {
    let engine = context.engine()?;
    let console = &context.console;
    let sessions = &arguments.only.sessions;
    let overrides = arguments.guards.overrides();
    let ended = Request { dry_run: arguments.dry_run, yes: arguments.yes }.carry_out(
        console,
        |dry_run, progress| engine.reclaim(sessions, dry_run, &overrides, progress),
        |planned| {
            let (count, size) = freed(planned);
            (count > 0).then(|| t!("reclaim.question", count = count, size = size).into())
        },
    )?;
    Ok(ended.map_or(Exit::Usage, |ended| show(console, &ended)))
}

fn freed(files: &[Reclaim]) -> (usize, String) {
    let gone = files.iter().filter(|file| file.refusal.is_none());
    (gone.clone().count(), size(gone.map(|file| file.bytes).sum()))
}

fn show(console: &Console, ended: &Ended<Vec<Reclaim>>) -> Exit {
    let files = &ended.outcome;
    for file in files {
        console.emit(file);
        let name = file.file.rsplit(['/', '\\']).next().unwrap_or_default();
        let session = session_name(file.title.as_deref(), &file.session);
        console.say(format!("  {:>8}  {session}  {name}", size(file.bytes)));
        file.refusal.iter().for_each(|refusal| console.explain(refusal));
    }
    let (count, size) = freed(files);
    console.say(if files.is_empty() {
        t!("reclaim.none")
    } else {
        t!(
            if ended.dry_run { "reclaim.would-free" } else { "reclaim.freed" },
            count = count,
            size = size
        )
    });
    let failed = |file: &Reclaim| matches!(&file.refusal, Some(ReclaimRefusal::Other(it)) if it.status().is_failure());
    Exit::of(ended.cancelled, files.iter().any(failed))
}
