//! A repair weighs the log, every backup and their joins, and keeps the most.

use std::fs;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use dsh_vacuum_engine::Reason;
use dsh_vacuum_engine::outcome::{Finding, Remedy, Status};
use dsh_vacuum_engine::space::Selection;
use dsh_vacuum_engine::support::disk::Disk;
use serde_json::json;

use crate::actions::{delete_backups, fix_all, rescue, restore};
use crate::recorded::{ROWS, Recorded, STREAMS, append};
use crate::scratch::{Scratch, explained};

/// Fixes the one finding of the home, and returns it.
fn fixed(home: &Recorded) -> Finding {
    let [result] = fix_all(&home.engine).unwrap().try_into().unwrap();
    assert!(result.is_fixed() && home.check().is_empty(), "{result:?}");
    explained(&result.finding);
    result.finding.loss.iter().for_each(|loss| drop(explained(loss)));
    result.finding
}

fn edit(home: &Recorded, id: &str, change: impl FnOnce(&mut Vec<u8>)) {
    let mut bytes = home.bytes(id);
    change(&mut bytes);
    fs::write(home.log(id), bytes).unwrap();
}

#[test]
fn a_rescue_of_a_cut_cleaned_log_takes_the_backup() {
    for id in [ROWS, STREAMS] {
        let home = Recorded::with(&[id]);
        let turns = home.turns(id);
        home.clean();
        edit(&home, id, |bytes| bytes.truncate(bytes.len() - 20));
        let rescued = rescue(&home.engine, id).unwrap();
        assert!(rescued.succeeded() && !rescued.fixes[0].finding.needs_confirmation());
        assert_eq!(home.turns(id), turns);
    }
}

#[test]
fn the_same_cut_without_a_backup_asks() {
    let home = Recorded::with(&[ROWS]);
    home.clean();
    delete_backups(&home.engine, &Selection::default());
    edit(&home, ROWS, |bytes| bytes.truncate(bytes.len() - 20));
    assert_eq!(home.check()[0].loss, Some(Reason::MayLoseTurns));
}

#[test]
fn garbage_after_new_turns_costs_none_of_them() {
    let home = Recorded::with(&[ROWS]);
    home.clean();
    home.add_turns(ROWS, 5);
    append(&home.log(ROWS), b"not a frame");
    let finding = fixed(&home);
    assert_eq!(
        (finding.remedy, finding.loss),
        (Some(Remedy::KeepReadable), Some(Reason::MayLoseTurns))
    );
    assert_eq!(home.turns(ROWS), 8);
}

#[test]
fn damage_in_the_cleaned_part_is_bridged_by_the_backup() {
    for id in [ROWS, STREAMS] {
        let home = Recorded::with(&[id]);
        home.clean();
        let middle = home.bytes(id).len() / 2;
        home.add_turns(id, 2);
        let turns = home.turns(id);
        edit(&home, id, |bytes| bytes[middle] ^= 0x55);
        let finding = fixed(&home);
        assert!(matches!(finding.remedy, Some(Remedy::Join { .. })), "{finding:?}");
        assert_eq!((home.turns(id), finding.loss), (turns, None));
    }
}

#[test]
fn turns_behind_a_hole_are_counted_and_stay_in_the_backup() {
    let home = Recorded::with(&[ROWS]);
    let end = home.bytes(ROWS).len();
    home.add_turns(ROWS, 3);
    edit(&home, ROWS, |bytes| bytes[end] ^= 1);
    assert_eq!(fixed(&home).loss, Some(Reason::WouldLoseTurnsOrMore { turns: 2 }));
    assert_eq!(
        delete_backups(&home.engine, &Selection::default())[0].reason,
        Some(Reason::HoldsTurns { turns: 2 })
    );
}

#[test]
fn zeros_that_start_inside_the_last_frame_cost_only_that_frame() {
    for id in [ROWS, STREAMS] {
        let home = Recorded::with(&[id]);
        let (end, text) = (home.bytes(id).len(), home.text(id));
        home.add_turn(id);
        edit(&home, id, |bytes| bytes[end + 20..].fill(0));
        let finding = fixed(&home);
        assert_eq!(json!(finding)["reason"], "trailing-zeros");
        assert!(!finding.needs_confirmation() && home.text(id) == text);
    }
}

