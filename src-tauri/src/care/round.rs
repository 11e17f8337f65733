//! Runs that no window asked for, on one home or several, answered by one notification.

use dsh_vacuum_engine::patches::Patches;
use dsh_vacuum_engine::report::Trigger;
use dsh_vacuum_engine::run::RunRequest;
use dsh_vacuum_engine::text::{Explain, Explanation};

use crate::app::App;
use crate::homes::Tended;
use crate::messages::{self, Message};
use crate::runs;
use crate::summary::Summary;

#[derive(Default)]
struct Round {
    /// Real runs and previews are never added together.
    summaries: [Option<Summary>; 2],
    problems: Vec<Explanation>,
    has_new_trouble: bool,
}

impl Round {
    fn is_worth_telling(&self, triggers: &[Trigger]) -> bool {
        triggers.iter().any(|trigger| matches!(trigger, Trigger::Boot | Trigger::Tray))
            || self.has_new_trouble
            || self.summaries.iter().flatten().any(Summary::changed_something)
    }
}

pub fn run(app: &'static App, requests: &[(Tended, RunRequest)]) {
    let language = app.language();
    let mut round = Round::default();
    for (home, request) in requests {
        // Someone who never opens the window must hear of it too, once.
        let mount = Patches::read(&home.root).old_plugin().pop().map(|it| it.explain(language));
        let (key, file) =
            (format!("old plugin in {}", home.path), mount.as_ref().map(|it| it.what.clone()));
        if app.update_quietly(|state| state.memory.troubles.note(&key, file)) {
            round.has_new_trouble = true;
            round.problems.extend(mount);
        }
        match runs::run(app, home, request) {
            Ok(ran) => {
                let is_cancelled = ran.summary.cancelled;
                round.has_new_trouble |= ran.has_new_trouble || ran.summary.healed > 0;
                let sum = &mut round.summaries[usize::from(ran.summary.dry_run)];
                *sum = sum.take().into_iter().chain([ran.summary]).reduce(Summary::and);
                if is_cancelled {
                    break;
                }
            }
            Err(problem) => {
                let problem = problem.explain(language);
                round.has_new_trouble |= app.update_quietly(|state| {
                    state.memory.troubles.note(&home.path, Some(problem.what.clone()))
                });
                round.problems.push(problem);
            }
        }
    }
    app.remember(|memory| {
        memory.needs_attention |= round.has_new_trouble;
        memory.last_run =
            round.summaries.iter().flatten().next().cloned().or(memory.last_run.take());
    });
    let triggers: Vec<Trigger> = requests.iter().map(|(_, request)| request.trigger).collect();
    if round.is_worth_telling(&triggers) {
        let summaries = round.summaries.iter().flatten().map(|it| messages::of_run(it, language));
        let problems = round.problems.into_iter().map(|it| messages::of_problem(it, language));
        match summaries.chain(problems).reduce(Message::and) {
            Some(message) if triggers.contains(&Trigger::Tray) => message.answer(app),
            Some(message) => message.announce(app),
            None => {}
        }
    }
}

#[test]
fn later_automatic_runs_speak_only_of_a_change_or_of_new_trouble() {
    let round = |summary, has_new_trouble| Round {
        summaries: [Some(summary), None],
        has_new_trouble,
        ..Round::default()
    };
    let nothing = || Summary { in_use: 2, troubled: 1, ..Summary::default() };
    for trigger in [Trigger::Boot, Trigger::Tray] {
        assert!(round(nothing(), false).is_worth_telling(&[trigger]));
    }
    for later in [[Trigger::Interval], [Trigger::DshExit], [Trigger::Idle]] {
        let tells = |summary, is_new| round(summary, is_new).is_worth_telling(&later);
        assert!(!tells(nothing(), false));
        assert!(!tells(Summary { handled: 3, dry_run: true, ..nothing() }, false));
        assert!(tells(Summary { handled: 1, ..nothing() }, false));
        assert!(tells(Summary { swept_files: 1, ..nothing() }, false));
        assert!(tells(nothing(), true));
    }
}
