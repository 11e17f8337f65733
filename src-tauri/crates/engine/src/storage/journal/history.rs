//! Reads earlier runs back from the journal, the plugin's included.

use std::collections::HashMap;
use std::path::Path;

use super::writer::rotated;
use super::{JournalEvent, JournalLine};
use crate::dsh::encoding::decode_segment;
use crate::outcome::plugin_fields::MEBIBYTE;
use crate::outcome::{FileReport, RunReport};
use crate::support::disk::{Disk, DiskResult};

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
                JournalEvent::RunStart { dry_run, trigger, .. } => {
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
                JournalEvent::File(file) => {
                    if let Some((_, run)) = open.get_mut(&id) {
                        run.files.push(file.completed_from_plugin_fields());
                    }
                }
                JournalEvent::RunEnd { counters, cancelled, .. } => {
                    if let Some((place, mut run)) = open.remove(&id) {
                        run.sum_up(0);
                        // The plugin wrote no line for a skipped log, so only its counters know of them.
                        kept[place] = keep(RunReport { counters, cancelled, ..run });
                    }
                }
                JournalEvent::RunError { .. } => {}
            }
        }
    }
    for (place, run) in open.into_values() {
        kept[place] = unfinished(run);
    }
    Ok(kept.into_iter().rev().flatten().collect())
}

impl FileReport {
    /// Fills in what a line by the plugin lacks. Its sizes are exact only to 0.01 MiB.
    fn completed_from_plugin_fields(mut self) -> Self {
        if self.session.is_empty() {
            let bytes = |mebibytes: Option<f64>| (mebibytes.unwrap_or(0.0) * MEBIBYTE) as u64;
            (self.bytes_before, self.bytes_after) =
                (bytes(self.plugin.before_mb), bytes(self.plugin.after_mb));
            let folder = self.file.rsplit(['/', '\\']).nth(1).unwrap_or_default();
            self.session = decode_segment(folder).unwrap_or_else(|| folder.into());
        }
        self
    }
}
