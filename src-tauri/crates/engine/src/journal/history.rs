//! Reads earlier runs back from the journal, the plugin's included.

use std::collections::HashMap;
use std::path::Path;

use super::writer::rotated;
use super::{Entry, JournalLine};
use crate::disk::{Disk, DiskResult};
use crate::report::RunReport;

/// Newest first. Lines that belong to no run, or that are not understood, are passed over.
pub fn earlier_runs(journal: &Path) -> DiskResult<Vec<RunReport>> {
    let mut runs: Vec<RunReport> = Vec::new();
    let mut open: HashMap<Option<String>, usize> = HashMap::new();
    for path in [&rotated(journal), journal] {
        let bytes = Disk::default().read(path)?.unwrap_or_default();
        let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
        for JournalLine { t, entry, run } in
            text.lines().filter_map(|it| serde_json::from_str(it).ok())
        {
            match (entry, open.get(&run).copied()) {
                (Entry::RunStart { dry_run, trigger, .. }, _) => {
                    open.insert(run, runs.len());
                    runs.push(RunReport {
                        started_at: t,
                        trigger,
                        dry_run,
                        cancelled: true,
                        ..RunReport::default()
                    });
                }
                (Entry::File(file), Some(place)) => {
                    runs[place].files.push(file.completed_from_plugin_fields())
                }
                (Entry::RunEnd { counters, cancelled, .. }, Some(place)) => {
                    runs[place].sum_up(0);
                    // The plugin wrote no line for a skipped log, so only its counters know of them.
                    (runs[place].counters, runs[place].cancelled) = (counters, cancelled);
                    open.remove(&run);
                }
                _ => {}
            }
        }
    }
    runs.iter_mut()
        .filter(|run| run.counters.scanned == 0)
        .for_each(|run| run.sum_up(run.counters.not_scanned));
    runs.reverse();
    Ok(runs)
}
