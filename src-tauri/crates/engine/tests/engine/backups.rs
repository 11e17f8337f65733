use std::fs;
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use dsh_vacuum_engine::log::{Encoding, Method, verify};
use dsh_vacuum_engine::replace::record::Action;
use dsh_vacuum_engine::space::{Freed, Selection};
use dsh_vacuum_engine::{Progress, Reason};

use crate::actions::{delete_backups, restore};
use crate::recorded::{ROWS, Recorded, STREAMS, append};

pub fn shrink(home: &Recorded, dry_run: bool) -> Vec<Freed> {
    home.engine.shrink_backups(&Selection::default(), dry_run, &Progress::default()).unwrap()
}

#[test]
fn a_shrunk_backup_keeps_every_event_and_its_date_and_still_restores() {
    for (id, method, action) in
        [(ROWS, Method::Repack, Action::Slim), (STREAMS, Method::Recompress, Action::Collapse)]
    {
        let home = Recorded::with(&[id]);
        let original = home.bytes(id);
        home.clean();
        let planned = shrink(&home, true);
        assert_eq!(home.backup(id, "orig").as_ref(), Some(&original));
        assert_eq!(shrink(&home, false), planned);
        assert_eq!(shrink(&home, false)[0].reason, Some(Reason::AlreadyShrunk));

        let shrunk = home.backup(id, "orig").unwrap();
        assert!(shrunk.len() < original.len() && shrunk.len() as u64 == planned[0].bytes_after);
        verify(&original[..], &shrunk[..], Encoding::Zstd, method).unwrap();
        let backup = restore(&home.engine, id, None).unwrap().backup;
        assert_eq!(
            (backup.made_ms, backup.action, backup.shrunk),
            (planned[0].backup.made_ms, action, true)
        );
        assert_eq!(home.bytes(id), shrunk);
    }
}

#[test]
fn only_old_enough_backups_of_sound_logs_are_deleted() {
    let mut home = Recorded::with(&[ROWS, STREAMS, "rows-crash"]);
    home.clean();
    append(&home.log(STREAMS), b"damage");
    fs::remove_file(home.log("rows-crash").with_added_extension("vacuum-record")).unwrap();
    let delete = |home: &Recorded, older_than_days, dry_run| -> Vec<(String, Option<Reason>)> {
        let selection = Selection { older_than_days, ..Selection::default() };
        let plan = home.engine.plan_backup_deletion(&selection, &Progress::default()).unwrap();
        let mut freed = if dry_run {
            plan.items().cloned().collect()
        } else {
            delete_backups(&home.engine, &selection)
        };
        freed.sort_by_key(|it| it.backup.session.clone());
        freed.into_iter().map(|it| (it.backup.session, it.reason)).collect()
    };
    assert_eq!(delete(&home, Some(7), false), []);
    home.engine.clock = Arc::new(|| SystemTime::now() + Duration::from_secs(8 * 86_400));
    let expected = [(ROWS.into(), None), (STREAMS.into(), Some(Reason::LogNeedsBackup))];
    assert_eq!(delete(&home, Some(7), true), expected);
    assert_eq!(home.engine.backups(&[]).unwrap().len(), 3);
    assert_eq!(delete(&home, Some(7), false), expected);
    assert_eq!([ROWS, STREAMS, "rows-crash"].map(|id| home.suffixes(id).len()), [1, 2, 1]);
}

/// The formats as first released. They must stay readable.
#[test]
fn version_1_of_the_record_and_the_state_is_read() {
    let home = Recorded::with(&[ROWS]);
    let log = home.log(ROWS);
    fs::write(log.with_added_extension("orig"), "12345").unwrap();
    let entry = r#"{"version":1,"at":1000,"action":"slim","backup":"orig","before":{"bytes":9,"events":8,"turns":7},"after":{"bytes":6,"events":4,"turns":7},"shrunkBytes":5}"#;
    fs::write(log.with_added_extension("vacuum-record"), format!("{entry}\n{{\"version\":1,\"at"))
        .unwrap();
    home.scratch.write(
        "dsh-session-vacuum/state.json",
        r#"{"version":1,"neverClean":["rows-tools"],"repackOnly":true}"#,
    );
    let backup = home.engine.backups(&[]).unwrap().remove(0);
    assert_eq!(
        (backup.made_ms, backup.turns, backup.action, backup.shrunk),
        (Some(1000), Some(7), Action::Slim, true)
    );
    assert!(home.engine.session(ROWS).unwrap().never_clean && home.engine.repack_only().unwrap());
}

#[test]
fn shrinking_needs_room_only_for_its_result() {
    let mut home = Recorded::with(&[ROWS]);
    home.clean();
    let needed_bytes = shrink(&home, true)[0].bytes_after;
    home.engine.disk.pretended_free_bytes = Some(needed_bytes - 1);
    assert!(matches!(shrink(&home, false)[0].reason, Some(Reason::NoRoom { .. })));
    home.engine.disk.pretended_free_bytes = Some(needed_bytes);
    assert_eq!(shrink(&home, false)[0].reason, None);
}

#[test]
fn savings_outlast_the_backups_but_not_a_restore() {
    let home = Recorded::with(&[ROWS, STREAMS]);
    let savings = || home.engine.savings(&home.engine.sessions().unwrap());
    let rel = |id| home.engine.session(id).unwrap().rel;
    let original = home.bytes(ROWS).len() as u64;
    assert_eq!(savings().total_bytes, 0);
    let saved = home.clean().totals.bytes_saved();
    shrink(&home, false);
    assert_eq!(savings().total_bytes, saved);

    restore(&home.engine, STREAMS, None).unwrap();
    delete_backups(&home.engine, &Selection::default());
    assert_eq!(savings().bytes_before_cleans, [(rel(ROWS), original)].into());
    assert_eq!(savings().total_bytes, original - home.bytes(ROWS).len() as u64);
}
