//! Reads earlier runs back from the journal, the plugin's included.

use std::collections::HashMap;
use std::path::Path;

use super::writer::rotated;
use super::{Entry, JournalLine};
use crate::disk::{Disk, DiskResult};
use crate::report::RunReport;

/// What `keep` makes of each run, newest first. A journal may hold more reports than fit in memory.
/// Lines that belong to no run, or that are not understood, are passed over.
pub fn earlier_runs<T>(
    journal: &Path,
    keep: impl Fn(RunReport) -> Option<T>,
) -> DiskResult<Vec<T>> {
    let mut kept: Vec<Option<T>> = Vec::new();
    let mut open: HashMap<Option<String>, (usize, RunReport)> = HashMap::new();
    let unfinished = |mut run: RunReport| {
        run.sum_up(0);
        keep(run)
    };
    for path in [&rotated(journal), journal] {
        let text = Disk::default().read_text(path)?.unwrap_or_default();
        for JournalLine { t, entry, run: id } in
            text.lines().filter_map(|it| serde_json::from_str(it).ok())
        {
            match entry {
                Entry::RunStart { dry_run, trigger, .. } => {
                    let run = RunReport {
                        started_at: t,
                        trigger,
                        dry_run,
                        cancelled: true,
                        ..RunReport::default()
                    };
                    if let Some((place, crashed)) = open.insert(id, (kept.len(), run)) {
                        kept[place] = unfinished(crashed);
                    }
                    kept.push(None);
                }
                Entry::File(file) => {
                    if let Some((_, run)) = open.get_mut(&id) {
                        run.files.push(file.completed_from_plugin_fields());
                    }
                }
                Entry::RunEnd { counters, cancelled, .. } => {
                    if let Some((place, mut run)) = open.remove(&id) {
                        run.sum_up(0);
                        // The plugin wrote no line for a skipped log, so only its counters know of them.
                        kept[place] = keep(RunReport { counters, cancelled, ..run });
                    }
                }
                Entry::RunError { .. } => {}
            }
        }
    }
    for (place, run) in open.into_values() {
        kept[place] = unfinished(run);
    }
    Ok(kept.into_iter().rev().flatten().collect())
}
