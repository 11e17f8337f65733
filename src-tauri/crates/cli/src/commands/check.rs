//! `check`.

use std::collections::HashSet;

use dsh_vacuum_engine::outcome::{Finding, FindingTotals};
use dsh_vacuum_engine::repair::{FixPlan, PlannedFix, Repair};
use dsh_vacuum_engine::support::text::{Explain, Language};
use dsh_vacuum_engine::{Engine, Error};
use rust_i18n::t;
use serde::Serialize;

use super::findings::{self, FixState, ReportedFinding};
use super::fixing::{FixFlags, MOST_ROUNDS, without_upgrade_fixes};
use crate::Context;
use crate::console::Console;
use crate::exit::{CommandResult, Exit};
use crate::options::{GuardFlags, SessionFilter};
use crate::progress_bar::with_progress;

/// The options of `check`.
#[derive(clap::Args)]
pub struct Arguments {
    /// Make the fixes, and keep a backup of whatever they replace
    #[arg(long)]
    repair: bool,
    /// With --repair: build and verify each fix, and change nothing
    #[arg(long, requires = "repair")]
    dry_run: bool,
    #[command(flatten)]
    only: SessionFilter,
    #[command(flatten)]
    fixing: FixFlags,
    #[command(flatten)]
    guards: GuardFlags,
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

/// What one `check` has found and done.
#[derive(Default)]
struct Report {
    entries: Vec<ReportedFinding>,
    has_declined: bool,
    is_cancelled: bool,
}

pub fn run(context: &Context, arguments: &Arguments) -> CommandResult {
    let engine = arguments.fixing.engine(context)?;
    let console = &context.console;
    let sessions = &arguments.only.sessions;
    let plan = || with_progress(console, |progress| engine.plan_fix(sessions, progress));
    let repairs = arguments.repair && !arguments.dry_run;

    let mut report = Report::default();
    let mut ended = Ok(());
    if repairs {
        engine.finish_interrupted_swaps(sessions)?;
        ended = report.repair(&engine, console, plan()?, arguments);
    } else if arguments.repair {
        report.entries.extend(plan()?.items().map(previewed));
    } else {
        let found = with_progress(console, |progress| engine.check(sessions, progress))?;
        report.entries.extend(found.into_iter().map(ReportedFinding::found));
    }

    // Repairs that were made are shown even if a later round could not start.
    report.entries.iter().for_each(|entry| emit(console, entry));
    findings::show(console, &report.entries);
    ended?;
    report.show_totals(context, arguments);
    console.warn_of_old_plugin(&engine);
    let for_upgrade = repairs && arguments.fixing.for_upgrade;
    let has_failed = report.entries.iter().any(|entry| match &entry.state {
        FixState::Repaired(_) => false,
        FixState::Failed(_) => true,
        _ => entry.finding.is_blocking(for_upgrade),
    });
    Ok(if report.has_declined { Exit::Usage } else { Exit::of(report.is_cancelled, has_failed) })
}

fn previewed(fix: &PlannedFix) -> ReportedFinding {
    let repair = fix.finding.remedy.clone().map(|remedy| Repair::new(remedy, fix.log.clone()));
    ReportedFinding {
        finding: fix.finding.clone(),
        state: repair.map_or(FixState::Found, FixState::Previewed),
    }
}

fn emit(console: &Console, ReportedFinding { finding, state }: &ReportedFinding) {
    let (repair, not_repaired) = match state {
        FixState::Found => (None, None),
        FixState::Previewed(repair) | FixState::Repaired(repair) => (Some(repair), None),
        FixState::Failed(error) => (None, Some(error)),
    };
    let message = finding.explain(Language::English).what;
    console.emit(&Line {
        finding,
        damage: finding.meaning.is_damage(),
        message,
        repair,
        not_repaired,
    });
}

impl Report {
    fn repair(
        &mut self,
        engine: &Engine,
        console: &Console,
        mut plan: FixPlan,
        arguments: &Arguments,
    ) -> Result<(), Error> {
        let mut declined = Vec::new();
        for round in 1..=MOST_ROUNDS {
            declined.extend(arguments.fixing.remove_declined(console, &mut plan));
            let remaining = self.carry_out(engine, console, plan, arguments)?;
            if remaining.is_empty() || round == MOST_ROUNDS || self.is_cancelled {
                self.entries.extend(remaining.into_iter().map(ReportedFinding::found));
                break;
            }
            plan = with_progress(console, |progress| engine.plan_fix_of(&remaining, progress))?;
        }
        self.has_declined = !declined.is_empty();
        self.repair_for_own_dsh(engine, console, declined, arguments)
    }

