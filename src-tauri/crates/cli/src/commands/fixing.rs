//! What `check --repair` and `rescue` share: asking about fixes, and showing what became of them.

use dsh_vacuum_engine::outcome::Finding;
use dsh_vacuum_engine::repair::{FixPlan, FixResult, PlannedFix, Repair};
use dsh_vacuum_engine::support::text::Explain;
use rust_i18n::t;

use super::aside::show_subagents;
use crate::console::{Console, session_name};

/// Asks about each fix that takes something away. Removes those that the person does not agree to
/// from the plan, and returns their findings.
pub fn remove_declined(console: &Console, plan: &mut FixPlan, yes: bool) -> Vec<Finding> {
    let mut declined = Vec::new();
    plan.retain(|fix| {
        let is_agreed = yes || !fix.finding.needs_confirmation() || ask(console, fix);
        declined.extend((!is_agreed).then(|| fix.finding.clone()));
        is_agreed
    });
    declined
}

fn ask(console: &Console, fix: &PlannedFix) -> bool {
    let finding = &fix.finding;
    let mut question =
        vec![format!("{}:", name_of(finding)), finding.explain(console.language).next];
    question.extend(finding.loss.iter().map(|loss| loss.explain(console.language).what));
    show_subagents(console, &fix.subagents);
    console.confirm(&t!("restore.question", loss = question.join(" ")))
}

fn name_of(finding: &Finding) -> String {
    session_name(finding.title.as_deref(), finding.session.as_ref().unwrap_or(&finding.path))
}

pub fn show_finding(console: &Console, finding: &Finding) {
    console.say(name_of(finding));
    if finding.session.is_some() {
        console.say(format!("    {}", finding.path));
    }
    console.say(format!("    {}", finding.meaning.sentence(console.language)));
    console.explain(finding);
    if let Some(loss) = &finding.loss {
        console.say(format!("    {}", loss.explain(console.language).what));
    }
}

/// Goes under the finding.
pub fn show_result(console: &Console, result: &FixResult) {
    match &result.outcome {
        Ok(Repair { remedy, log, .. }) => {
            console.say(t!("check.done", done = remedy.explain(console.language).next));
            if let Some(path) = log.as_ref().and_then(|log| log.displaced.as_ref()) {
                console.say(format!("    {}", t!("restore.displaced", path = path)));
            }
            log.iter().flat_map(|log| &log.unfinished).for_each(|reason| console.explain(reason));
        }
        Err(error) => {
            console.say(t!("check.not-done"));
            console.explain(error);
        }
    }
}
