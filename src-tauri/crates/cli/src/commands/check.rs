//! `check`.

use dsh_vacuum_engine::outcome::Finding;
use dsh_vacuum_engine::repair::{Repair, RepairOptions};
use dsh_vacuum_engine::support::text::{Explain, Language, size};
use dsh_vacuum_engine::{Engine, Error, Reason};
use rust_i18n::t;
use serde::Serialize;

use crate::Context;
use crate::console::{Console, session_name};
use crate::exit::{Exit, Outcome};
use crate::options::{Guards, Only};
use crate::progress_bar::with_progress;

#[derive(clap::Args)]
pub struct Arguments {
    /// Make the repairs, keeping whatever they replace
    #[arg(long)]
    repair: bool,
    /// With --repair: build and verify each repair, and change nothing
    #[arg(long, requires = "repair")]
    dry_run: bool,
    #[command(flatten)]
    only: Only,
    /// Do not ask before restoring a backup that lacks later turns
    #[arg(long, short)]
    yes: bool,
    #[command(flatten)]
    guards: Guards,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Line<'a> {
    #[serde(flatten)]
    finding: &'a Finding,
    /// Whether DSH is harmed by it now.
    damage: bool,
    message: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    repair: Option<&'a Repair>,
    #[serde(skip_serializing_if = "Option::is_none")]
    not_repaired: Option<&'a Error>,
}

pub fn run(context: &Context, arguments: &Arguments) -> Outcome {
    let engine = context.engine()?;
    let console = &context.console;
    if arguments.repair && !arguments.dry_run {
        drop(engine.lock_for_writing()?);
    }
    let findings =
        with_progress(console, |progress| engine.check(&arguments.only.sessions, progress))?;
    let mut damaged = 0;
    let mut repaired = 0;
    let mut repairable = 0;
    for finding in &findings {
        show(console, finding);
        let wanted = arguments.repair && finding.remedy.is_some();
        let outcome = wanted.then(|| repair(&engine, console, finding, arguments));
        let repair = outcome.as_ref().and_then(|it| it.as_ref().ok());
        let not_repaired = outcome.as_ref().and_then(|it| it.as_ref().err());
        let damage = finding.meaning.is_damage();
        let message = finding.explain(Language::English).what;
        console.emit(&Line { finding, damage, message, repair, not_repaired });
        console.say("");
        damaged += usize::from(damage);
        repairable += usize::from(finding.remedy.is_some());
        repaired += usize::from(repair.is_some() && !arguments.dry_run);
    }
    console.say(match damaged {
        0 => t!("check.sound"),
        _ if arguments.repair && !arguments.dry_run => {
            t!("check.repaired", count = damaged, repaired = repaired)
        }
        _ if repairable > 0 => t!("check.repairable", count = damaged, repairable = repairable),
        _ => t!("check.damaged", count = damaged),
    });
    console.warn_of_old_plugin(&engine);
    Ok(Exit::of(false, damaged > repaired))
}

fn show(console: &Console, finding: &Finding) {
    console.say(session_name(
        finding.title.as_deref(),
        finding.session.as_ref().unwrap_or(&finding.path),
    ));
    if finding.session.is_some() {
        console.say(format!("    {}", finding.path));
    }
    console.say(format!("    {}", finding.meaning.sentence(console.language)));
    console.explain(finding);
}

fn repair(
    engine: &Engine,
    console: &Console,
    finding: &Finding,
    arguments: &Arguments,
) -> Result<Repair, Error> {
    let options = RepairOptions {
        dry_run: arguments.dry_run,
        accept_loss: arguments.yes,
        overrides: arguments.guards.overrides(),
    };
    let outcome = match engine.repair(finding, &options) {
        Err(Error::Refused(loss @ (Reason::WouldLoseTurns { .. } | Reason::MayLoseTurns)))
            if super::restore::accepts(console, &loss) =>
        {
            engine.repair(finding, &RepairOptions { accept_loss: true, ..options })
        }
        outcome => outcome,
    };
    match &outcome {
        Ok(Repair { log: Some(log), .. }) if arguments.dry_run => {
            console.say(t!("check.preview", size = size(log.bytes), turns = log.turns));
        }
        Ok(_) if arguments.dry_run => {}
        Ok(Repair { remedy, log }) => {
            console.say(t!("check.done", done = remedy.explain(console.language).next));
            if let Some(path) = log.as_ref().and_then(|log| log.displaced.as_ref()) {
                console.say(format!("    {}", t!("restore.displaced", path = path)));
            }
        }
        Err(error) => {
            console.say(t!("check.not-done"));
            console.explain(error);
        }
    }
    outcome
}
