use std::fs;
use std::io::ErrorKind;

use dsh_vacuum_engine::outcome::Status;
use dsh_vacuum_engine::support::disk::Operation;

use crate::recorded::{ROWS, Recorded, STREAMS, frame, frames};
use crate::scratch::explained;

#[test]
fn each_bad_log_gets_its_status_and_cause_and_the_run_goes_on() {
    let sound = Recorded::with(&[ROWS]);
    let (bytes, text) = (sound.bytes(ROWS), sound.text(ROWS));
    let mut bad_checksum = bytes.clone();
    *bad_checksum.last_mut().unwrap() ^= 1;
    let lines: Vec<&str> = text.split_inclusive('\n').collect();
    let cases = [
        (Vec::new(), Status::Unreadable, "empty"),
        (text.clone().into_bytes(), Status::Unreadable, "bad magic"),
        (bad_checksum, Status::Unreadable, "checksum"),
        (bytes[..bytes.len() - 9].to_vec(), Status::UnreadableTail, "middle of a write"),
        ([bytes.clone(), frame("{oops\n")].concat(), Status::Unparsable, "is not JSON"),
        (
            [bytes.clone(), frame(&("[".repeat(5000) + "\n"))].concat(),
            Status::Unsupported,
            "nested deeper",
        ),
        (frames(&lines[1..].concat()), Status::PruneFailed, "not a session header"),
        (frame(&text), Status::PruneFailed, "first frame"),
        (
            frames(&[&lines[..3], &lines[4..]].concat().concat()),
            Status::PruneFailed,
            "row 4 has seq 3 where 2 was due",
        ),
        (
            frames(&text.replacen(r#""version":0"#, r#""version":9"#, 1)),
            Status::Unsupported,
            "format v9",
        ),
        (sound_stream_log(), Status::PruneFailed, "not the one in its file name"),
    ];
    let home = Recorded::with(&[STREAMS]);
    for (number, (log, ..)) in cases.iter().enumerate() {
        home.scratch.write(&format!("sessions/p/bad-{number}/session.jsonl.zstd"), log);
    }
    let report = home.clean();
    assert_eq!(
        (report.counters.vacuumed, report.counters.unreadable, report.counters.other),
        (1, 4, 7)
    );
    for (number, (log, status, cause)) in cases.iter().enumerate() {
        let id = format!("bad-{number}");
        let file = report.files.iter().find(|file| file.session == id).unwrap();
        assert_eq!(file.status, *status, "{cause}");
        assert!(explained(file).contains(cause), "{}", explained(file));
        assert_eq!((&home.bytes(&id), home.suffixes(&id).len()), (log, 0));
    }
}

fn sound_stream_log() -> Vec<u8> {
    Recorded::with(&[STREAMS]).bytes(STREAMS)
}

#[test]
fn a_vanished_log_and_a_full_disk_are_named() {
    let mut home = Recorded::with(&[ROWS]);
    home.before(Operation::Write, "zstd.vacuum-tmp", || Err(ErrorKind::StorageFull.into()));
    let file = home.clean_one();
    assert!(file.status == Status::Error && explained(&file).contains("disk ran full"));
    assert_eq!(home.suffixes(ROWS), [""; 0]);

    let log = home.log(ROWS);
    home.before(Operation::Read, ".zstd", move || fs::remove_file(&log));
    let file = home.clean_one();
    assert!(file.status == Status::Unreadable && explained(&file).contains("disappeared"));
}

#[test]
fn a_draft_that_the_disk_altered_is_not_used() {
    let mut home = Recorded::with(&[STREAMS]);
    let (draft, before) =
        (home.log(STREAMS).with_added_extension("vacuum-tmp"), home.bytes(STREAMS));
    home.before(Operation::Sync, "vacuum-tmp", move || fs::write(&draft, "garbage"));
    assert_eq!(home.clean_one().status, Status::VerifyFailed);
    assert_eq!((home.bytes(STREAMS), home.suffixes(STREAMS).len()), (before, 0));
}

#[test]
fn a_log_without_a_header_keeps_the_title_that_dsh_has_cached() {
    let home = Recorded::with(&[ROWS]);
    fs::write(home.log(ROWS), "garbage").unwrap();
    assert_eq!(home.clean_one().title.as_deref(), Some("Rename a config key"));
}
