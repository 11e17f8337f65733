use std::fs;

use dsh_vacuum_engine::outcome::{Status, Trigger};
use dsh_vacuum_engine::storage::journal::{ROTATION_BYTES, earlier_runs};
use serde_json::Value;

use crate::recorded::{ROWS, Recorded, STREAMS};
use crate::scratch::explained;

const JOURNAL: &str = "logs/session-vacuum.jsonl";

#[test]
fn lines_have_the_plugins_fields_and_read_back_as_the_same_run() {
    let home = Recorded::with(&["rows-fork", STREAMS, ROWS]);
    fs::write(home.log(ROWS), [home.bytes(ROWS), vec![0x28]].concat()).unwrap();
    let report = home.clean();
    let text = fs::read_to_string(home.scratch.path(JOURNAL)).unwrap();
    assert!(text.is_ascii() && text.lines().all(|line| line.starts_with(r#"{"t":"20"#)));
    let lines: Vec<Value> = text.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let assert_has = |key: &str, value: &str, fields: &str| {
        let line = lines.iter().find(|line| line[key] == value).unwrap();
        fields.split(' ').for_each(|field| assert!(!line[field].is_null(), "{field} in {line}"));
    };
    assert_has("mark", "run-start", "files dryRun trigger");
    assert_has(
        "mode",
        "rows",
        "file rel status format beforeMB afterMB chunks kept dropped bytesBefore bytesAfter",
    );
    assert_has("mode", "v4-stream", "runs carriers verifier");
    assert_has("status", "unreadable-tail", "trailingBytes reason");
    assert_has(
        "mark",
        "run-end",
        "scanned handled vacuumed wouldVacuum skippedInProcess skippedLive belowThreshold unreadable other notScanned",
    );
    assert_eq!(earlier_runs(&home.scratch.path(JOURNAL), Some).unwrap(), [report]);
}

#[test]
fn the_plugins_own_runs_are_read_too() {
    let home = Recorded::with(&[ROWS]);
    let lines = [
        r#"{"t":"2026-10-01T00:00:00.000Z","mark":"run-start","files":3,"dryRun":false,"trigger":"boot"}"#,
        r#"{"t":"2026-10-01T00:00:01.000Z","mark":"file","file":"C:\\h\\sessions\\p\\~4E2D\\session.jsonl.zstd","status":"vacuumed","format":0,"mode":"rows","beforeMB":2,"afterMB":0.5,"chunks":900,"kept":9,"dropped":0}"#,
        r#"{"t":"2026-10-01T00:00:01.000Z","mark":"file","file":"/h/sessions/p/b/session.jsonl.zstd","status":"unreadable","error":"not a zstd frame stream"}"#,
        "not a line of ours",
        r#"{"t":"2026-10-01T00:00:02.000Z","mark":"run-end","scanned":3,"handled":2,"vacuumed":1,"skippedInProcess":1,"unreadable":1}"#,
    ];
    let journal = home.scratch.write(JOURNAL, lines.join("\r\n") + "\r\n");
    home.clean();
    let [ours, plugins] = earlier_runs(&journal, Some).unwrap().try_into().unwrap();
    assert_eq!(
        (ours.trigger, plugins.trigger, plugins.counters.skipped_in_process),
        (Trigger::Cli, Trigger::Boot, 1)
    );
    assert_eq!((&*plugins.files[0].session, plugins.totals.bytes_saved()), ("中", 3 << 19));
    assert!(explained(&plugins.files[1]).contains("not a zstd frame stream"));
}

#[test]
fn a_full_journal_rotates_and_one_that_cannot_be_written_stops_nothing() {
    let home = Recorded::with(&[ROWS]);
    let journal = home.scratch.folder(JOURNAL);
    let report = home.clean();
    assert!(report.files[0].status == Status::Vacuumed && report.journal_error.is_some());

    fs::remove_dir(&journal).unwrap();
    fs::File::create(&journal).unwrap().set_len(ROTATION_BYTES + 1).unwrap();
    home.clean();
    assert_eq!(fs::metadata(journal.with_added_extension("1")).unwrap().len(), ROTATION_BYTES + 1);
    assert_eq!(fs::read_to_string(journal).unwrap().lines().count(), 3);
}

#[test]
fn runs_that_overlap_or_never_end_keep_their_own_files_and_their_order() {
    let home = Recorded::with(&[ROWS]);
    let line = |time: &str, run: &str, mark: &str| {
        let fields = r#""files":1,"dryRun":false,"trigger":"cli","status":"vacuumed""#;
        format!("{{\"t\":\"{time}\",\"mark\":\"{mark}\",{fields},\"run\":\"{run}\"}}\n")
    };
    let lines = [
        ("1", "a", "run-start"),
        ("2", "b", "run-start"),
        ("3", "a", "file"),
        ("4", "b", "run-end"),
        ("5", "a", "run-start"),
    ];
    let journal =
        home.scratch.write(JOURNAL, lines.map(|(t, run, mark)| line(t, run, mark)).concat());
    let runs = earlier_runs(&journal, |run| Some((run.started_at, run.files.len(), run.cancelled)));
    assert_eq!(
        runs.unwrap(),
        [("5".into(), 0, true), ("2".into(), 0, false), ("1".into(), 1, true)]
    );
}
