//! What released versions stored. The texts are from 0.1.0, and `tests/fixtures/stored-by-0.1.1` is a
//! home that 0.1.1 worked on. They never change: every later version must read them.

use std::fs;

use dsh_vacuum_engine::clean::watch::Watcher;
use dsh_vacuum_engine::outcome::Status;
use dsh_vacuum_engine::replace::guards::Overrides;
use dsh_vacuum_engine::replace::record::Action;
use dsh_vacuum_engine::storage::journal::earlier_runs;
use dsh_vacuum_engine::storage::kept_homes::KeptHomes;

use crate::actions::{delete_backups, restore};
use crate::recorded::{ROWS, Recorded, STREAMS, snapshot};

const RECORD: &str = r#"{"version":1,"at":1798910796652,"action":"slim","backup":"orig","before":{"bytes":52019,"events":1202,"turns":3},"after":{"bytes":13425,"events":51,"turns":3}}"#;
const STATE: &str = r#"{"version":1,"neverClean":["rows-tools"],"repackOnly":false}"#;
const ASIDE: &str = r#"{"version":1,"kind":"session","title":null,"setAsideMs":1798910796707,"items":[{"origin":"sessions/--tmp-projects-notes-app--/rows-crash","session":"rows-crash","workspace":null}],"rowLogs":null}"#;
const WATCH: &str = r#"{"version":1,"logs":{"sessions/p/s/session.v5.jsonl.zstd":{"seen":{"bytes":0,"modified_ns":1,"identity":[2,3],"changed_ns":4},"counted":null,"told":"newer-format"}}}"#;
const HOMES: &str = r#"{"version":1,"homes":["/home/li/.dsh"]}"#;
const JOURNAL: &str = r#"{"t":"2027-01-02T17:26:36.635Z","mark":"run-start","files":1,"dryRun":false,"trigger":"cli","run":"25813-0"}
{"t":"2027-01-02T17:26:36.653Z","mark":"file","file":"/home/li/.dsh/sessions/--tmp-projects-notes-app--/rows-tools/session.jsonl.zstd","status":"vacuumed","rel":"sessions/--tmp-projects-notes-app--/rows-tools/session.jsonl.zstd","session":"rows-tools","title":"Rename a config key","format":0,"bytesBefore":52019,"bytesAfter":13425,"backupBytes":52019,"diskChangeBytes":13425,"method":"slim","chunks":138,"ratio":0.73,"eventsBefore":1202,"eventsAfter":51,"mode":"rows","beforeMB":0.05,"afterMB":0.01,"kept":51,"dropped":0,"verifier":"dsh-vacuum","run":"25813-0"}
{"t":"2027-01-02T17:26:36.653Z","mark":"run-end","scanned":1,"handled":1,"vacuumed":1,"wouldVacuum":0,"skippedInProcess":0,"skippedLive":0,"belowThreshold":0,"unreadable":0,"other":0,"notScanned":0,"bytesBefore":52019,"bytesAfter":13425,"backupBytes":52019,"diskChangeBytes":13425,"cancelled":false,"run":"25813-0"}
"#;

#[test]
fn a_backup_keeps_its_date_and_a_session_its_mark() {
    let home = Recorded::with(&[ROWS]);
    let log = home.log(ROWS);
    fs::write(log.with_added_extension("orig"), [0; 52019]).unwrap();
    fs::write(log.with_added_extension("vacuum-record"), format!("{RECORD}\n")).unwrap();
    home.scratch.write("dsh-session-vacuum/state.json", STATE);
    let [backup] = home.engine.backups(&[]).unwrap().try_into().unwrap();
    assert_eq!((backup.made_ms, backup.action), (Some(1_798_910_796_652), Action::Slim));
    assert_eq!(home.clean_one().status, Status::Kept);
}

#[test]
fn what_was_set_aside_comes_back() {
    let home = Recorded::with(&["rows-crash"]);
    let folder = home.engine.session("rows-crash").unwrap().folder;
    let record = home.scratch.write("dsh-session-vacuum/aside/rows-crash/record.json", ASIDE);
    fs::rename(&folder, record.with_file_name("0-rows-crash")).unwrap();
    let outcomes = home.engine.put_back(&["rows-crash".into()], &Overrides::default()).unwrap();
    assert!(outcomes[0].1.is_ok() && folder.is_dir());
}

#[test]
fn runs_notices_and_homes_are_remembered() {
    let home = Recorded::with(&[ROWS]);
    let [run] =
        earlier_runs(&home.scratch.write("journal", JOURNAL), Some).unwrap().try_into().unwrap();
    assert_eq!(
        (run.counters.vacuumed, run.totals.bytes_saved(), &*run.files[0].session),
        (1, 38_594, ROWS)
    );

    home.configure(r#","minChunkRows":1000000"#);
    home.scratch.write("sessions/p/s/session.v5.jsonl.zstd", "");
    home.scratch.write("dsh-session-vacuum/watch.json", WATCH);
    assert!(home.engine.poll(&mut Watcher::default()).unwrap().is_empty());

    home.scratch.write("config/homes.json", HOMES);
    let kept = KeptHomes::in_folder(home.scratch.path("config")).list().unwrap();
    assert_eq!(kept, [std::path::Path::new("/home/li/.dsh")]);
}

/// 0.1.1 set one session aside, cleaned two, shrank one backup and restored the other.
#[test]
fn a_home_that_0_1_1_worked_on_opens_whole() {
    let home = Recorded::with(&["no session"]);
    let stored = concat!(env!("CARGO_MANIFEST_DIR"), "/../../../tests/fixtures/stored-by-0.1.1");
    for (name, (bytes, _)) in snapshot(stored.as_ref()) {
        home.scratch.write(&name, bytes);
    }
    let engine = &home.engine;

    let [run] =
        earlier_runs(&home.scratch.path("logs/vacuum.jsonl"), Some).unwrap().try_into().unwrap();
    assert_eq!(run.counters.vacuumed, 2);
    let backups = engine.backups(&[]).unwrap();
    let mut kinds: Vec<_> =
        backups.iter().map(|it| format!("{:?} {}", it.action, it.shrunk)).collect();
    kinds.sort();
    assert_eq!(kinds, ["Collapse false", "Restore false", "Slim true"]);
    assert!(backups.iter().all(|backup| backup.made_ms.is_some()));
    assert!(engine.session(STREAMS).unwrap().never_clean);
    assert_eq!(
        engine
            .savings(&engine.sessions().unwrap())
            .bytes_before_cleans
            .into_values()
            .collect::<Vec<_>>(),
        [38_617]
    );

    let [entry] = engine.aside().unwrap().try_into().unwrap();
    assert!(engine.put_back(&[entry.name], &Overrides::default()).unwrap()[0].1.is_ok());
    assert_eq!(restore(engine, "rows-crash", None).unwrap().loss, None);
    assert_eq!((home.clean().counters.scanned, home.check()), (3, vec![]));
    assert!(delete_backups(engine, &Default::default()).iter().all(|it| it.reason.is_none()));
}
