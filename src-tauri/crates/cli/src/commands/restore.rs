//! `restore`.

use dsh_vacuum_engine::repair::RepairOptions;
use dsh_vacuum_engine::support::text::Explain;
use dsh_vacuum_engine::{Error, Reason};
use rust_i18n::t;

use super::backups::describe;
use crate::Context;
use crate::console::{Console, session_name};
use crate::exit::{Exit, Outcome};
use crate::options::Guards;

#[derive(clap::Args)]
pub struct Arguments {
    /// The session to restore; `dsh-vacuum list` shows the ids
    #[arg(long, value_name = "ID")]
    session: String,
    /// A name from `dsh-vacuum backups list`, or its ending, such as `orig` [default: the latest]
    #[arg(long, value_name = "NAME")]
    backup: Option<String>,
    /// Say what would be kept and lost, and change nothing
    #[arg(long)]
    dry_run: bool,
    /// Do not ask if later turns would go
    #[arg(long, short)]
    yes: bool,
    #[command(flatten)]
    guards: Guards,
}

pub fn run(context: &Context, arguments: &Arguments) -> Outcome {
    let engine = context.engine()?;
    let console = &context.console;
    let restore = |accept_loss| {
        let options = RepairOptions {
            dry_run: arguments.dry_run,
            accept_loss,
            overrides: arguments.guards.overrides(),
        };
        engine.restore(&arguments.session, arguments.backup.as_deref(), &options)
    };
    let restored = match restore(arguments.yes) {
        Err(Error::Refused(loss @ (Reason::WouldLoseTurns { .. } | Reason::MayLoseTurns)))
            if accepts(console, &loss) =>
        {
            restore(true)
        }
        outcome => outcome,
    }?;
    console.emit(&restored);
    let name = session_name(restored.backup.title.as_deref(), &arguments.session);
    console
        .say(t!(if arguments.dry_run { "restore.preview" } else { "restore.done" }, name = name));
    console.say(describe(&restored.backup));
    if restored.carried_turns > 0 {
        console.say(t!("restore.carried", count = restored.carried_turns));
    }
    if restored.lost_turns > 0 {
        console.say(t!("restore.lost", count = restored.lost_turns));
    }
    if let Some(path) = restored.log.and_then(|log| log.displaced) {
        console.say(t!("restore.displaced", path = path));
        console.say(t!("restore.kept"));
    }
    Ok(Exit::Done)
}

pub fn accepts(console: &Console, loss: &Reason) -> bool {
    console.confirm(&t!("restore.question", loss = loss.explain(console.language).what))
}
