//! `rescue`.

use std::io::IsTerminal;

use dsh_vacuum_engine::clean::Rescue;
use dsh_vacuum_engine::outcome::{Finding, Meaning};
use dsh_vacuum_engine::replace::guards::Overrides;
use dsh_vacuum_engine::{Engine, Error};
use rust_i18n::t;

use super::clean;
use super::findings::{self, ReportedFinding};
use super::fixing::{FixFlags, MOST_ROUNDS, without_upgrade_fixes};
use crate::Context;
use crate::console::Console;
use crate::exit::{CommandResult, Exit};
use crate::options::GuardFlags;
use crate::progress_bar::with_progress;

/// The options of `rescue`.
#[derive(clap::Args)]
pub struct Arguments {
    /// The session to rescue; `dsh-vacuum list` shows the ids
    #[arg(long, value_name = "ID")]
    session: String,
    #[command(flatten)]
    fixing: FixFlags,
    #[command(flatten)]
    guards: GuardFlags,
    /// Slim it although a plugin may refer to its events by number
    #[arg(long, help_heading = "Guards")]
    force_slim: bool,
}

/// One `rescue` command, which may take several rounds.
struct Rescuer<'a> {
    engine: Engine,
    console: &'a Console,
    arguments: &'a Arguments,
    /// A move can change it.
    id: String,
    has_declined: bool,
}

pub fn run(context: &Context, arguments: &Arguments) -> CommandResult {
    let console = &context.console;
    let engine = arguments.fixing.engine(context)?;
    let mut rescuer =
        Rescuer { engine, console, arguments, id: arguments.session.clone(), has_declined: false };

    let mut outcome = rescuer.round(arguments.force_slim)?;
    for _ in 1..MOST_ROUNDS {
        if outcome.as_ref().is_some_and(Rescue::has_uncovered_more) {
            outcome = rescuer.round(arguments.force_slim)?;
        }
    }
    let can_ask = !console.json && std::io::stdin().is_terminal();
    let mut files = outcome.iter().flat_map(|rescue| &rescue.report.files);
    if can_ask
        && files.any(|file| file.offers_forced_slim())
        && console.confirm(&t!("rescue.force"))
    {
        outcome = rescuer.round(true)?;
    }

    console.say("");
    let Some(rescue) = outcome else {
        console.say(t!("rescue.not-done"));
        return Ok(Exit::Usage);
    };
    rescue.remaining.iter().for_each(|finding| console.emit_marked("finding", finding));
    let is_shown = |finding: &Finding| rescue.fixes.iter().any(|fix| fix.finding == *finding);
    let left = rescue.remaining.iter().chain(&rescue.notes).filter(|it| !is_shown(it));
    findings::show(console, &left.cloned().map(ReportedFinding::found).collect::<Vec<_>>());
    let has = |meaning| rescue.notes.iter().any(|it| it.meaning == meaning);
    console.say(match rescue.succeeded() {
        false => t!("rescue.not-done"),
        true if has(Meaning::RefusedAfterUpgrade) => t!("rescue.done-for-old"),
        true if rescue.notes.is_empty() => t!("rescue.done"),
        true => t!("rescue.done-with-note"),
    });
    Ok(if rescuer.has_declined {
        Exit::Usage
    } else {
        Exit::of(rescue.report.cancelled, !rescue.succeeded())
    })
}

impl Rescuer<'_> {
    /// `None` if the person does not agree to a repair that the session's own DSH needs.
    fn round(&mut self, force_slim: bool) -> Result<Option<Rescue>, Error> {
        let Self { engine, console, arguments, id, .. } = &*self;
        engine.finish_interrupted_swaps(std::slice::from_ref(id))?;
        let mut plan = with_progress(console, |progress| engine.plan_rescue(id, progress))?;
        let declined = arguments.fixing.remove_declined(console, &mut plan);
        if !declined.iter().all(Finding::is_for_upgrade) {
            return Ok(None);
        }
        if !declined.is_empty() {
            self.has_declined = true;
            self.engine = without_upgrade_fixes(&self.engine);
            return self.round(force_slim);
        }

        let overrides = &Overrides { force_slim, ..arguments.guards.overrides() };
        let rescue = with_progress(console, |progress| {
            engine.rescue(id, plan, overrides, progress, &|line| clean::emit(console, line))
        })?;
        let fixes = rescue
            .fixes
            .iter()
            .cloned()
            .map(|fix| ReportedFinding::after(fix.finding, fix.outcome));
        findings::show(console, &fixes.collect::<Vec<_>>());
        if !rescue.has_uncovered_more() {
            clean::show(console, engine, &rescue.report, true);
        }
        self.id.clone_from(&rescue.session);
        Ok(Some(rescue))
    }
}
