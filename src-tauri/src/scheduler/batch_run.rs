//! Runs that no window asked for, on one home or several, answered by at most one notification.

use dsh_vacuum_engine::clean::RunRequest;
use dsh_vacuum_engine::dsh::patches::Patches;
use dsh_vacuum_engine::outcome::Trigger;
use dsh_vacuum_engine::support::text::{Explanation, Language};

use crate::app::App;
use crate::notifications::messages::{self, Message};
use crate::notifications::{announce, answer};
use crate::state::ManagedHome;
use crate::state::run_summary::RunSummary;
use crate::text::explain;
use crate::work::runs;

/// A run, and the home that it is for.
pub struct HomeRun {
    pub home: ManagedHome,
    pub request: RunRequest,
}

/// What the runs of one batch add up to. Real runs and dry runs are never added together.
#[derive(Default)]
struct BatchResult {
    real: Option<RunSummary>,
    dry: Option<RunSummary>,
    problems: Vec<Explanation>,
    has_new_problem: bool,
}

pub fn run(app: &'static App, batch: &[HomeRun]) {
    let mut result = BatchResult::default();
    for HomeRun { home, request } in batch {
        result.note_old_plugin(app, home);
        match runs::run(app, home, request) {
            Ok(finished) => {
                let is_cancelled = finished.summary.cancelled;
                result.has_new_problem |= finished.has_new_problem;
                result.add(finished.summary);
                if is_cancelled {
                    break;
                }
            }
            Err(error) => {
                let problem = error.explain(app.language());
                result.has_new_problem |= is_new(app, &home.path, Some(&problem));
                result.problems.push(problem);
            }
        }
    }
    let triggers: Vec<Trigger> = batch.iter().map(|run| run.request.trigger).collect();
    let is_told_now = result.is_told_now(&triggers);
    app.remember(|saved| {
        saved.needs_attention |= result.has_new_problem;
        saved.last_run = result.real.clone().or(result.dry.clone()).or(saved.last_run.take());
        if let Some(clean) = result.real.as_ref().filter(|_| !is_told_now) {
            saved.untold.add_clean(clean);
        }
    });
    match result.message(app.language()).filter(|_| is_told_now) {
        Some(message) if triggers.contains(&Trigger::Tray) => answer(app, message),
        Some(message) => announce(app, message),
        None => {}
    }
}

fn is_new(app: &App, place: &str, problem: Option<&Explanation>) -> bool {
    let problem = problem.map(|problem| problem.what.clone());
    app.update_quietly(|state| state.saved.known_problems.note(place, problem))
}

impl BatchResult {
    fn add(&mut self, summary: RunSummary) {
        let sum = if summary.dry_run { &mut self.dry } else { &mut self.real };
        *sum = sum.take().into_iter().chain([summary]).reduce(RunSummary::plus);
    }

    /// Someone who never opens the window must hear of the old plugin too, once.
    fn note_old_plugin(&mut self, app: &App, home: &ManagedHome) {
        let mount = Patches::read(&home.root).old_plugin().pop();
        let problem = mount.map(|mount| explain(&mount, app.language()));
        if is_new(app, &format!("old plugin in {}", home.path), problem.as_ref()) {
            self.has_new_problem = true;
            self.problems.extend(problem);
        }
    }

    /// If it is not, its figures wait until they add up to something worth telling.
    fn is_told_now(&self, triggers: &[Trigger]) -> bool {
        self.has_new_problem
            || triggers.iter().any(|trigger| matches!(trigger, Trigger::Boot | Trigger::Tray))
    }

    fn message(self, language: Language) -> Option<Message> {
        let runs = self.real.iter().chain(&self.dry).map(|run| messages::of_run(run, language));
        let problems = self.problems.into_iter().map(|it| messages::of_problem(it, language));
        runs.chain(problems).reduce(Message::followed_by)
    }
}

#[test]
fn later_automatic_runs_are_told_at_once_only_if_something_is_newly_wrong() {
    let result = |has_new_problem| BatchResult { has_new_problem, ..BatchResult::default() };
    for trigger in [Trigger::Boot, Trigger::Tray] {
        assert!(result(false).is_told_now(&[trigger]));
    }
    for trigger in [Trigger::Interval, Trigger::DshExit, Trigger::Idle] {
        assert!(!result(false).is_told_now(&[trigger]));
        assert!(result(true).is_told_now(&[trigger]));
    }
}
