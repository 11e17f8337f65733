//! A file that holds a turn which the session lacks goes only when a person names it.

use std::fs;
use std::io::ErrorKind;
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use dsh_vacuum_engine::outcome::Status;
use dsh_vacuum_engine::replace::guards::Overrides;
use dsh_vacuum_engine::space::{ReclaimRefusal, Selection};
use dsh_vacuum_engine::support::disk::{Disk, Operation};
use dsh_vacuum_engine::{Error, Progress, Reason};
use serde_json::json;

use crate::actions::{delete_backups, fix_all, rescue, restore, set_aside};
use crate::recorded::{ROWS, Recorded, STREAMS, append};
use crate::scratch::{Scratch, explained};

/// Five turns were added after a clean, which was then undone.
fn with_displaced_turns() -> Recorded {
    let home = Recorded::with(&[ROWS]);
    home.clean();
    home.add_turns(ROWS, 5);
    restore(&home.engine, ROWS, None).unwrap();
    home
}

fn named(name: &str) -> Selection {
    Selection { sessions: vec![ROWS.into()], backup: Some(name.into()), ..Selection::default() }
}

#[test]
fn deleting_backups_keeps_the_only_copy_of_later_turns_and_the_record() {
    let home = with_displaced_turns();
    let freed = delete_backups(&home.engine, &Selection::default());
    let kept: Vec<_> = freed.iter().filter_map(|it| it.reason.clone()).collect();
    assert_eq!(kept, [Reason::HoldsTurns { turns: 5 }]);
    assert!(explained(&kept[0]).contains("the session lacks: 5") && !freed[0].is_failure());
    assert_eq!(home.suffixes(ROWS), ["displaced-1", "vacuum-record"]);
    assert_eq!(home.engine.backups(&[ROWS.into()]).unwrap()[0].holds_more(), Some(kept[0].clone()));

    assert_eq!(delete_backups(&home.engine, &named("displaced-1"))[0].reason, None);
    assert_eq!(home.suffixes(ROWS), ["vacuum-record"]);
}

#[test]
fn those_turns_can_be_restored_and_then_their_backup_can_go() {
    let home = with_displaced_turns();
    assert_eq!(restore(&home.engine, ROWS, Some("displaced-1")).unwrap().loss, None);
    assert_eq!(home.turns(ROWS), 8);
    delete_backups(&home.engine, &Selection::default());
    assert_eq!(home.suffixes(ROWS), ["vacuum-record"]);
}

#[test]
fn a_retention_deletes_only_dated_backups_that_hold_nothing_more() {
    let mut home = with_displaced_turns();
    fs::write(home.log(ROWS).with_added_extension("prev"), home.bytes(ROWS)).unwrap();
    home.engine.clock = Arc::new(|| SystemTime::now() + Duration::from_secs(8 * 86_400));
    let left_with = |settings: &str| {
        home.configure(settings);
        home.engine.delete_expired_backups(&Progress::default()).unwrap();
        home.suffixes(ROWS).join(" ")
    };
    let week = r#","deleteBackupsAfterDays":7"#;
    for settings in ["", r#","deleteBackupsAfterDays":9"#, &format!(r#"{week},"dryRun":true"#)] {
        assert_eq!(left_with(settings), "displaced-1 orig prev vacuum-record");
    }
    assert_eq!(left_with(week), "displaced-1 prev vacuum-record");
}

#[test]
fn bytes_that_cannot_be_read_keep_their_backup_but_zeros_do_not() {
    for (damage, kept) in
        [(&b"garbage"[..], Some(Reason::HoldsUnreadable { bytes: 7 })), (&[0; 99], None)]
    {
        let home = Recorded::with(&[STREAMS]);
        append(&home.log(STREAMS), damage);
        fix_all(&home.engine).unwrap();
        assert_eq!(delete_backups(&home.engine, &Selection::default())[0].reason, kept);
    }
}

#[test]
fn a_clean_after_a_rollback_keeps_the_previous_backup_and_says_so() {
    for id in [ROWS, STREAMS] {
        let home = Recorded::with(&[id]);
        home.clean();
        let earlier = home.bytes(id);
        home.add_turns(id, 3);
        assert_eq!(home.clean_one().displaced_backup, None);
        let previous = home.backup(id, "prev");

        fs::write(home.log(id), earlier).unwrap();
        home.add_turn(id);
        let file = home.clean_one();
        assert!(file.displaced_backup.unwrap().ends_with(".displaced-1"));
        assert_eq!(home.backup(id, "displaced-1"), previous);
        assert_eq!(file.backup_bytes, home.engine.session(id).unwrap().backup_bytes);
    }
}

#[test]
fn a_rollback_after_a_crash_does_not_cost_the_staged_file() {
    let home = Recorded::with(&[STREAMS]);
    let log = home.log(STREAMS);
    let longer = [home.bytes(STREAMS), home.next_turn(STREAMS)].concat();
    fs::write(log.with_added_extension("vacuum-old"), &longer).unwrap();
    fs::write(log.with_added_extension("vacuum-tmp"), "half a draft").unwrap();
    assert_eq!(home.clean_one().status, Status::Vacuumed);
    assert_eq!(home.backup(STREAMS, "displaced-1"), Some(longer));
}

#[test]
fn a_rescue_whose_backup_cannot_be_named_keeps_the_original_and_fails() {
    let mut home = Recorded::with(&[ROWS]);
    append(&home.log(ROWS), &home.next_turn(ROWS)[..30]);
    let torn = home.bytes(ROWS);
    home.before(Operation::Rename, "displaced-1", || Err(ErrorKind::Other.into()));
    assert!(!rescue(&home.engine, ROWS).unwrap().succeeded());
    assert_eq!(home.backup(ROWS, "vacuum-old").as_ref(), Some(&torn));

    home.engine.disk = Disk::default();
    assert!(rescue(&home.engine, ROWS).unwrap().succeeded());
    assert_eq!(home.backup(ROWS, "displaced-1"), Some(torn));
}

#[test]
fn a_row_log_beside_a_newer_one_waits_for_dsh_to_exit() {
    let scratch = Scratch::new();
    scratch.tiny_session("s");
    let old = scratch.tiny_log("s", 0, &[10], json!({}));
    let (overrides, progress) = (&Overrides::default(), &Progress::default());
    let beside_dsh = scratch.engine_beside_dsh();

    let planned_alone = scratch.engine_alone().plan_reclaim(&[], overrides, progress).unwrap();
    assert_eq!(planned_alone.count(), 1);
    let refusal = beside_dsh.reclaim(planned_alone, overrides, progress).unwrap().remove(0).refusal;
    assert!(matches!(refusal, Some(ReclaimRefusal::Other(Reason::DshRunning { .. }))));
    assert_eq!(beside_dsh.plan_reclaim(&[], overrides, progress).unwrap().count(), 0);
    assert!(matches!(set_aside(&beside_dsh, "s"), Err(Error::Refused(Reason::DshRunning { .. }))));
    assert!(old.exists());
}
