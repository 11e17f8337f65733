//! Tells what has newly gone wrong from what a person has been told already.

use std::collections::BTreeMap;

use dsh_vacuum_engine::report::{FileReport, Status};
use serde::{Deserialize, Serialize};

/// Damage or a failure, as against a skip.
pub fn is_trouble(status: Status) -> bool {
    status.is_failure() || matches!(status, Status::UnreadableTail | Status::WouldHeal)
}

/// What is wrong, by where: mostly the path of a log or a home.
#[derive(Default, Serialize, Deserialize)]
pub struct Troubles(BTreeMap<String, String>);

impl Troubles {
    /// Whether the run met anything new.
    pub fn note_run(&mut self, home: &str, files: &[FileReport], sweep_failed: bool) -> bool {
        let mut is_new = self.note(home, sweep_failed.then(|| "sweep".into()));
        // A log that is in use was not read, so nothing was learnt about it.
        for file in files.iter().filter(|file| file.status != Status::SkippedLive) {
            let trouble = is_trouble(file.status).then(|| format!("{:?}", file.status));
            is_new |= self.note(&file.file, trouble);
        }
        is_new
    }

    /// Whether it is new.
    pub fn note(&mut self, path: &str, trouble: Option<String>) -> bool {
        let Some(trouble) = trouble else {
            self.0.remove(path);
            return false;
        };
        self.0.insert(path.into(), trouble.clone()) != Some(trouble)
    }
}

#[test]
fn trouble_is_new_once_and_again_only_after_it_has_changed_or_gone() {
    use Status::*;

    let mut troubles = Troubles::default();
    let mut is_new = |status| {
        let mut file = FileReport::default();
        (file.file, file.status) = ("log".into(), status);
        troubles.note_run("home", &[file], false)
    };
    let runs = [BelowThreshold, Unreadable, SkippedLive, Unreadable, Error, Vacuumed, Error];
    assert_eq!(runs.map(&mut is_new), [false, true, false, false, true, false, true]);
}
