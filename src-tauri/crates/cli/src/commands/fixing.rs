//! What `check --repair` and `rescue` share: their options, and asking about fixes.

use std::collections::{BTreeMap, HashSet};

use dsh_vacuum_engine::Engine;
use dsh_vacuum_engine::outcome::{Finding, Remedy};
use dsh_vacuum_engine::repair::{FixPlan, PlannedFix, UpgradeFixes};
use dsh_vacuum_engine::support::text::Explain;
use rust_i18n::t;

use super::aside::show_subagents;
use super::findings::name_of;
use crate::Context;
use crate::console::Console;
use crate::exit::Failure;

/// One fix can bring other damage to light, such as a torn log in a folder that was moved.
pub const MOST_ROUNDS: usize = 4;

/// The flags that say which fixes to make, and whether to ask.
#[derive(clap::Args)]
pub struct FixFlags {
    /// Also make the edits that only a newer DSH needs; some have a cost on the old one
    #[arg(long)]
    pub for_upgrade: bool,
    /// Do not ask before a fix that has a cost
    #[arg(long, short)]
    yes: bool,
}

impl FixFlags {
    pub fn engine(&self, context: &Context) -> Result<Engine, Failure> {
        let upgrade_fixes =
            if self.for_upgrade { UpgradeFixes::Always } else { UpgradeFixes::IfUpgraded };
        Ok(Engine { upgrade_fixes, ..context.engine()? })
    }

    /// States the cost of each fix that has one, and asks. Removes those that the person does not
    /// agree to from the plan, and returns their findings.
    pub fn remove_declined(&self, console: &Console, plan: &mut FixPlan) -> Vec<Finding> {
        // The same edits to many sessions make one question. Any other fix has its own.
        let mut questions: BTreeMap<(Option<&String>, String), Vec<&PlannedFix>> = BTreeMap::new();
        for fix in plan.items().filter(|fix| fix.finding.needs_confirmation()) {
            let finding = &fix.finding;
            let alone = (!matches!(finding.remedy, Some(Remedy::Edit(_)))).then_some(&finding.path);
            questions.entry((alone, cost(console, finding))).or_default().push(fix);
        }
        let declined =
            questions.into_iter().filter(|((_, cost), fixes)| !self.agrees(console, cost, fixes));
        let declined: Vec<Finding> =
            declined.flat_map(|(_, fixes)| fixes).map(|fix| fix.finding.clone()).collect();
        let paths: HashSet<&String> = declined.iter().map(|finding| &finding.path).collect();
        plan.retain(|fix| !(fix.finding.needs_confirmation() && paths.contains(&fix.finding.path)));
        declined
    }

    fn agrees(&self, console: &Console, cost: &str, fixes: &[&PlannedFix]) -> bool {
        let name = name_of(&fixes[0].finding);
        let statement = match fixes.len() - 1 {
            0 => t!("fix.cost", name = name, cost = cost),
            others => t!("fix.cost-of-many", name = name, count = others, cost = cost),
        };
        if self.yes {
            console.say(statement);
            console.say("");
            return true;
        }
        show_subagents(console, &fixes[0].subagents);
        console.confirm(&t!("restore.question", loss = statement))
    }
}

fn cost(console: &Console, finding: &Finding) -> String {
    let mut sentences = vec![finding.explain(console.language).next];
    sentences.extend(finding.loss.iter().map(|loss| loss.explain(console.language).what));
    sentences.join(" ")
}

/// For sessions whose edits for a newer DSH were declined. Their own DSH may still need some.
pub fn without_upgrade_fixes(engine: &Engine) -> Engine {
    Engine { upgrade_fixes: UpgradeFixes::Never, ..engine.clone() }
}
