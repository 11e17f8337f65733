//! Gathers threshold crossings: nearly every conversation has one, and few deserve a notification.

use std::collections::BTreeMap;
use std::mem;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

const GAP_MS: u64 = 4 * 3_600_000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Crossing {
    pub name: String,
    pub bytes: u64,
    /// It will be cleaned without a person's help.
    pub automatic: bool,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Digest {
    told_ms: Option<u64>,
    /// By the log's path.
    untold: BTreeMap<PathBuf, Crossing>,
}

impl Digest {
    pub fn add(&mut self, log: PathBuf, crossing: Crossing) {
        self.untold.insert(log, crossing);
    }

    /// A log that has been cleaned meanwhile is no news.
    pub fn forget(&mut self, log: &Path) {
        self.untold.remove(log);
    }

    /// What to tell now, largest first.
    pub fn take_due(&mut self, now_ms: u64) -> Vec<Crossing> {
        if self.untold.is_empty() || self.told_ms.is_some_and(|it| now_ms.abs_diff(it) < GAP_MS) {
            return Vec::new();
        }
        self.told_ms = Some(now_ms);
        let mut due: Vec<Crossing> = mem::take(&mut self.untold).into_values().collect();
        due.sort_by_key(|crossing| std::cmp::Reverse(crossing.bytes));
        due
    }
}

#[test]
fn the_first_crossing_is_told_at_once_and_later_ones_together_even_after_a_restart() {
    let crossing = |name: &str, bytes| Crossing { name: name.into(), bytes, automatic: true };
    let mut digest = Digest::default();
    assert_eq!(digest.take_due(0), []);
    digest.add("a".into(), crossing("a", 1));
    assert_eq!(digest.take_due(1_000), [crossing("a", 1)]);
    for (name, bytes) in [("b", 1), ("c", 2), ("cleaned", 3)] {
        digest.add(name.into(), crossing(name, bytes));
    }
    digest.forget("cleaned".as_ref());
    let mut digest: Digest = serde_json::from_value(serde_json::json!(digest)).unwrap();
    assert_eq!(digest.take_due(GAP_MS + 999), []);
    assert_eq!(digest.take_due(GAP_MS + 1_000), [crossing("c", 2), crossing("b", 1)]);
    assert_eq!(digest.take_due(9 * GAP_MS), []);
}
