//! Plans that fix sessions, or put a backup back.

use dsh_vacuum_engine::Reason;
use dsh_vacuum_engine::outcome::{Finding, Meaning, Remedy};
use dsh_vacuum_engine::overview::SessionState;
use dsh_vacuum_engine::repair::{FixPlan, FixResult, UpgradeFixes};
use dsh_vacuum_engine::support::text::Explain;

use super::aside::titles;
use super::question::{PlanItem, PlanSection};
use super::{PlannedTask, Planner};
use crate::error::AppResult;
use crate::state::State;
use crate::state::home_view::ViewEntry;
use crate::state::plans::{Executed, Step};
use crate::text::{counted, explain, say};

impl Planner<'_> {
    pub(super) fn restore(&self, id: &str, name: &str) -> AppResult<PlannedTask> {
        self.engine.finish_interrupted_swaps(&[id.into()])?;
        let plan = self.engine.plan_restore(id, Some(name))?;
        let restoration = &plan.restoration;
        let backup = &restoration.backup;
        let carried = restoration.carried_turns;
        let item = PlanItem {
            note: (carried > 0).then(|| counted("plan.carried", carried, "", self.language)),
            loss: restoration.loss.as_ref().map(|loss| explain(loss, self.language).what),
            ..PlanItem::new(backup.title.as_deref(), id, backup.bytes)
        };
        let mut section = PlanSection::default();
        section.add(item, None);
        let engine = self.engine.clone();
        let overrides = self.overrides;
        let step: Step = Box::new(move |_, executed| {
            executed.add(engine.restore(plan, &overrides).map(|_| 0));
            Ok(())
        });
        Ok(PlannedTask { section, step })
    }

    pub(super) fn fix(&self, keys: &[String]) -> AppResult<PlannedTask> {
        self.engine.finish_interrupted_swaps(&[])?;
        if let Some(id) = self.app.read(|state| dangerous_session(state, keys)) {
            return self.rescue(id);
        }
        let chosen = self.app.read(|state| chosen_entries(state, keys));
        let mut engine = self.engine.clone();
        if !keys.is_empty() && chosen.iter().any(|it| it.facts().can_be_fixed_for_upgrade()) {
            engine.upgrade_fixes = UpgradeFixes::Always;
        }
        let findings: Vec<Finding> = chosen.into_iter().flat_map(|entry| entry.findings).collect();
        let mut plan = engine.plan_fix_of(&findings, self.progress)?;
        plan.retain(|fix| fix.finding.meaning != Meaning::Note);
        let section = self.describe(&plan);
        let overrides = self.overrides;
        let step: Step = Box::new(move |progress, executed| {
            engine.fix(plan, &overrides, progress)?.into_iter().for_each(|it| count(it, executed));
            Ok(())
        });
        Ok(PlannedTask { section, step })
    }

    /// Fixes a session that is big enough to crash DSH, and cleans it whatever its age.
    fn rescue(&self, id: String) -> AppResult<PlannedTask> {
        let plan = self.engine.plan_rescue(&id, self.progress)?;
        let mut section = self.describe(&plan);
        if section.count == 0 {
            let session = self.engine.session(&id)?;
            let item = PlanItem::new(session.title.as_deref(), &id, session.bytes);
            section.add(PlanItem { note: Some(say("plan.rescue", self.language)), ..item }, None);
        }
        let engine = self.engine.clone();
        let overrides = self.overrides;
        let step: Step = Box::new(move |progress, executed| {
            let rescue = engine.rescue(&id, plan, &overrides, progress, &|_| {})?;
            let reason = rescue.remaining.first().map(|finding| &finding.reason);
            let reason =
                reason.or(rescue.report.files.iter().find_map(|file| file.reason.as_ref()));
            executed.add(match rescue.succeeded() {
                true => Ok(0),
                false => Err(reason.cloned().unwrap_or(Reason::Cancelled)),
            });
            Ok(())
        });
        Ok(PlannedTask { section, step })
    }

    fn describe(&self, plan: &FixPlan) -> PlanSection {
        let mut section = PlanSection::default();
        for fix in plan.items() {
            let finding = &fix.finding;
            let explanation = finding.explain(self.language);
            let name = finding.session.as_ref().unwrap_or(&finding.path);
            let item = PlanItem {
                note: Some(explanation.next.clone()),
                needs_care: finding.needs_confirmation(),
                loss: finding.loss.as_ref().map(|loss| explain(loss, self.language).what),
                subagents: titles(&fix.subagents),
                ..PlanItem::new(finding.title.as_deref(), name, 0)
            };
            section.add(item, finding.remedy.is_none().then_some(explanation));
        }
        section
    }
}

/// A fix that leaves damage behind counts as refused, for the reason that remains.
fn count(result: FixResult, executed: &mut Executed) {
    let sets_aside = result.finding.remedy.as_ref().is_some_and(Remedy::sets_aside);
    match result.outcome.map(|repair| repair.remaining) {
        Ok(Some(remaining)) => executed.add(Err(remaining.reason)),
        Ok(None) if sets_aside => executed.set_aside_instead += 1,
        outcome => executed.add(outcome.map(|_| 0)),
    }
}

/// The rows with these keys or, if there are none, all that need a fix.
fn chosen_entries(state: &State, keys: &[String]) -> Vec<ViewEntry> {
    let entries = state.view().into_iter().flat_map(|view| &view.entries);
    let chosen = entries.filter(|(key, entry)| match keys {
        [] => entry.facts().state() == SessionState::NeedsFix,
        _ => keys.contains(key),
    });
    chosen.map(|(_, entry)| entry.clone()).collect()
}

/// The id of the one session that `keys` names, if it is big enough to crash DSH.
fn dangerous_session(state: &State, keys: &[String]) -> Option<String> {
    let [key] = keys else { return None };
    let entry = state.view()?.entries.get(key).filter(|entry| entry.facts().is_dangerous())?;
    Some(entry.session.as_ref()?.id.clone())
}
