//! Collects small news until it is worth one notification. Nearly every conversation brings some.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::mem;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::run_summary::RunSummary;

const WORTH_TELLING_BYTES: u64 = 1_000_000;

/// A session that has grown past the thresholds for cleaning.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Crossing {
    /// The path of its home.
    pub home: String,
    pub name: String,
    pub bytes: u64,
}

/// What one notification tells.
#[derive(Debug, Default, PartialEq)]
pub struct NewsBatch {
    /// What automatic runs have changed, if anything.
    pub cleans: Option<RunSummary>,
    /// Largest first.
    pub crossings: Vec<Crossing>,
}

/// The crossings and cleans that no notification has told yet.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct UntoldNews {
    has_told_a_crossing: bool,
    /// By the log's path.
    crossings: BTreeMap<PathBuf, Crossing>,
    cleans: RunSummary,
}

impl UntoldNews {
    pub fn add_crossing(&mut self, log: PathBuf, crossing: Crossing) {
        self.crossings.insert(log, crossing);
    }

    /// For a log that has been cleaned since it crossed.
    pub fn forget_crossing(&mut self, log: &Path) {
        self.crossings.remove(log);
    }

    pub fn add_clean(&mut self, run: &RunSummary) {
        self.cleans = mem::take(&mut self.cleans).plus(run.changes());
    }

    /// The first crossing is due at once, and all else when it adds up to a megabyte.
    pub fn take_due(&mut self) -> Option<NewsBatch> {
        let cleaned_bytes =
            self.cleans.bytes_saved() + self.cleans.swept_bytes + self.cleans.deleted_backup_bytes;
        let crossed_bytes: u64 = self.crossings.values().map(|crossing| crossing.bytes).sum();
        let has_first_crossing = !self.has_told_a_crossing && !self.crossings.is_empty();
        if !has_first_crossing && cleaned_bytes + crossed_bytes < WORTH_TELLING_BYTES {
            return None;
        }
        self.has_told_a_crossing |= has_first_crossing;
        let mut crossings: Vec<Crossing> = mem::take(&mut self.crossings).into_values().collect();
        crossings.sort_by_key(|crossing| Reverse(crossing.bytes));
        let cleans = Some(mem::take(&mut self.cleans)).filter(|it| *it != RunSummary::default());
        Some(NewsBatch { cleans, crossings })
    }
}

#[test]
fn the_first_crossing_is_told_at_once_and_the_rest_when_it_reaches_a_megabyte() {
    let crossing = |name: &str, bytes| Crossing { home: "home".into(), name: name.into(), bytes };
    let clean = |bytes_before| RunSummary { handled: 1, bytes_before, ..RunSummary::default() };
    let mut untold = UntoldNews::default();
    assert_eq!(untold.take_due(), None);
    untold.add_crossing("a".into(), crossing("a", 16_000));
    assert_eq!(untold.take_due().unwrap().crossings, [crossing("a", 16_000)]);

    untold.add_clean(&RunSummary { in_use: 4, ..clean(16_000) });
    untold.add_crossing("b".into(), crossing("b", 400_000));
    untold.add_crossing("cleaned".into(), crossing("cleaned", 900_000));
    untold.forget_crossing("cleaned".as_ref());
    assert_eq!(untold.take_due(), None);

    untold.add_clean(&clean(584_000));
    let cleans = Some(RunSummary { handled: 2, ..clean(600_000) });
    let crossings = vec![crossing("b", 400_000)];
    assert_eq!(untold.take_due(), Some(NewsBatch { cleans, crossings }));
    assert_eq!(untold.take_due(), None);
}