    /// Where the edits for a newer DSH were declined, makes those that have no cost.
    fn repair_for_own_dsh(
        &mut self,
        engine: &Engine,
        console: &Console,
        declined: Vec<Finding>,
        arguments: &Arguments,
    ) -> Result<(), Error> {
        let (mixed, mut left): (Vec<_>, Vec<_>) =
            declined.into_iter().partition(|it| it.is_for_upgrade() && it.meaning.is_damage());
        if !mixed.is_empty() {
            let engine = &without_upgrade_fixes(engine);
            let mut plan = with_progress(console, |progress| engine.plan_fix_of(&mixed, progress))?;
            let paths: HashSet<&String> = mixed.iter().map(|finding| &finding.path).collect();
            plan.retain(|fix| paths.contains(&fix.finding.path));
            left.extend(
                plan.items().map(|fix| fix.finding.clone()).filter(Finding::needs_confirmation),
            );
            plan.retain(|fix| !fix.finding.needs_confirmation());
            left.extend(self.carry_out(engine, console, plan, arguments)?);
        }
        self.entries.extend(left.into_iter().map(ReportedFinding::found));
        Ok(())
    }

    /// Returns what the repaired sessions still have.
    fn carry_out(
        &mut self,
        engine: &Engine,
        console: &Console,
        plan: FixPlan,
        arguments: &Arguments,
    ) -> Result<Vec<Finding>, Error> {
        let without_remedy = plan.items().map(|fix| &fix.finding).filter(|it| it.remedy.is_none());
        self.entries.extend(without_remedy.cloned().map(ReportedFinding::found));
        let results = with_progress(console, |progress| {
            let results = engine.fix(plan, &arguments.guards.overrides(), progress);
            self.is_cancelled |= progress.is_cancelled();
            results
        })?;
        let repairs = results.iter().flat_map(|result| &result.outcome);
        let remaining = repairs.filter_map(|repair| repair.remaining.clone()).collect();
        self.entries
            .extend(results.into_iter().map(|it| ReportedFinding::after(it.finding, it.outcome)));
        Ok(remaining)
    }

    /// The totals, and the command to run next.
    fn show_totals(&self, context: &Context, arguments: &Arguments) {
        let console = &context.console;
        let is_repaired = |entry: &&ReportedFinding| matches!(entry.state, FixState::Repaired(_));
        let repaired = self.entries.iter().filter(is_repaired).count();
        let left = self.entries.iter().filter(|it| !is_repaired(it)).map(|it| &it.finding);
        let mut totals = FindingTotals::of(left);
        self.entries.iter().filter(is_repaired).for_each(|it| totals.add_repaired(&it.finding));
        if repaired > 0 {
            console.say(t!("check.repaired", count = repaired));
        }
        console.say(match (totals.damaged, repaired) {
            (0, 0) => t!("check.sound"),
            (0, _) => t!("check.none-left"),
            (count, 0) => t!("check.damaged", count = count),
            (count, _) => t!("check.left", count = count),
        });
        let others =
            [("check.refused", totals.refused_after_upgrade), ("check.notes", totals.notes)];
        for (key, count) in others.into_iter().filter(|(_, count)| *count > 0) {
            console.say(t!(key, count = count));
        }

        let (count, for_upgrade) = match totals.repairable {
            0 => (totals.repairable_for_upgrade, true),
            count => (count, arguments.fixing.for_upgrade),
        };
        if !for_upgrade && totals.repairable_for_upgrade > 0 {
            console.say(t!("check.add-for-upgrade"));
        }
        if count > 0 {
            console.say(t!(
                "check.command",
                count = count,
                command = repair_command(context, arguments, for_upgrade)
            ));
        }
    }
}

fn repair_command(context: &Context, arguments: &Arguments, for_upgrade: bool) -> String {
    let option = |name: &str, value: &str| match value.contains(char::is_whitespace) {
        true => format!("--{name} \"{value}\""),
        false => format!("--{name} {value}"),
    };
    let mut words = vec!["dsh-vacuum check --repair".to_owned()];
    words.extend(for_upgrade.then(|| "--for-upgrade".to_owned()));
    words.extend(arguments.only.sessions.iter().map(|id| option("session", id)));
    words.extend(context.home.iter().map(|home| option("home", &home.to_string_lossy())));
    words.join(" ")
}
