//! Execution takes the plan that was confirmed and nothing more, and passes over what has changed.

use std::fs;
use std::time::UNIX_EPOCH;

use dsh_vacuum_engine::aside::AsideSelection;
use dsh_vacuum_engine::outcome::Trigger;
use dsh_vacuum_engine::replace::guards::Overrides;
use dsh_vacuum_engine::space::Selection;
use dsh_vacuum_engine::space::spill::{SpillScope, SweepRequest};
use dsh_vacuum_engine::{Progress, Reason};
use serde_json::json;

use crate::actions::{sessions, set_aside};
use crate::recorded::{ROWS, Recorded, STREAMS, append};
use crate::scratch::Scratch;
use crate::spill_sweep::file_from;

#[test]
fn backups_that_a_run_makes_meanwhile_are_not_deleted() {
    let home = Recorded::with(&[ROWS, STREAMS, "rows-crash"]);
    home.engine.set_never_clean(&["rows-crash"], true).unwrap();
    home.clean();
    let plan =
        home.engine.plan_backup_deletion(&Selection::default(), &Progress::default()).unwrap();
    assert_eq!((plan.count(), plan.bytes()), (2, home.clean().totals.backup_bytes));

    home.engine.set_never_clean(&["rows-crash"], false).unwrap();
    home.add_turn(STREAMS);
    home.clean();
    let freed = home.engine.delete_backups(plan, &Progress::default()).unwrap();
    let reasons = [ROWS, STREAMS]
        .map(|id| freed.iter().find(|it| it.backup.session == id).unwrap().reason.clone());
    assert_eq!(reasons, [None, Some(Reason::ChangedMeanwhile)]);
    assert_eq!([ROWS, STREAMS, "rows-crash"].map(|id| home.suffixes(id).len()), [1, 3, 2]);
}

#[test]
fn a_restore_or_fix_passes_over_a_log_that_has_grown() {
    let home = Recorded::with(&[ROWS]);
    let (overrides, progress) = (&Overrides::default(), &Progress::default());
    home.clean();
    let plan = home.engine.plan_restore(ROWS, None).unwrap();
    home.add_turn(ROWS);
    assert_eq!(home.engine.restore(plan, overrides).unwrap_err(), Reason::ChangedMeanwhile.into());

    let turn = home.next_turn(ROWS);
    append(&home.log(ROWS), &turn[..30]);
    let plan = home.engine.plan_fix(&[], progress).unwrap();
    append(&home.log(ROWS), &turn[30..]);
    let outcome = home.engine.fix(plan, overrides, progress).unwrap().remove(0).outcome;
    assert_eq!((outcome, home.turns(ROWS)), (Err(Reason::ChangedMeanwhile.into()), 5));
}

#[test]
fn a_session_that_is_no_longer_empty_stays() {
    let scratch = Scratch::new();
    let engine = scratch.engine_alone();
    let write = |id, turns| scratch.tiny_log(id, 4, turns, json!({}));
    write("used", &[]);
    write("unused", &[]);
    write("rolled-back", &[]);
    scratch.write("sessions/--w--/rolled-back/session.v4.jsonl.orig", "turns");
    let plan = engine
        .plan_set_aside(&AsideSelection { empty: true, ..AsideSelection::default() })
        .unwrap();
    assert_eq!(plan.count(), 2);

    write("used", &[10]);
    write("new", &[]);
    engine.set_aside(plan, &Overrides::default()).unwrap();
    let [entry] = engine.aside().unwrap().try_into().unwrap();
    assert_eq!(entry.name, "unused");
}

#[test]
fn the_plan_and_the_entry_name_the_subagent_sessions() {
    let scratch = Scratch::new();
    scratch.tiny_session("parent");
    scratch.tiny_log("child", 4, &[10], json!({ "parentSession": "parent", "origin": "subagent" }));
    let engine = scratch.engine_alone();
    let plan = engine.plan_set_aside(&sessions(&["parent"])).unwrap();
    let subagents = plan.items().next().unwrap().subagents.clone();
    assert_eq!(subagents[0].id, "child");
    assert_eq!(set_aside(&engine, "parent").unwrap().subagents, subagents);
}

#[test]
fn another_entry_with_the_same_name_is_not_deleted() {
    let scratch = Scratch::new();
    let engine = scratch.engine_alone();
    scratch.tiny_session("s");
    let confirmed = set_aside(&engine, "s").unwrap();
    scratch.write("dsh-session-vacuum/aside/s/.DS_Store", "");
    engine.put_back(&["s".into()], &Overrides::default()).unwrap();
    assert_eq!(engine.aside().unwrap(), [], "a file manager's file keeps no entry alive");

    scratch.tiny_log("s", 4, &[10, 20], json!({}));
    let newer = set_aside(&engine, "s").unwrap();
    assert_eq!(
        engine.delete_aside(&[confirmed]).unwrap()[0].1,
        Err(Reason::ChangedMeanwhile.into())
    );
    assert_eq!(engine.aside().unwrap(), [newer]);
}

#[test]
fn a_sweep_deletes_only_the_planned_files_as_they_were() {
    let scratch = Scratch::new();
    let engine = scratch.engine_alone();
    let old = |name: &str| {
        file_from(
            &scratch,
            &format!("temp/dsh-spill-aB3dE9/session-84097828fc31/{name}"),
            UNIX_EPOCH,
        )
    };
    let (planned, grown) = (old("planned"), old("grown"));
    let scope = SpillScope { temp: scratch.path("temp"), homes: Ok(Vec::new()) };
    let request = SweepRequest {
        scope,
        trigger: Trigger::Window,
        dry_run: false,
        journal: false,
        root: None,
        days: None,
    };
    let plan = engine.plan_sweep(&request, &Progress::default()).unwrap();
    assert!(plan.report.swept_files == 2 && planned.exists());

    let later = old("later");
    append(&grown, b"more");
    fs::File::options().write(true).open(&grown).unwrap().set_modified(UNIX_EPOCH).unwrap();
    assert_eq!(engine.execute_sweep(plan, &Progress::default()).unwrap().swept_bytes, 5);
    assert_eq!([planned, grown, later].map(|file| file.exists()), [false, true, true]);
}
