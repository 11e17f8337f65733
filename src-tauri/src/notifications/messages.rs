//! Puts runs, crossings and problems into words. The sentences are in `locales/`.

use dsh_vacuum_engine::support::text::{Explanation, Language, size};

use crate::state::run_summary::RunSummary;
use crate::state::untold::Crossing;
use crate::text::{counted, say};

const MOST_NAMES: usize = 3;
const LONGEST_NAME: usize = 60;

/// The text of one notification. Windows shows only the first few lines.
pub struct Message {
    /// Never holds a title or a path.
    pub headline: String,
    pub lines: Vec<String>,
}

impl Message {
    pub fn followed_by(mut self, other: Self) -> Self {
        self.lines.push(other.headline);
        self.lines.extend(other.lines);
        self
    }
}

/// What will happen to sessions that have crossed the thresholds.
#[derive(Clone, Copy)]
pub enum Outlook {
    CleanedAfterDshExits,
    CleanedWhenIdle,
    NotCleaned,
}

/// The headline is about the larger of two savings: the one made, and the one that waits for DSH.
pub fn of_run(run: &RunSummary, language: Language) -> Message {
    let mode = if run.dry_run { "dry" } else { "real" };
    let sentence = |key: &str, count: u64, bytes: u64| {
        (count > 0).then(|| counted(&format!("run.{key}"), count, &size(bytes), language))
    };
    let handled = sentence(&format!("{mode}.handled"), run.handled, run.bytes_saved());
    let waiting = sentence("waiting", run.waiting.sessions, run.waiting.bytes_saved);
    let mut savings = [handled, waiting];
    if run.waiting.bytes_saved > run.bytes_saved() {
        savings.reverse();
    }
    let mut savings = savings.into_iter().flatten();
    let nothing = if run.cancelled { "run.cancelled".into() } else { format!("run.{mode}.none") };
    let headline = savings.next().unwrap_or_else(|| say(&nothing, language));
    let has_new_backups = !run.dry_run && run.handled > 0 && run.backup_bytes > 0;
    let lines = [
        sentence("needs-fix", run.needs_fix, 0),
        sentence("failed", run.failed, 0),
        sentence("displaced", run.displaced, 0),
        sentence("healed", run.healed, 0),
        sentence("dangerous", run.dangerous, 0),
        savings.next(),
        has_new_backups.then(|| {
            let size = size(run.backup_bytes);
            rust_i18n::t!("run.backups", locale = language.tag(), size = size).into()
        }),
        sentence("left", run.left, 0),
        sentence("in-use", run.in_use.saturating_sub(run.waiting.sessions), 0),
        sentence("deleted-backups", run.deleted_backups, run.deleted_backup_bytes),
        sentence(&format!("{mode}.swept"), run.swept_files, run.swept_bytes),
        sentence("sweep-failures", run.sweep_failures, 0),
    ];
    Message { headline, lines: lines.into_iter().flatten().collect() }
}

pub fn of_problem(problem: Explanation, language: Language) -> Message {
    Message { headline: say("attention", language), lines: vec![problem.what, problem.next] }
}

pub fn of_crossings(crossings: &[Crossing], outlook: Outlook, language: Language) -> Message {
    of_sessions("watch.crossed", crossings, outlook, language)
}

pub fn of_dangerous(crossings: &[Crossing], outlook: Outlook, language: Language) -> Message {
    of_sessions("watch.dangerous", crossings, outlook, language)
}

fn of_sessions(key: &str, crossings: &[Crossing], outlook: Outlook, language: Language) -> Message {
    let outlook = match outlook {
        Outlook::CleanedAfterDshExits => "watch.after-exit",
        Outlook::CleanedWhenIdle => "watch.when-idle",
        Outlook::NotCleaned => "watch.by-hand",
    };
    let mut lines = vec![say(outlook, language)];
    let name = |it: &Crossing| format!("{:.LONGEST_NAME$} ({})", it.name, size(it.bytes));
    lines.extend(crossings.iter().take(MOST_NAMES).map(name));
    Message { headline: counted(key, crossings.len() as u64, "", language), lines }
}

pub fn of_newer_format(language: Language) -> Message {
    let lines = vec![say("watch.newer-format.next", language)];
    Message { headline: say("watch.newer-format.what", language), lines }
}

#[cfg(test)]
mod tests {
    use dsh_vacuum_engine::overview::Saving;

    use super::*;

    #[test]
    fn a_summary_names_each_figure_that_is_not_zero() {
        let run = RunSummary {
            handled: 7,
            bytes_before: 412_000_000,
            bytes_after: 71_000_000,
            backup_bytes: 412_000_000,
            in_use: 1,
            swept_files: 2,
            swept_bytes: 5_000,
            ..RunSummary::default()
        };
        let Message { headline, lines } = of_run(&run, Language::English);
        assert_eq!(headline, "7 sessions are 341.0 MB smaller");
        let expected = [
            "Deleting the backups frees 412.0 MB.",
            "1 session is in use and has to wait.",
            "Deleted 2 old spill files (5.0 kB).",
        ];
        assert_eq!(lines, expected);
    }

    #[test]
    fn a_dry_run_leads_with_what_waits_for_dsh_if_that_is_more() {
        let run = RunSummary {
            dry_run: true,
            handled: 1,
            bytes_before: 73_000,
            in_use: 30,
            waiting: Saving { sessions: 30, bytes_saved: 142_000_000, ..Saving::default() },
            ..RunSummary::default()
        };
        let Message { headline, lines } = of_run(&run, Language::English);
        assert_eq!(headline, "30 sessions can shrink by 142.0 MB once DSH is closed");
        assert_eq!(lines, ["Dry run: 1 session can shrink by 73.0 kB"]);
    }
}
