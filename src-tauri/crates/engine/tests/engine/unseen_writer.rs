use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::{Duration, SystemTime};

use dsh_vacuum_engine::clean::RunRequest;
use dsh_vacuum_engine::clean::watch::Watcher;
use dsh_vacuum_engine::outcome::Status;

use crate::dismissals::Counted;
use crate::recorded::{ROWS, Recorded, STREAMS, dsh};
use crate::scratch::explained;

/// A watcher that has taken its first look.
fn watching(home: &Recorded) -> Watcher {
    let mut watcher = Watcher::default();
    home.engine.look_for_writer(&mut watcher).unwrap();
    watcher
}

fn finds_writer(home: &Recorded, watcher: &mut Watcher) -> bool {
    home.engine.poll(watcher).unwrap();
    home.engine.unseen_writer().unwrap().is_some()
}

fn automatic_status(home: &Recorded, id: &str) -> Status {
    let request = RunRequest { automatic: true, dry_run: true, ..RunRequest::default() };
    home.run(request).files.iter().find(|file| file.session == id).unwrap().status
}

fn move_clock(home: &mut Recorded, hours: u64) {
    home.engine.clock = Arc::new(move || SystemTime::now() + Duration::from_hours(hours));
}

#[test]
fn automatic_runs_leave_row_logs_alone_until_a_day_after_the_last_growth() {
    let mut home = Recorded::with(&[ROWS, STREAMS]);
    let mut watcher = watching(&home);
    home.add_turn(ROWS);
    assert!(finds_writer(&home, &mut watcher));
    let before = home.bytes(ROWS);
    let report = home.run(RunRequest { automatic: true, ..RunRequest::default() });
    assert_eq!((report.counters.vacuumed, home.bytes(ROWS)), (1, before));
    let held = report.files.iter().find(|file| file.session == ROWS).unwrap();
    assert!(explained(held).contains(&format!("Session {ROWS} grew")));

    move_clock(&mut home, 20);
    home.add_turn(ROWS);
    assert!(finds_writer(&home, &mut watcher));
    move_clock(&mut home, 43);
    assert_eq!(automatic_status(&home, ROWS), Status::Kept);
    move_clock(&mut home, 45);
    assert_eq!(automatic_status(&home, ROWS), Status::WouldVacuum);
}

#[test]
fn a_person_can_go_ahead() {
    let home = Recorded::with(&[ROWS]);
    let mut watcher = watching(&home);
    home.add_turn(ROWS);
    assert!(finds_writer(&home, &mut watcher));
    assert_eq!(home.preview().counters.would_vacuum, 1);

    home.engine.forget_unseen_writer().unwrap();
    assert!(!finds_writer(&home, &mut watcher));
    assert_eq!(automatic_status(&home, ROWS), Status::WouldVacuum);
    home.add_turn(ROWS);
    assert!(finds_writer(&home, &mut watcher));
}

#[test]
fn our_own_writes_and_growth_that_we_did_not_watch_are_no_evidence() {
    let home = Recorded::with(&[ROWS, STREAMS]);
    assert!(!finds_writer(&home, &mut watching(&home)));
    home.add_turn(ROWS);
    let mut watcher = Watcher::default();
    assert!(!finds_writer(&home, &mut watcher), "it grew while the app was off");

    home.add_turn(STREAMS);
    assert!(!finds_writer(&home, &mut watcher), "the lease protects a stream log");
    assert_eq!(home.clean().counters.vacuumed, 2);
    assert!(!finds_writer(&home, &mut watcher));
    let cleaned = home.bytes(ROWS).len();
    crate::actions::restore(&home.engine, ROWS, None).unwrap();
    assert!(home.bytes(ROWS).len() > cleaned);
    assert!(!finds_writer(&home, &mut watcher));
}

#[test]
fn a_host_that_we_saw_explains_its_last_write_and_a_quiet_home_lists_no_process() {
    let mut home = Recorded::with(&[ROWS]);
    let source = Arc::new(Counted::default());
    home.engine.processes = source.clone();
    let mut watcher = watching(&home);
    assert!(!finds_writer(&home, &mut watcher));
    assert_eq!(source.listings.load(Ordering::Relaxed), 1);

    source.running.lock().push(dsh());
    home.add_turn(ROWS);
    assert!(!finds_writer(&home, &mut watcher));
    home.add_turn(ROWS);
    source.running.lock().clear();
    assert!(!finds_writer(&home, &mut watcher));

    home.add_turn(ROWS);
    assert!(finds_writer(&home, &mut watcher));
}
