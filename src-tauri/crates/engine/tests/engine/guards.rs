use std::fs;
use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, SystemTime};

use dsh_vacuum_engine::clean::RunRequest;
use dsh_vacuum_engine::dsh::hosts::{Hosts, Process, ProcessSource};
use dsh_vacuum_engine::dsh::lease::Lease;
use dsh_vacuum_engine::outcome::Certainty;
use dsh_vacuum_engine::outcome::Status;
use dsh_vacuum_engine::replace::disk_budget::RESERVE_BYTES;
use dsh_vacuum_engine::replace::guards::Overrides;
use dsh_vacuum_engine::support::disk::Operation;
use dsh_vacuum_engine::{Error, Progress, Reason};

use crate::recorded::{ROWS, Recorded, STREAMS, append, dsh};
use crate::scratch::explained;

fn assert_left_alone(home: &Recorded, id: &str, expected: &Reason) {
    let before = home.bytes(id);
    let file = home.clean_one();
    assert_eq!((file.reason.as_ref(), file.bytes_after), (Some(expected), file.bytes_before));
    explained(&file);
    assert_eq!(home.bytes(id), before);
    assert_eq!(home.suffixes(id), [""; 0]);
}

#[test]
fn a_log_waits_for_the_idle_window() {
    let mut home = Recorded::with(&[STREAMS]);
    home.configure(r#","liveWindowMs":120000"#);
    let written = SystemTime::UNIX_EPOCH
        + Duration::from_millis(home.engine.session(STREAMS).unwrap().modified_ms);
    home.engine.clock = Arc::new(move || written + Duration::from_secs(100));
    assert_left_alone(&home, STREAMS, &Reason::RecentlyWritten { idle_in_seconds: 20 });
    home.engine.clock = Arc::new(move || written + Duration::from_secs(120));
    assert_eq!(home.clean_one().status, Status::Vacuumed);
}

#[test]
fn a_row_log_waits_while_any_dsh_runs_unless_a_person_says_otherwise() {
    let mut home = Recorded::with(&[ROWS]);
    home.engine.processes = Arc::new(vec![dsh()]);
    assert_left_alone(
        &home,
        ROWS,
        &Reason::DshRunning {
            process: "node".into(),
            pid: Some(4812),
            certainty: Certainty::Known,
        },
    );
    let possible = home.preview().files[0].bytes_possible;
    let overrides = Overrides { ignore_running_dsh: true, ..Overrides::default() };
    assert_eq!(
        home.run(RunRequest { overrides, automatic: true, ..RunRequest::default() })
            .counters
            .skipped_live,
        1
    );
    assert_eq!(
        Some(home.run(RunRequest { overrides, ..RunRequest::default() }).totals.bytes_after),
        possible
    );
}

struct StartsLater(Arc<AtomicBool>);

impl ProcessSource for StartsLater {
    fn list(&self) -> io::Result<Vec<Process>> {
        if self.0.load(Ordering::SeqCst) {
            Err(io::Error::other("no listing"))
        } else {
            Ok(Vec::new())
        }
    }
}

#[test]
fn processes_are_listed_again_just_before_the_swap() {
    let mut home = Recorded::with(&[ROWS]);
    let started = Arc::new(AtomicBool::new(false));
    home.engine.processes = Arc::new(StartsLater(started.clone()));
    home.before(Operation::Create, "vacuum-record", move || {
        started.store(true, Ordering::SeqCst);
        // Longer than a listing is ever reused.
        std::thread::sleep(Duration::from_millis(300));
        Ok(())
    });
    assert_left_alone(
        &home,
        ROWS,
        &Reason::DshRunning { process: "?".into(), pid: None, certainty: Certainty::Uninspectable },
    );
}

#[test]
fn a_stream_log_waits_for_its_lease_which_a_preview_does_not_take() {
    let home = Recorded::with(&[STREAMS]);
    let folder = home.engine.session(STREAMS).unwrap().folder;
    let lease = Lease::try_take(&home.engine.home, &folder, &Hosts::default(), &Default::default())
        .unwrap();
    assert_left_alone(&home, STREAMS, &Reason::OpenInDsh);
    assert_eq!(home.preview().counters.would_vacuum, 1);
    drop(lease);
    assert_eq!(home.clean_one().status, Status::Vacuumed);
}

#[test]
fn an_append_at_any_step_of_the_swap_is_kept() {
    let moments = [
        (Operation::Sync, "vacuum-tmp"),
        (Operation::Link, "vacuum-old"),
        (Operation::Rename, ".zstd"),
    ];
    for (operation, ending) in moments {
        let mut home = Recorded::with(&[ROWS]);
        let (log, before, turn) = (home.log(ROWS), home.bytes(ROWS), home.next_turn(ROWS));
        let (expected, once) = ([before, turn.clone()].concat(), std::sync::Once::new());
        home.before(operation, ending, move || {
            once.call_once(|| append(&log, &turn));
            Ok(())
        });
        assert_eq!(home.clean_one().reason, Some(Reason::ChangedMeanwhile), "{operation:?}");
        assert_eq!(home.bytes(ROWS), expected);
        assert_eq!(home.suffixes(ROWS), [""; 0]);
    }
}

#[test]
fn a_generation_that_appears_meanwhile_stops_the_swap_and_only_it_is_cleaned_later() {
    let mut home = Recorded::with(&[STREAMS]);
    let (old, before) = (home.log(STREAMS), home.bytes(STREAMS));
    let newer = old.with_file_name("session.v5.jsonl.zstd");
    home.before(Operation::Sync, "vacuum-tmp", move || fs::write(&newer, "from the future"));
    assert_eq!(home.clean_one().reason, Some(Reason::ChangedMeanwhile));
    let file = home.clean_one();
    assert_eq!(file.status, Status::Unsupported);
    assert!(explained(&file).contains("format v5"));
    assert_eq!(fs::read(old).unwrap(), before);
}

#[test]
fn without_hard_links_the_backup_is_a_copy() {
    let mut home = Recorded::with(&[STREAMS]);
    let before = home.bytes(STREAMS);
    home.before(Operation::Link, "", || Err(io::ErrorKind::Unsupported.into()));
    assert_eq!(home.clean_one().status, Status::Vacuumed);
    assert_eq!(home.backup(STREAMS, "orig"), Some(before));
}

#[test]
fn without_hard_links_an_append_just_before_the_rename_is_kept() {
    let mut home = Recorded::with(&[ROWS]);
    let log = home.log(ROWS);
    let turn = home.next_turn(ROWS);
    let expected = [home.bytes(ROWS), turn.clone()].concat();
    let once = std::sync::Once::new();
    home.engine.disk = dsh_vacuum_engine::support::disk::Disk::observed(move |operation, path| {
        if operation == Operation::Rename && path == log {
            once.call_once(|| append(&log, &turn));
        }
        if operation == Operation::Link { Err(io::ErrorKind::Unsupported.into()) } else { Ok(()) }
    });
    // Some Windows volumes refuse to rename over the open file, which loses nothing either.
    let reason = home.clean_one().reason.unwrap();
    assert!(reason == Reason::ChangedMeanwhile || (cfg!(windows) && reason == Reason::NoSafeSwap));
    assert_eq!((home.bytes(ROWS), home.suffixes(ROWS).len()), (expected, 0));
}

#[test]
fn a_second_writer_does_nothing_but_a_preview_goes_ahead() {
    let home = Recorded::with(&[ROWS]);
    let _lock = home.engine.lock_for_writing().unwrap();
    let error = home.engine.run(&RunRequest::default(), &Progress::default(), &|_| {}).unwrap_err();
    assert!(error == Error::Busy && explained(&error).contains("Another run"));
    assert_eq!(home.preview().counters.would_vacuum, 1);
}

#[test]
fn a_rewrite_needs_room_for_its_result_and_an_automatic_one_a_reserve() {
    let mut home = Recorded::with(&[STREAMS]);
    let needed_bytes = home.preview().totals.bytes_after;
    home.engine.disk.pretended_free_bytes = Some(needed_bytes - 1);
    assert_left_alone(
        &home,
        STREAMS,
        &Reason::NoRoom { needed_bytes, free_bytes: needed_bytes - 1 },
    );
    home.engine.disk.pretended_free_bytes = Some(RESERVE_BYTES);
    assert_eq!(home.run(RunRequest { automatic: true, ..RunRequest::default() }).counters.other, 1);
    home.engine.disk.pretended_free_bytes = Some(needed_bytes);
    assert_eq!(home.clean_one().status, Status::Vacuumed);
}

#[test]
fn a_read_only_log_stays() {
    let home = Recorded::with(&[ROWS]);
    let writable = fs::metadata(home.log(ROWS)).unwrap().permissions();
    let mut read_only = writable.clone();
    read_only.set_readonly(true);
    fs::set_permissions(home.log(ROWS), read_only).unwrap();
    assert_left_alone(&home, ROWS, &Reason::ReadOnly);
    fs::set_permissions(home.log(ROWS), writable).unwrap();
}

#[test]
fn broken_settings_or_state_stop_every_write() {
    for name in ["config.json", "state.json"] {
        let home = Recorded::with(&[ROWS]);
        home.scratch.write(&format!("dsh-session-vacuum/{name}"), "{\n oops");
        let error =
            home.engine.run(&RunRequest::default(), &Progress::default(), &|_| {}).unwrap_err();
        let message = explained(&error);
        assert!(message.contains(name) && message.contains("line 2"), "{message}");
        assert!(
            !crate::recorded::snapshot(home.scratch.root())
                .keys()
                .any(|name| name.ends_with("orig"))
        );
    }
}

#[cfg(unix)]
#[test]
fn no_link_is_followed_out_of_the_home() {
    use std::os::unix::fs::symlink;
    let (home, outside) = (Recorded::with(&[]), Recorded::with(&[ROWS]));
    let (session, before) =
        (outside.engine.session(ROWS).unwrap(), crate::recorded::snapshot(outside.scratch.root()));
    symlink(&session.folder, home.scratch.folder("sessions/p").join("linked-folder")).unwrap();
    symlink(session.folder.parent().unwrap(), home.scratch.path("sessions/linked-project"))
        .unwrap();
    symlink(&session.log, home.scratch.folder("sessions/p/linked-log").join("session.jsonl.zstd"))
        .unwrap();
    let report = home.clean();
    assert_eq!((report.counters.scanned, &report.files[9].reason), (10, &Some(Reason::Linked)));

    fs::remove_dir_all(home.scratch.path("sessions")).unwrap();
    symlink(outside.scratch.path("sessions"), home.scratch.path("sessions")).unwrap();
    assert!(explained(&home.engine.sessions().unwrap_err()).contains("leads out of the home"));
    assert!(crate::recorded::snapshot(outside.scratch.root()) == before);
}
