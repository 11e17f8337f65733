//! Tells a new problem from one that a person has been told about already.

use std::collections::BTreeMap;

use dsh_vacuum_engine::outcome::{FileReport, Status};
use dsh_vacuum_engine::overview::{SessionFacts, SessionState};
use serde::{Deserialize, Serialize};

/// What is wrong, by where it is: mostly the path of a log or a home.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct KnownProblems(BTreeMap<String, String>);

impl KnownProblems {
    /// Records what a run found. Returns whether any of it is new.
    pub fn note_run(&mut self, home: &str, files: &[FileReport], sweep_failed: bool) -> bool {
        let mut is_new = self.note(home, sweep_failed.then(|| "sweep".into()));
        // A log that is in use was not read, so nothing was learnt about it.
        for file in files.iter().filter(|file| file.status != Status::SkippedLive) {
            let state = SessionFacts::of_report(file).state();
            let has_problem = matches!(state, SessionState::NeedsFix | SessionState::Failed);
            is_new |= self.note(&file.file, has_problem.then(|| format!("{:?}", file.status)));
        }
        is_new
    }

    /// Records the problem at `place`, or that there is none. Returns whether it is new.
    pub fn note(&mut self, place: &str, problem: Option<String>) -> bool {
        let Some(problem) = problem else {
            self.0.remove(place);
            return false;
        };
        self.0.insert(place.into(), problem.clone()) != Some(problem)
    }
}

#[test]
fn a_problem_is_new_once_and_again_only_after_it_has_changed_or_gone() {
    use Status::*;

    let mut known = KnownProblems::default();
    let mut is_new = |status| {
        let mut file = FileReport::default();
        file.file = "log".into();
        file.status = status;
        known.note_run("home", &[file], false)
    };
    let runs = [BelowThreshold, Unreadable, SkippedLive, Unreadable, Error, Vacuumed, Error];
    assert_eq!(runs.map(&mut is_new), [false, true, false, false, true, false, true]);
}
