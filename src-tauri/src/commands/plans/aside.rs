//! Plans that set things aside, or delete what has been set aside.

use dsh_vacuum_engine::aside::{AsideSelection, SessionName};

use super::question::{PlanItem, PlanSection};
use super::{PlannedTask, Planner};
use crate::error::AppResult;
use crate::state::plans::Step;
use crate::text::explain;

impl Planner<'_> {
    pub(super) fn set_aside(
        &self,
        select: impl FnOnce(&mut AsideSelection),
    ) -> AppResult<PlannedTask> {
        let mut selection = AsideSelection::default();
        select(&mut selection);
        let mut plan = self.engine.plan_set_aside(&selection)?;
        let mut section = PlanSection::default();
        for planned in plan.items() {
            let item = PlanItem {
                subagents: titles(&planned.subagents),
                ..PlanItem::new(planned.title.as_deref(), &planned.name, planned.bytes)
            };
            section.add(item, planned.refusal.as_ref().map(|it| explain(it, self.language)));
        }
        plan.retain(|planned| planned.refusal.is_none());
        let engine = self.engine.clone();
        let overrides = self.overrides;
        let step: Step = Box::new(move |_, executed| {
            for (_, entry) in engine.set_aside(plan, &overrides)? {
                executed.set_aside.extend(entry.as_ref().ok().map(|entry| entry.name.clone()));
                executed.add(entry.map(|_| 0));
            }
            Ok(())
        });
        Ok(PlannedTask { section, step })
    }

    pub(super) fn delete_aside(&self, names: &[String]) -> AppResult<PlannedTask> {
        let mut entries = self.engine.aside()?;
        entries.retain(|entry| names.is_empty() || names.contains(&entry.name));
        let mut section = PlanSection::default();
        for entry in &entries {
            let place = entry.session.as_ref().or(entry.origins.first()).unwrap_or(&entry.name);
            let item = PlanItem::new(entry.title.as_deref(), place, entry.bytes);
            section.add(PlanItem { subagents: titles(&entry.subagents), ..item }, None);
        }
        let engine = self.engine.clone();
        let step: Step = Box::new(move |_, executed| {
            for (_, entry) in engine.delete_aside(&entries)? {
                executed.add(entry.map(|entry| entry.bytes));
            }
            Ok(())
        });
        Ok(PlannedTask { section, step })
    }
}

pub(super) fn titles(sessions: &[SessionName]) -> Vec<String> {
    sessions.iter().map(|it| it.title.as_ref().unwrap_or(&it.id).clone()).collect()
}
