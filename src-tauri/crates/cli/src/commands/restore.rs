//! `restore`.

use dsh_vacuum_engine::support::text::Explain;

use rust_i18n::t;

use super::backups::describe;
use crate::Context;
use crate::console::session_name;
use crate::exit::{CommandResult, Exit, Failure};
use crate::options::GuardFlags;

/// The options of `restore`.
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
    guards: GuardFlags,
}

pub fn run(context: &Context, arguments: &Arguments) -> CommandResult {
    let engine = context.engine()?;
    let console = &context.console;
    if !arguments.dry_run {
        engine.finish_interrupted_swaps(std::slice::from_ref(&arguments.session))?;
    }
    let plan = engine.plan_restore(&arguments.session, arguments.backup.as_deref())?;
    if let Some(loss) = plan.restoration.loss.clone()
        && !arguments.dry_run
        && !arguments.yes
        && !console.confirm(&t!("restore.question", loss = loss.explain(console.language).what))
    {
        return Err(Failure::new(Exit::Usage, loss));
    }
    let restored = match arguments.dry_run {
        true => plan.restoration,
        false => engine.restore(plan, &arguments.guards.overrides())?,
    };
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
    } else if let Some(loss) = &restored.loss {
        console.say(loss.explain(console.language).what);
    }
    if let Some(path) = restored.log.displaced {
        console.say(t!("restore.displaced", path = path));
        console.say(t!("restore.kept"));
    }
    restored.log.unfinished.inspect(|reason| console.warn(reason));
    Ok(Exit::Done)
}
