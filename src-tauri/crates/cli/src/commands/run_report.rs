//! A run's report, for a person.

use dsh_vacuum_engine::Engine;
use dsh_vacuum_engine::outcome::{FileReport, Meaning, Reason, RunReport, Status};
use dsh_vacuum_engine::support::text::size;
use rust_i18n::t;

use crate::console::{Console, session_name};

/// Small sessions can number thousands, and would bury the rest.
const SMALL_SESSIONS_SHOWN: usize = 10;

pub fn show(console: &Console, engine: &Engine, report: &RunReport, all: bool) {
    let tense = if report.dry_run { "preview" } else { "done" };
    console.say(t!(format!("run.{tense}.heading"), home = engine.home.root().display()));
    if report.files.is_empty() && report.counters.not_scanned == 0 {
        console.say(t!("run.no-sessions"));
        return;
    }
    let section = |heading: &str, belongs: &dyn Fn(Status) -> bool, most: usize| {
        let files: Vec<&FileReport> =
            report.files.iter().filter(|file| belongs(file.status)).collect();
        if !files.is_empty() {
            console.say("");
            console.say(t!(heading, count = files.len()));
            files.iter().take(most).for_each(|file| show_file(console, file));
        }
        if files.len() > most {
            console.say(t!("run.more", count = files.len() - most));
        }
    };
    let is_healing = |status| matches!(status, Status::Healed | Status::WouldHeal);
    let is_small = |status| status == Status::BelowThreshold;
    let is_skip =
        |it: Status| !(it.is_handled() || it.is_failure() || is_healing(it) || is_small(it));
    section(&format!("run.{tense}.handled"), &Status::is_handled, usize::MAX);
    section(&format!("run.{tense}.healed"), &is_healing, usize::MAX);
    section("run.below-threshold", &is_small, if all { usize::MAX } else { SMALL_SESSIONS_SHOWN });
    section("run.skipped", &is_skip, usize::MAX);
    section("run.failed", &Status::is_failure, usize::MAX);
    show_totals(console, report, tense);
}

fn show_file(console: &Console, file: &FileReport) {
    let name = session_name(file.title.as_deref(), &file.session);
    let before = size(file.bytes_before);
    if file.status.is_handled() {
        console.say(format!("  {before:>8} → {:>8}  {name}", size(file.bytes_after)));
    } else {
        console.say(format!("  {before:>8}  {name}"));
    }
    if let Some(path) = &file.displaced_backup {
        console.say(t!("run.displaced", path = path));
    }
    if file.status.is_failure() {
        console.say(format!("    {}", file.rel));
    }
    if let Some(bytes) = file.bytes_possible {
        console.say(t!("run.possible", size = size(bytes)));
    }
    if !file.status.is_handled() || file.reason.is_some() {
        console.explain(file);
    }
    if let Some(reason) = file.repack_reason.as_ref().filter(|_| !file.status.is_failure()) {
        console.explain(reason);
        if reason.can_be_forced() {
            console.say(t!("run.force-hint"));
        }
    }
}

fn show_totals(console: &Console, report: &RunReport, tense: &str) {
    let totals = &report.totals;
    console.say("");
    if report.counters.handled > 0 {
        let before = totals.bytes_before;
        let after = totals.bytes_after;
        let saved = totals.bytes_saved();
        console.say(t!(
            "run.logs",
            before = size(before),
            after = size(after),
            saved = size(saved)
        ));
        let sign = if totals.disk_change_bytes < 0 { '-' } else { '+' };
        console.say(t!(
            "run.disk",
            change = format!("{sign}{}", size(totals.disk_change_bytes.unsigned_abs()))
        ));
    }
    if totals.backup_bytes > 0 {
        console.say(t!(format!("run.{tense}.backups"), size = size(totals.backup_bytes)));
    }
    let has_bad_verdict = |file: &&FileReport| {
        matches!(file.reason, Some(Reason::Fault(_))) && file.status.needs_attention()
            || file.verdict.is_some_and(|it| it < Meaning::NotChecked)
    };
    match report.files.iter().filter(has_bad_verdict).count() {
        0 => {}
        count => console.say(t!("run.verdicts", count = count)),
    }
    match report.counters.not_scanned {
        0 => {}
        count if report.cancelled => console.say(t!("run.cancelled", count = count)),
        count => console.say(t!("run.limited", count = count)),
    }
    console.say(report.counters.named().map(|(name, count)| format!("{name}={count}")).join(" "));
}
