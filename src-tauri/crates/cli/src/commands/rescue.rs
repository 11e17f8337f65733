//! `rescue`.

use std::io::IsTerminal;

use dsh_vacuum_engine::clean::Rescue;
use dsh_vacuum_engine::replace::guards::Overrides;
use dsh_vacuum_engine::{Engine, Error};
use rust_i18n::t;

use super::clean;
use super::fixing::{remove_declined, show_finding, show_result};
use crate::Context;
use crate::console::Console;
use crate::exit::{Exit, Outcome};
use crate::options::Guards;
use crate::progress_bar::with_progress;

#[derive(clap::Args)]
pub struct Arguments {
    /// The session to rescue; `dsh-vacuum list` shows the ids
    #[arg(long, value_name = "ID")]
    session: String,
    /// Do not ask before a repair that loses turns
    #[arg(long, short)]
    yes: bool,
    #[command(flatten)]
    guards: Guards,
    /// Slim it although a plugin may refer to its events by number
    #[arg(long, help_heading = "Guards")]
    force_slim: bool,
}

pub fn run(context: &Context, arguments: &Arguments) -> Outcome {
    let engine = context.engine()?;
    let console = &context.console;
    let rescue = |force_slim| rescue_once(&engine, console, arguments, force_slim);

    let mut outcome = rescue(arguments.force_slim)?;
    let can_ask = !console.json && std::io::stdin().is_terminal();
    let mut files = outcome.iter().flat_map(|rescue| &rescue.report.files);
    if can_ask
        && files.any(|file| file.offers_forced_slim())
        && console.confirm(&t!("rescue.force"))
    {
        outcome = rescue(true)?;
    }
    let succeeded = outcome.as_ref().is_some_and(Rescue::succeeded);
    console.say("");
    console.say(if succeeded { t!("rescue.done") } else { t!("rescue.not-done") });
    Ok(outcome.map_or(Exit::Usage, |rescue| Exit::of(rescue.report.cancelled, !succeeded)))
}

/// `None` if the person does not agree to a repair.
fn rescue_once(
    engine: &Engine,
    console: &Console,
    arguments: &Arguments,
    force_slim: bool,
) -> Result<Option<Rescue>, Error> {
    let id = &arguments.session;
    engine.finish_interrupted_swaps(std::slice::from_ref(id))?;
    let mut plan = with_progress(console, |progress| engine.plan_rescue(id, progress))?;
    if !remove_declined(console, &mut plan, arguments.yes).is_empty() {
        return Ok(None);
    }
    let overrides = &Overrides { force_slim, ..arguments.guards.overrides() };
    let rescue = with_progress(console, |progress| {
        engine.rescue(id, plan, overrides, progress, &|line| clean::emit(console, line))
    })?;

    for fix in &rescue.fixes {
        show_finding(console, &fix.finding);
        show_result(console, fix);
        console.say("");
    }
    clean::show(console, engine, &rescue.report, true);
    for finding in
        rescue.remaining.iter().filter(|it| rescue.fixes.iter().all(|fix| fix.finding != **it))
    {
        console.say("");
        show_finding(console, finding);
    }
    Ok(Some(rescue))
}
