//! Everything that deletes or moves. `plan` has the engine plan it and says what to ask, and
//! `execute` runs that same plan.

mod aside;
mod freeing;
mod question;
mod repairs;

use dsh_vacuum_engine::replace::guards::Overrides;
use dsh_vacuum_engine::support::text::{Explanation, Language};
use dsh_vacuum_engine::{Engine, Progress, Reason};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

pub use self::question::Confirmation;
use self::question::PlanSection;
use crate::app::App;
use crate::error::{AppResult, OwnError};
use crate::state::plans::{Executed, Plan, Plans, PutBackRequest, Step};
use crate::state::{Activity, ManagedHome};
use crate::work::jobs;

/// Something that a person wants done. An empty list of sessions, names or keys means all.
#[derive(Clone, Serialize, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Task {
    DeleteBackups {
        sessions: Vec<String>,
    },
    DeleteBackup {
        session: String,
        name: String,
    },
    CompressBackups {
        sessions: Vec<String>,
    },
    Reclaim,
    Sweep,
    Clean,
    /// Here an empty list means none.
    SetAside {
        sessions: Vec<String>,
    },
    SetArchivedAside,
    SetEmptyAside,
    SetCacheAside,
    DeleteAside {
        names: Vec<String>,
    },
    Restore {
        session: String,
        name: String,
    },
    /// By the keys of the list's rows.
    Fix {
        keys: Vec<String>,
    },
}

impl Task {
    fn activity(&self) -> Activity {
        match self {
            Self::CompressBackups { .. } | Self::Clean | Self::Fix { .. } => Activity::Rewrite,
            _ => Activity::Change,
        }
    }

    fn is_irreversible(&self) -> bool {
        matches!(
            self,
            Self::DeleteBackups { .. }
                | Self::DeleteBackup { .. }
                | Self::Reclaim
                | Self::Sweep
                | Self::DeleteAside { .. }
        )
    }
}

/// What planning needs. Its methods are in the files beside this one.
struct Planner<'a> {
    app: &'static App,
    home: ManagedHome,
    engine: Engine,
    overrides: Overrides,
    language: Language,
    progress: &'a Progress,
}

/// One task's plan: what to ask, and what to run.
struct PlannedTask {
    section: PlanSection,
    step: Step,
}

impl Planner<'_> {
    fn plan(&self, task: &Task) -> AppResult<PlannedTask> {
        match task.clone() {
            Task::DeleteBackups { sessions } => self.delete_backups(sessions, None),
            Task::DeleteBackup { session, name } => self.delete_backups(vec![session], Some(name)),
            Task::CompressBackups { sessions } => self.compress_backups(sessions),
            Task::Reclaim => self.reclaim(),
            Task::Sweep => self.sweep(),
            Task::Clean => Ok(self.clean()),
            Task::SetAside { sessions } => self.set_aside(|it| it.sessions = sessions),
            Task::SetArchivedAside => self.set_aside(|it| it.archived = true),
            Task::SetEmptyAside => self.set_aside(|it| it.empty = true),
            Task::SetCacheAside => self.set_aside(|it| it.cache = true),
            Task::DeleteAside { names } => self.delete_aside(&names),
            Task::Restore { session, name } => self.restore(&session, &name),
            Task::Fix { keys } => self.fix(&keys),
        }
    }
}

/// What became of a plan.
#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct PlanResult {
    done: u64,
    freed_bytes: u64,
    set_aside_instead: u64,
    refused: u64,
    first_refusal: Option<Explanation>,
    can_undo: bool,
    /// DSH is running, and shows what was put back only after a restart.
    restart_dsh: bool,
}

impl PlanResult {
    fn of(executed: &Executed, language: Language) -> Self {
        Self {
            done: executed.done,
            freed_bytes: executed.freed_bytes,
            set_aside_instead: executed.set_aside_instead,
            refused: executed.refusals.len() as u64,
            first_refusal: executed.refusals.first().map(|refusal| refusal.explain(language)),
            can_undo: !executed.set_aside.is_empty(),
            restart_dsh: executed.restart_dsh,
        }
    }
}

