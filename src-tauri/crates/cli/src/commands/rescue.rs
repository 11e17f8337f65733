//! `rescue`.

use std::io::IsTerminal;

use dsh_vacuum_engine::clean::RunRequest;
use dsh_vacuum_engine::replace::guards::Overrides;
use rust_i18n::t;

use super::clean::run_and_show;
use crate::Context;
use crate::exit::{Exit, Outcome};
use crate::options::Guards;

#[derive(clap::Args)]
pub struct Arguments {
    /// The session to rescue; `dsh-vacuum list` shows the ids
    #[arg(long, value_name = "ID")]
    session: String,
    #[command(flatten)]
    guards: Guards,
    /// Slim it although a plugin may refer to its events by number
    #[arg(long, help_heading = "Guards")]
    force_slim: bool,
}

pub fn run(context: &Context, arguments: &Arguments) -> Outcome {
    let engine = context.engine()?;
    let console = &context.console;
    let rescue = |force_slim| {
        let overrides = Overrides { force_slim, ..arguments.guards.overrides() };
        run_and_show(&engine, &RunRequest::rescue(&arguments.session, &overrides), console, true)
    };
    let mut report = rescue(arguments.force_slim)?;
    let can_ask = !console.json && std::io::stdin().is_terminal();
    if can_ask
        && report.files.iter().any(|file| file.offers_forced_slim())
        && console.confirm(&t!("rescue.force"))
    {
        report = rescue(true)?;
    }
    let rescued = report.is_rescued();
    console.say("");
    console.say(if rescued { t!("rescue.done") } else { t!("rescue.not-done") });
    Ok(Exit::of(report.cancelled, !rescued))
}