#[test]
fn of_two_branches_the_longer_is_kept_and_the_other_can_be_restored() {
    let home = Recorded::with(&[ROWS]);
    let (common, other) = (home.bytes(ROWS), home.next_turn(ROWS));
    home.add_turns(ROWS, 2);
    let longer = home.text(ROWS);
    edit(&home, ROWS, |bytes| drop(bytes.splice(common.len()..common.len(), other.clone())));

    let finding = fixed(&home);
    assert_eq!(
        (finding.remedy, finding.loss),
        (Some(Remedy::KeepBranch), Some(Reason::WouldLoseTurns { turns: 1 }))
    );
    assert!(home.text(ROWS) == longer);
    assert_eq!(restore(&home.engine, ROWS, Some("displaced-1")).unwrap().lost_turns, 2);
    assert!(home.text(ROWS) == crate::recorded::text(&[common, other].concat()));
}

#[test]
fn a_stale_record_does_not_make_the_first_backup_the_latest() {
    let home = Recorded::with(&[ROWS]);
    let record = home.log(ROWS).with_added_extension("vacuum-record");
    home.clean();
    let stale = fs::read(&record).unwrap();
    home.add_turns(ROWS, 4);
    home.clean();
    fs::write(&record, stale).unwrap();

    assert!(
        home.engine.plan_restore(ROWS, None).unwrap().restoration.backup.name.ends_with(".prev")
    );
    fs::write(home.log(ROWS), "").unwrap();
    assert_eq!((fixed(&home).loss, home.turns(ROWS)), (None, 7));
}

#[test]
fn a_run_heals_also_after_the_backups_were_deleted() {
    let home = Recorded::with(&[ROWS]);
    let stale_turn = home.next_turn(ROWS);
    home.clean();
    delete_backups(&home.engine, &Selection::default());
    append(&home.log(ROWS), &stale_turn);
    assert_eq!(home.check()[0].remedy, Some(Remedy::CloseGap));
    assert_eq!(home.clean_one().status, Status::Healed);
    assert_eq!((home.turns(ROWS), home.check()), (4, vec![]));
}

#[test]
fn an_empty_cache_file_does_not_block_a_restore() {
    let home = Recorded::with(&[ROWS]);
    let original = home.bytes(ROWS);
    home.clean();
    home.scratch.write("storages/session_projcache/sessions/rows-tools.json", "");
    home.scratch.write("storages/session_projcache.json", "");
    restore(&home.engine, ROWS, None).unwrap();
    assert_eq!(home.bytes(ROWS), original);
}

#[test]
fn the_only_copy_returns_to_its_folder_and_its_name() {
    let home = Recorded::with(&[STREAMS]);
    let (log, bytes) = (home.log(STREAMS), home.bytes(STREAMS));
    let [_, folder, project] = [0, 1, 2].map(|up| log.ancestors().nth(up).unwrap());
    for (from, name) in
        [(project, "--renamed--"), (folder, "copy"), (&log, "session.v4.jsonl.zstd")]
    {
        fs::rename(from, from.with_file_name(name)).unwrap();
        assert!(!fixed(&home).needs_confirmation());
        assert_eq!(fs::read(&log).unwrap(), bytes);
    }
}

#[test]
fn a_fix_that_brings_more_damage_to_light_is_no_success() {
    let home = Recorded::with(&[STREAMS]);
    let folder = home.engine.session(STREAMS).unwrap().folder;
    append(&home.log(STREAMS), &[0; 9]);
    fs::rename(&folder, folder.with_file_name("copy")).unwrap();
    assert!(!fix_all(&home.engine).unwrap()[0].is_fixed());
    assert_eq!(fixed(&home).remedy, Some(Remedy::KeepWholeLines));
}

#[test]
fn repairing_takes_disk_operations_in_proportion_to_the_findings() {
    let operations = |sessions: usize| {
        let scratch = Scratch::new();
        scratch.write("dsh-session-vacuum/config.json", r#"{"liveWindowMs":0}"#);
        for number in 0..sessions {
            scratch.tiny_log(&format!("moved-{number}"), 4, &[], json!({ "cwd": "/elsewhere" }));
            scratch.write(&format!("sessions/--w--/hopeless-{number}/session.v4.jsonl"), "{}\n");
            append(&scratch.tiny_log(&format!("torn-{number}"), 4, &[], json!({})), b"{");
        }
        let count = Arc::new(AtomicUsize::new(0));
        let counter = count.clone();
        let mut engine = scratch.engine_alone();
        engine.disk = Disk::observed(move |_, _| {
            counter.fetch_add(1, Ordering::Relaxed);
            Ok(())
        });
        assert_eq!(
            fix_all(&engine).unwrap().iter().filter(|it| it.is_fixed()).count(),
            3 * sessions
        );
        count.load(Ordering::Relaxed)
    };
    assert!(operations(12) <= 4 * operations(3));
}
