use std::fs;
use std::sync::Arc;

use dsh_vacuum_engine::Reason;

use crate::actions::restore;
use crate::recorded::{ROWS, Recorded, STREAMS, dsh, text};
use crate::scratch::explained;

#[test]
fn a_restore_is_byte_for_byte_and_is_not_undone_by_the_next_run() {
    for id in [ROWS, STREAMS] {
        let home = Recorded::with(&[id]);
        let original = home.bytes(id);
        assert_eq!(restore(&home.engine, id, None).unwrap_err(), Reason::NoBackup.into());
        home.clean();
        let cleaned = home.bytes(id);
        let backup = restore(&home.engine, id, None).unwrap().backup;
        assert!(backup.made_ms.is_some() && backup.turns >= Some(2));
        assert_eq!(home.clean_one().reason, Some(Reason::NeverClean));
        assert_eq!(
            [home.backup(id, "orig"), home.backup(id, "displaced-1")],
            [Some(original.clone()), Some(cleaned)]
        );
        home.add_turn(id);
        assert!(
            home.bytes(id).starts_with(&original) && home.backup(id, "orig") == Some(original),
            "a copy, not a link"
        );
    }
}

#[test]
fn later_turns_are_carried_over_where_seqs_were_kept() {
    let home = Recorded::with(&[STREAMS]);
    let original = home.bytes(STREAMS);
    home.clean();
    let turn = home.add_turn(STREAMS);
    assert_eq!(restore(&home.engine, STREAMS, None).unwrap().carried_turns, 1);
    assert!(home.bytes(STREAMS).starts_with(&original));
    assert_eq!(home.text(STREAMS), text(&[original, turn].concat()));
}

#[test]
fn after_a_slim_later_turns_go_only_on_a_persons_word() {
    let home = Recorded::with(&[ROWS]);
    let original = home.bytes(ROWS);
    home.clean();
    home.add_turn(ROWS);
    let grown = home.bytes(ROWS);
    let loss = home.engine.plan_restore(ROWS, None).unwrap().restoration.loss;
    assert_eq!(loss, Some(Reason::WouldLoseTurns { turns: 1 }));
    assert_eq!(home.bytes(ROWS), grown);

    let cache = home.scratch.write(
        "storages/session_projcache/sessions/rows-tools.json",
        r#"{"record":{"rows":{"x":{"seq":9}}}}"#,
    );
    restore(&home.engine, ROWS, None).unwrap();
    assert_eq!((home.bytes(ROWS), home.backup(ROWS, "displaced-1")), (original, Some(grown)));
    assert_eq!(fs::read_to_string(cache).unwrap(), r#"{"record":{"rows":{}}}"#);
}

#[test]
fn the_latest_backup_is_the_default_and_another_can_be_chosen() {
    let home = Recorded::with(&[STREAMS]);
    home.clean();
    home.add_turn(STREAMS);
    home.clean();
    let name = |chosen| {
        let plan = home.engine.plan_restore(STREAMS, chosen);
        plan.map(|plan| (plan.restoration.backup.name, plan.restoration.carried_turns))
    };
    assert_eq!(name(None), Ok(("session.v3.jsonl.zstd.prev".into(), 0)));
    assert_eq!(name(Some("ORIG")), Ok(("session.v3.jsonl.zstd.orig".into(), 1)));
    assert!(explained(&name(Some("../x")).unwrap_err()).contains("no backup named"));
}

#[test]
fn a_backup_without_a_record_restores_but_a_damaged_or_superseded_one_does_not() {
    let mut home = Recorded::with(&[ROWS]);
    let (log, original) = (home.log(ROWS), home.bytes(ROWS));
    home.clean();
    fs::remove_file(log.with_added_extension("vacuum-record")).unwrap();
    fs::write(log.with_added_extension("prev"), &original[..original.len() - 1]).unwrap();
    assert!(
        explained(&restore(&home.engine, ROWS, Some("prev")).unwrap_err())
            .contains("not a sound log")
    );

    let processes = std::mem::replace(&mut home.engine.processes, Arc::new(vec![dsh()]));
    assert!(
        explained(&restore(&home.engine, ROWS, Some("orig")).unwrap_err())
            .contains("Close DSH (node, 4812)")
    );
    home.engine.processes = processes;
    assert_eq!(restore(&home.engine, ROWS, Some("orig")).unwrap().backup.made_ms, None);
    assert_eq!(home.bytes(ROWS), original);

    fs::write(log.with_file_name("session.v4.jsonl.zstd"), "").unwrap();
    assert!(
        explained(&restore(&home.engine, ROWS, None).unwrap_err())
            .contains("DSH has upgraded this session")
    );
}
