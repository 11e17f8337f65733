//! The text report. Every list and line is bounded, since DSH cuts a result past 50,000 bytes.

use std::collections::BTreeMap;

use dsh_vacuum_engine::dsh::home::Home;
use dsh_vacuum_engine::dsh::patches::Patches;
use dsh_vacuum_engine::outcome::{FileReport, RunReport};
use dsh_vacuum_engine::support::text::{Explain, Language, printable, size};

const MOST_CLEANED: usize = 40;
const MOST_EXAMPLES: usize = 3;
const MOST_PLUGIN_MOUNTS: usize = 3;
const LONGEST_NAME: usize = 64;
const LONGEST_SENTENCE: usize = 400;

const OWN_SESSION: &str = "The session you are running in cannot be cleaned from inside, because DSH has \
    it open. To clean it, ask the user to quit DSH and run `dsh-vacuum clean`, or to leave the DSH \
    Vacuum tray app running, which cleans it once DSH has exited.";

pub fn text_report(home: &Home, report: &RunReport) -> String {
    let mode = if report.dry_run { "DRY RUN, no log was changed" } else { "REAL RUN" };
    let root = printable(&home.root().to_string_lossy());
    let mut lines = vec![
        format!("DSH Vacuum: {mode}."),
        format!("Scanned {} session log(s) in {root}.", report.counters.scanned),
    ];
    cleaned(report, &mut lines);
    match report.counters.not_scanned {
        left if report.cancelled => {
            lines.push(format!("Cancelled, with {left} log(s) not scanned."))
        }
        0 => {}
        left => lines
            .push(format!("Left by the limit (maxFilesPerRun): {left} log(s), for a later run.")),
    }
    skipped(report, &mut lines);
    let counters = report.counters.named().map(|(name, value)| format!("{name}={value}"));
    lines.push(format!("run-end counters: {}", counters.join(", ")));
    lines.extend(
        report
            .journal_error
            .iter()
            .map(|error| format!("Not in the journal: {}", sentences(error))),
    );
    let mounts = Patches::read(home.root()).old_plugin();
    lines.extend(
        mounts
            .iter()
            .take(MOST_PLUGIN_MOUNTS)
            .map(|mount| format!("Warning: {}", sentences(mount))),
    );
    lines.push(OWN_SESSION.into());
    lines.join("\n") + "\n"
}

/// The answer when no run took place.
pub fn refusal(error: &impl Explain) -> String {
    format!("DSH Vacuum did nothing. {}\n", sentences(error))
}

fn cleaned(report: &RunReport, lines: &mut Vec<String>) {
    let files: Vec<_> = report.files.iter().filter(|file| file.status.is_handled()).collect();
    let (verb, saved) =
        if report.dry_run { ("Would clean", "would save") } else { ("Cleaned", "saved") };
    lines.push(format!("{verb}: {} log(s).", files.len()));
    let change = |before: u64, after: u64| {
        format!(
            "{} -> {}, {saved} {}",
            size(before),
            size(after),
            size(before.saturating_sub(after))
        )
    };
    for file in files.iter().take(MOST_CLEANED) {
        lines.push(format!("  - {}: {}", name(file), change(file.bytes_before, file.bytes_after)));
    }
    if files.len() > MOST_CLEANED {
        lines.push(format!("  - and {} more, which the journal lists", files.len() - MOST_CLEANED));
    }
    if !files.is_empty() {
        let totals = &report.totals;
        let sign = if totals.disk_change_bytes < 0 { "-" } else { "+" };
        lines.push(format!("Total: {}.", change(totals.bytes_before, totals.bytes_after)));
        lines.push(format!(
            "Old logs are kept as backups, which then hold {}; net change on disk: {sign}{}. Only the \
             user can free them, in the app or with `dsh-vacuum backups`.",
            size(totals.backup_bytes),
            size(totals.disk_change_bytes.unsigned_abs()),
        ));
    }
}

fn skipped(report: &RunReport, lines: &mut Vec<String>) {
    let mut by_reason: BTreeMap<String, Vec<&FileReport>> = BTreeMap::new();
    for file in report.files.iter().filter(|file| !file.status.is_handled()) {
        let codes =
            [serde_json::json!(file.status), serde_json::json!(file.reason)["reason"].take()];
        let codes: Vec<&str> = codes.iter().filter_map(|code| code.as_str()).collect();
        by_reason.entry(codes.join(", ")).or_default().push(file);
    }
    lines.push(format!("Not cleaned: {} log(s).", by_reason.values().map(Vec::len).sum::<usize>()));
    for (reason, files) in by_reason {
        let waiting =
            files.iter().filter_map(|it| Some(it.bytes_before.saturating_sub(it.bytes_possible?)));
        let possible = match waiting.sum() {
            0 => String::new(),
            bytes => format!(", which could shrink by {}", size(bytes)),
        };
        lines.push(format!("  - {reason}: {} log(s){possible}", files.len()));
        lines.push(format!("      {}: {}", name(files[0]), sentences(files[0])));
        lines.extend(
            files
                .iter()
                .take(MOST_EXAMPLES)
                .skip(1)
                .map(|file| format!("      also {}", name(file))),
        );
        if files.len() > MOST_EXAMPLES {
            lines.push(format!("      and {} more", files.len() - MOST_EXAMPLES));
        }
    }
}

/// A title is a user's or a model's text, so it stands in quotes.
fn name(file: &FileReport) -> String {
    let id = shortened(&file.session, LONGEST_NAME);
    match &file.title {
        Some(title) => format!("{id} \"{}\"", shortened(&title.replace('"', "'"), LONGEST_NAME)),
        None => id,
    }
}

fn sentences(outcome: &impl Explain) -> String {
    let explanation = outcome.explain(Language::English);
    format!("{} {}", shortened(&explanation.what, LONGEST_SENTENCE), explanation.next)
}

fn shortened(text: &str, bytes: usize) -> String {
    let ellipsis = if text.len() > bytes { "..." } else { "" };
    printable(&text[..text.floor_char_boundary(bytes)]) + ellipsis
}
