//! `reclaim`.

use dsh_vacuum_engine::reclaim::{Reclaim, ReclaimRefusal};
use dsh_vacuum_engine::text::size;
use dsh_vacuum_engine::{Error, Progress};
use rust_i18n::t;

use crate::Context;
use crate::console::{Console, session_name};
use crate::exit::{Exit, Outcome};
use crate::options::Guards;
use crate::progress_bar::with_progress;

#[derive(clap::Args)]
pub struct Arguments {
    /// Say what would be deleted, and change nothing
    #[arg(long)]
    dry_run: bool,
    /// Only this session; repeatable
    #[arg(long = "session", value_name = "ID")]
    sessions: Vec<String>,
    /// Do not ask
    #[arg(long, short)]
    yes: bool,
    #[command(flatten)]
    guards: Guards,
}

pub fn run(context: &Context, arguments: &Arguments) -> Outcome {
    let (engine, console) = (context.engine()?, &context.console);
    let reclaim = |dry_run| {
        with_progress(console, |progress: &Progress| {
            let files = engine.reclaim(
                &arguments.sessions,
                dry_run,
                &arguments.guards.overrides(),
                progress,
            )?;
            Ok::<_, Error>((files, progress.is_cancelled()))
        })
    };
    if arguments.dry_run || !arguments.yes {
        let (planned, cancelled) = reclaim(true)?;
        let (count, size) = freed(&planned);
        if arguments.dry_run || cancelled || count == 0 {
            return Ok(show(console, &planned, "reclaim.would-free", cancelled));
        }
        if !console.confirm(&t!("reclaim.question", count = count, size = size)) {
            return Ok(Exit::Usage);
        }
    }
    let (files, cancelled) = reclaim(false)?;
    Ok(show(console, &files, "reclaim.freed", cancelled))
}

fn freed(files: &[Reclaim]) -> (usize, String) {
    let gone = files.iter().filter(|file| file.refusal.is_none());
    (gone.clone().count(), size(gone.map(|file| file.bytes).sum()))
}

fn show(console: &Console, files: &[Reclaim], summary: &str, cancelled: bool) -> Exit {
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
        t!(summary, count = count, size = size)
    });
    let failed = |file: &Reclaim| matches!(&file.refusal, Some(ReclaimRefusal::Other(it)) if it.status().is_failure());
    Exit::of(cancelled, files.iter().any(failed))
}