fn with_plans<T>(app: &App, change: impl FnOnce(&mut Plans) -> Option<T>) -> AppResult<T> {
    Ok(app.update(|state| change(&mut state.window.as_mut()?.plans)).ok_or(OwnError::OutOfDate)?)
}

pub fn plan(app: &'static App, tasks: Vec<Task>, overrides: Overrides) -> AppResult<Confirmation> {
    let dialog = with_plans(app, |plans| Some(plans.dialog()))?;
    let home = app.shown_home()?;
    let engine = app.engine_at(&home.root)?;
    jobs::run(app, Activity::Plan, |progress| {
        if with_plans(app, |plans| Some(plans.dialog()))? != dialog {
            progress.cancel();
        }
        let planner = Planner { app, home, engine, overrides, language: app.language(), progress };
        let mut confirmation = Confirmation::default();
        let mut steps = Vec::new();
        for task in &tasks {
            let PlannedTask { section, step } = planner.plan(task)?;
            steps.extend((section.count > 0).then_some(step));
            confirmation.add(task, section);
        }
        if progress.is_cancelled() {
            return Err(Reason::Cancelled.into());
        }
        let can_cancel = tasks.iter().any(|task| task.activity() == Activity::Rewrite);
        let plan = Plan {
            activity: if can_cancel { Activity::Rewrite } else { Activity::Change },
            steps,
            undo: PutBackRequest { engine: planner.engine, names: Vec::new(), overrides },
        };
        confirmation.number = with_plans(app, |plans| plans.add(plan, dialog))?;
        Ok(confirmation)
    })
}

/// The dialog has closed. A plan that is still being made for it is cancelled.
pub fn discard_plans(app: &App) -> AppResult<()> {
    app.update(|state| {
        if let Some(window) = &mut state.window {
            window.plans.discard_unconfirmed();
        }
        if state.job.as_ref().is_some_and(|job| job.activity == Activity::Plan) {
            state.cancel_job();
        }
    });
    Ok(())
}

pub fn execute(app: &App, number: u32) -> AppResult<PlanResult> {
    let plan = with_plans(app, |plans| plans.take(number));
    discard_plans(app)?;
    let Plan { activity, steps, undo } = plan?;
    let mut executed = Executed::default();
    jobs::run(app, activity, |progress| {
        for step in steps.into_iter().take_while(|_| !progress.is_cancelled()) {
            if let Err(error) = step(progress, &mut executed) {
                executed.refusals.push(error);
            }
        }
        Ok(())
    })?;
    let result = PlanResult::of(&executed, app.language());
    let undo = PutBackRequest { names: executed.set_aside, ..undo };
    app.update_quietly(|state| state.window.as_mut().map(|window| window.plans.undo = Some(undo)));
    Ok(result)
}

pub fn put_back(app: &App, names: Vec<String>, overrides: Overrides) -> AppResult<PlanResult> {
    run_put_back(app, &PutBackRequest { engine: app.engine()?, names, overrides })
}

/// Puts back what the latest plan set aside, also if the window now shows another home.
pub fn undo(app: &App) -> AppResult<PlanResult> {
    run_put_back(app, &with_plans(app, |plans| plans.undo.take())?)
}

fn run_put_back(app: &App, request: &PutBackRequest) -> AppResult<PlanResult> {
    let put_back =
        |_: &Progress| Ok(request.engine.put_back(&request.names, &request.overrides)?);
    let mut executed = Executed::default();
    for (_, result) in jobs::run(app, Activity::Change, put_back)? {
        executed.restart_dsh |= result.as_ref().is_ok_and(|put_back| put_back.restart_dsh);
        executed.add(result.map(|_| 0));
    }
    Ok(PlanResult::of(&executed, app.language()))
}
