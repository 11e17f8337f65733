//! Plans that get space back: from backups, old copies, spill files and replay data.

use dsh_vacuum_engine::Reason;
use dsh_vacuum_engine::clean::RunRequest;
use dsh_vacuum_engine::outcome::Trigger;
use dsh_vacuum_engine::overview::SessionFacts;
use dsh_vacuum_engine::space::spill::SweepWarning;
use dsh_vacuum_engine::space::{Freed, Selection};

use super::question::{PlanItem, PlanSection};
use super::{PlannedTask, Planner};
use crate::error::AppResult;
use crate::state::plans::{Executed, Step};
use crate::text::explain;
use crate::work::runs;

impl Planner<'_> {
    pub(super) fn delete_backups(
        &self,
        sessions: Vec<String>,
        backup: Option<String>,
    ) -> AppResult<PlannedTask> {
        let selection = Selection { sessions, backup, ..Selection::default() };
        let mut plan = self.engine.plan_backup_deletion(&selection, self.progress)?;
        let mut section = PlanSection::default();
        for Freed { backup, reason, .. } in plan.items() {
            let item = PlanItem {
                loss: backup.holds_more().map(|loss| explain(&loss, self.language).what),
                ..PlanItem::new(backup.title.as_deref(), &backup.session, backup.bytes)
            };
            section.add(item, reason.as_ref().map(|reason| explain(reason, self.language)));
        }
        plan.retain(|freed| freed.reason.is_none());
        let engine = self.engine.clone();
        let step: Step = Box::new(move |progress, executed| {
            count_freed(engine.delete_backups(plan, progress)?, executed);
            Ok(())
        });
        Ok(PlannedTask { section, step })
    }

    pub(super) fn compress_backups(&self, sessions: Vec<String>) -> AppResult<PlannedTask> {
        let mut selection = Selection { sessions, ..Selection::default() };
        let mut planned = self.engine.shrink_backups(&selection, true, self.progress)?;
        planned.retain(|freed| freed.reason.is_none());
        let mut section = PlanSection::default();
        for freed in &planned {
            let backup = &freed.backup;
            section.add(
                PlanItem::new(backup.title.as_deref(), &backup.session, freed.bytes_freed()),
                None,
            );
        }
        selection.sessions = planned.into_iter().map(|freed| freed.backup.session).collect();
        let engine = self.engine.clone();
        let step: Step = Box::new(move |progress, executed| {
            count_freed(engine.shrink_backups(&selection, false, progress)?, executed);
            Ok(())
        });
        Ok(PlannedTask { section, step })
    }

    pub(super) fn reclaim(&self) -> AppResult<PlannedTask> {
        let overrides = self.overrides;
        let mut plan = self.engine.plan_reclaim(&[], &overrides, self.progress)?;
        let mut section = PlanSection::default();
        for file in plan.items() {
            let refusal = file.refusal.as_ref().map(|refusal| explain(refusal, self.language));
            section.add(PlanItem::new(file.title.as_deref(), &file.session, file.bytes), refusal);
        }
        plan.retain(|file| file.refusal.is_none());
        let engine = self.engine.clone();
        let step: Step = Box::new(move |progress, executed| {
            for file in engine.reclaim(plan, &overrides, progress)? {
                executed.add(file.refusal.map_or(Ok(file.bytes), Err));
            }
            Ok(())
        });
        Ok(PlannedTask { section, step })
    }

    pub(super) fn sweep(&self) -> AppResult<PlannedTask> {
        let request = runs::sweep_request(self.app, &self.request(Vec::new()));
        let plan = self.engine.plan_sweep(&request, self.progress)?;
        let section = PlanSection::of_figures(plan.report.swept_files, plan.report.swept_bytes);
        let engine = self.engine.clone();
        let step: Step = Box::new(move |progress, executed| {
            let swept = engine.execute_sweep(plan, progress)?;
            executed.done += swept.swept_files;
            executed.freed_bytes += swept.swept_bytes;
            let is_failure = |it: &SweepWarning| matches!(it, SweepWarning::Failed { .. });
            executed.refusals.extend(swept.warnings.into_iter().filter(is_failure).map(Into::into));
            Ok(())
        });
        Ok(PlannedTask { section, step })
    }

    /// Cleans the sessions that the preview shows as able to shrink, and sweeps nothing.
    pub(super) fn clean(&self) -> PlannedTask {
        let reports = self.app.read(|state| state.view().map(|view| view.reports()));
        let mut section = PlanSection::default();
        let mut sessions = Vec::new();
        for report in reports.iter().flatten() {
            let facts = SessionFacts::of_report(report);
            let Some(saving) = facts.saving_now().or(facts.saving_later()) else { continue };
            let item = PlanItem::new(report.title.as_deref(), &report.session, saving.bytes_saved);
            section.add(item, report.reason.as_ref().map(|reason| explain(reason, self.language)));
            sessions.extend(report.reason.is_none().then(|| report.session.clone()));
        }
        let app = self.app;
        let home = self.home.clone();
        let mut request = self.request(sessions);
        let step: Step = Box::new(move |progress, executed| {
            request.sessions = runs::still_existing(&app.engine_at(&home.root)?, request.sessions)?;
            executed.done += runs::run_in_job(app, &home, &request, progress)?.summary.handled;
            Ok(())
        });
        PlannedTask { section, step }
    }

    fn request(&self, sessions: Vec<String>) -> RunRequest {
        RunRequest {
            trigger: Trigger::Window,
            sessions,
            journal: true,
            overrides: self.overrides,
            ..RunRequest::default()
        }
    }
}

fn count_freed(results: Vec<Freed>, executed: &mut Executed) {
    for freed in results.into_iter().filter(|it| it.reason != Some(Reason::AlreadyShrunk)) {
        let bytes = freed.bytes_freed();
        executed.add(freed.reason.map_or(Ok(bytes), Err));
    }
}
