//! `check`.

use dsh_vacuum_engine::outcome::Finding;
use dsh_vacuum_engine::repair::{FixPlan, FixResult, Repair};
use dsh_vacuum_engine::support::text::{Explain, Language, size};
use dsh_vacuum_engine::{Engine, Error};
use rust_i18n::t;
use serde::Serialize;

use super::fixing::{remove_declined, show_finding, show_result};
use crate::Context;
use crate::console::Console;
use crate::exit::{Exit, Outcome};
use crate::options::{Guards, Only};
use crate::progress_bar::with_progress;

/// One fix can bring other damage to light, such as a torn log in a folder that was moved.
const MOST_ROUNDS: usize = 4;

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
    /// Do not ask before a repair that loses turns or sets something aside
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

/// The totals at the end of the report.
#[derive(Default)]
struct Tally {
    damaged: usize,
    repairable: usize,
    repaired: usize,
    declined: usize,
    cancelled: bool,
}

pub fn run(context: &Context, arguments: &Arguments) -> Outcome {
    let engine = context.engine()?;
    let console = &context.console;
    let sessions = &arguments.only.sessions;
    let repairs = arguments.repair && !arguments.dry_run;
    if repairs {
        engine.finish_interrupted_swaps(sessions)?;
    }
    let plan = with_progress(console, |progress| engine.plan_fix(sessions, progress))?;

    let mut tally = Tally::default();
    if repairs {
        repair(&engine, console, plan, arguments, &mut tally)?;
    } else {
        for fix in plan.items() {
            show_finding(console, &fix.finding);
            let preview = fix.finding.remedy.clone().filter(|_| arguments.repair);
            let preview = preview.map(|remedy| Ok(Repair::new(remedy, fix.log.clone())));
            if let Some(log) = fix.log.as_ref().filter(|_| arguments.repair) {
                console.say(t!("check.preview", size = size(log.bytes), turns = log.turns));
            }
            tally.end_finding(console, &fix.finding, preview.as_ref());
        }
    }

    let Tally { damaged, repairable, repaired, declined, cancelled } = tally;
    console.say(match damaged {
        0 => t!("check.sound"),
        _ if repairs => t!("check.repaired", count = damaged, repaired = repaired),
        _ if repairable > 0 => t!("check.repairable", count = damaged, repairable = repairable),
        _ => t!("check.damaged", count = damaged),
    });
    console.warn_of_old_plugin(&engine);
    Ok(if declined > 0 { Exit::Usage } else { Exit::of(cancelled, damaged > repaired) })
}

fn repair(
    engine: &Engine,
    console: &Console,
    mut plan: FixPlan,
    arguments: &Arguments,
    tally: &mut Tally,
) -> Result<(), Error> {
    for round in 1..=MOST_ROUNDS {
        let mut left = remove_declined(console, &mut plan, arguments.yes);
        tally.declined += left.len();
        left.extend(plan.items().map(|fix| fix.finding.clone()).filter(|it| it.remedy.is_none()));

        let results = with_progress(console, |progress| {
            let results = engine.fix(plan, &arguments.guards.overrides(), progress);
            tally.cancelled = progress.is_cancelled();
            results
        })?;
        let mut remaining = Vec::new();
        for result @ FixResult { finding, outcome } in &results {
            show_finding(console, finding);
            show_result(console, result);
            tally.end_finding(console, finding, Some(outcome));
            tally.repaired += usize::from(outcome.is_ok() && finding.meaning.is_damage());
            remaining.extend(outcome.iter().flat_map(|repair| repair.remaining.clone()));
        }

        if round == MOST_ROUNDS || tally.cancelled {
            left.append(&mut remaining);
        }
        for finding in &left {
            show_finding(console, finding);
            tally.end_finding(console, finding, None);
        }
        if remaining.is_empty() {
            break;
        }
        plan = with_progress(console, |progress| engine.plan_fix_of(&remaining, progress))?;
    }
    Ok(())
}

impl Tally {
    /// Counts a finding, and prints its line of JSON.
    fn end_finding(
        &mut self,
        console: &Console,
        finding: &Finding,
        outcome: Option<&Result<Repair, Error>>,
    ) {
        let damage = finding.meaning.is_damage();
        console.emit(&Line {
            finding,
            damage,
            message: finding.explain(Language::English).what,
            repair: outcome.and_then(|it| it.as_ref().ok()),
            not_repaired: outcome.and_then(|it| it.as_ref().err()),
        });
        console.say("");
        self.damaged += usize::from(damage);
        self.repairable += usize::from(finding.remedy.is_some());
    }
}
