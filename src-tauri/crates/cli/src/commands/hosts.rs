//! `hosts`: the programs that cleaning waits for, and "this is not DSH".

use dsh_vacuum_engine::dsh::hosts::{Blocker, SystemProcesses};
use dsh_vacuum_engine::outcome::{Certainty, RunReport};
use dsh_vacuum_engine::storage::host_finder::HostFinder;
use dsh_vacuum_engine::{Engine, Error, Reason};
use rust_i18n::t;

use crate::Context;
use crate::console::{Console, date};
use crate::exit::{CommandResult, Exit};

/// The commands under `hosts`.
#[derive(clap::Subcommand)]
pub enum Command {
    /// Show the running programs that are DSH or may be, and those marked as not DSH
    List,
    /// Mark a program that we only suspect as not DSH, so that cleaning does not wait for it
    Dismiss {
        /// Its process id, from `hosts list`
        pid: u32,
    },
    /// Remove that mark
    TakeBack {
        /// The mark's id, from `hosts list`
        id: String,
    },
}

pub fn run(context: &Context, command: &Command) -> CommandResult {
    let console = &context.console;
    let finder = HostFinder::new(&SystemProcesses, &context.environment);
    match command {
        Command::List => list(context, finder)?,
        Command::Dismiss { pid } => {
            let dismissal = finder.dismiss(*pid)?;
            console.emit_marked("dismissed", &dismissal);
            console.say(t!("hosts.dismissed", label = dismissal.label));
            console.say(dismissal.scope(console.language));
            console.say(t!("hosts.undo", id = dismissal.id));
        }
        Command::TakeBack { id } => {
            let dismissal = finder.take_back(id)?;
            console.emit_marked("taken-back", &dismissal);
            console.say(t!("hosts.taken-back", label = dismissal.label));
        }
    }
    Ok(Exit::Done)
}

fn list(context: &Context, finder: HostFinder) -> Result<(), Error> {
    let console = &context.console;
    let blockers = finder.find().blockers();
    blockers.iter().for_each(|blocker| console.emit_marked("host", blocker));
    show_blockers(console, &blockers);

    let dismissed = finder.dismissed()?;
    if !dismissed.is_empty() {
        console.say("");
        console.say(t!("hosts.dismissed-heading"));
    }
    for dismissal in &dismissed {
        console.emit_marked("dismissed", dismissal);
        console.say(format!("  {}  {}", dismissal.id, dismissal.label));
    }

    // The programs are worth listing also where there is no home.
    let Ok(engine) = context.engine() else { return Ok(()) };
    if let Some(writer) = engine.unseen_writer()? {
        console.emit_marked("unseen-writer", &writer);
        console.say("");
        console.say(t!("hosts.unseen-writer", time = date(writer.seen_ms)));
        console.explain(&writer);
    }
    Ok(())
}

/// A skipped log names only the surest host. This names all, if a log had to wait and there are more.
pub fn show_awaited(console: &Console, engine: &Engine, report: &RunReport) {
    if report.files.iter().any(|file| matches!(file.reason, Some(Reason::DshRunning { .. }))) {
        let blockers = engine.host_finder().find().blockers();
        if blockers.len() > 1 {
            console.say("");
            show_blockers(console, &blockers);
        }
    }
}

fn show_blockers(console: &Console, blockers: &[Blocker]) {
    console.say(t!(if blockers.is_empty() { "hosts.none" } else { "hosts.heading" }));
    for blocker in blockers {
        let Some(pid) = blocker.pid else {
            console.explain(blocker);
            continue;
        };
        let certainty = t!(match blocker.certainty {
            Certainty::Known => "hosts.known",
            Certainty::Guessed => "hosts.guessed",
            Certainty::Uninspectable => "hosts.uninspectable",
        });
        console.say(format!("  {pid:>8}  {}  {certainty}", blocker.process));
        blocker.script.iter().for_each(|script| console.say(format!("            {script}")));
    }
    if blockers.iter().any(Blocker::can_be_dismissed) {
        console.say(t!("hosts.how-to-dismiss"));
    }
}
