//! Logs that are intact but that DSH refuses: their findings, and their repair by edits.

use std::fs;
use std::sync::atomic::{AtomicBool, Ordering};

use dsh_vacuum_engine::log::{Encoding, Method, inspect};
use dsh_vacuum_engine::outcome::{Meaning, Remedy};
use dsh_vacuum_engine::repair::UpgradeFixes;
use dsh_vacuum_engine::replace::guards::Overrides;
use dsh_vacuum_engine::space::Selection;
use dsh_vacuum_engine::support::disk::Operation;
use dsh_vacuum_engine::{Error, Progress, Reason};

use crate::actions::{delete_backups, fix_all, rescue, restore};
use crate::recorded::{ROWS, Recorded, STREAMS, append, dsh, frame, frames};
use crate::scratch::explained;

const PARENT: &str = "rows-fork";
const CHILD: &str = "0496e1a1";

fn add_event(home: &Recorded, id: &str, kind: &str, rest: &str) {
    let seq = inspect(&home.bytes(id)[..], Encoding::Zstd).unwrap().events;
    let line = format!("{{\"type\":\"{kind}\",\"seq\":{seq},\"time\":{seq},{rest}}}\n");
    append(&home.log(id), &frame(&line));
}

fn add_message(home: &Recorded, id: &str, block: &str) {
    let message =
        format!(r#"{{"id":"m","role":"user","source":{{"kind":"user"}},"content":[{block}]}}"#);
    add_event(home, id, "user/message", &format!(r#""data":{message},"surfaceOp":"append""#));
}

/// A turn whose call has no result, so that its repair renumbers.
pub fn add_unanswered_call(home: &Recorded, id: &str) {
    let turn = format!(r#""turn":{}"#, home.turns(id) + 1);
    let source = r#"{"kind":"model","provider":"p","model":"m"}"#;
    let call = r#"{"type":"tool-call","id":"c","name":"read","arguments":"{}"}"#;
    let message =
        format!(r#"{{"id":"a","role":"assistant","source":{source},"content":[{call}]}}"#);
    add_event(home, id, "turn/start", &format!(r#""data":{{{turn}}}"#));
    add_event(home, id, "step/start", &format!(r#""data":{{{turn},"step":1}}"#));
    add_event(
        home,
        id,
        "assistant/message",
        &format!(r#""data":{{{turn},"step":1,"message":{message}}},"surfaceOp":"append""#),
    );
    add_event(home, id, "step/end", &format!(r#""data":{{{turn},"step":1}}"#));
    add_event(
        home,
        id,
        "turn/end",
        &format!(r#""data":{{{turn},"reason":{{"kind":"completed"}}}}"#),
    );
}

fn meanings(home: &Recorded) -> Vec<Meaning> {
    home.check().iter().map(|finding| finding.meaning).collect()
}

#[test]
fn a_repair_is_previewed_kept_undone_and_its_backup_freed() {
    let home = Recorded::with(&[ROWS]);
    add_unanswered_call(&home, ROWS);
    add_message(&home, ROWS, r#"{"type":"text","text":"\ud83d"}"#);
    let refused = home.bytes(ROWS);

    let plan = home.engine.plan_fix(&[], &Progress::default()).unwrap();
    let planned = plan.items().next().unwrap().clone();
    explained(&planned.finding);
    assert_eq!(planned.finding.meaning, Meaning::TurnsFail);
    assert!(!planned.finding.needs_confirmation() && home.bytes(ROWS) == refused);

    assert!(fix_all(&home.engine).unwrap()[0].is_fixed());
    assert_eq!(home.bytes(ROWS).len() as u64, planned.log.unwrap().bytes);
    assert_eq!((home.check(), home.backup(ROWS, "displaced-1")), (vec![], Some(refused.clone())));

    let text = crate::recorded::text(&refused);
    assert_eq!(
        restore(&home.engine, ROWS, Some("session.jsonl.zstd.displaced-1")).unwrap().lost_turns,
        0
    );
    assert!(home.text(ROWS) == text);
    fix_all(&home.engine).unwrap();
    delete_backups(&home.engine, &Selection::default());
    assert_eq!(home.suffixes(ROWS), ["vacuum-record"]);
}

#[test]
fn edits_for_an_upgrade_are_offered_on_request_or_in_an_upgraded_home_and_always_ask() {
    let offered = |ids: &[&str], upgrade_fixes| {
        let mut home = Recorded::with(ids);
        home.engine.upgrade_fixes = upgrade_fixes;
        add_event(&home, ROWS, "x/y", r#""data":{},"ignorable":true"#);
        let [finding] =
            home.engine.check(&[ROWS.into()], &Progress::default()).unwrap().try_into().unwrap();
        explained(&finding);
        assert_eq!(finding.meaning, Meaning::RefusedAfterUpgrade);
        assert_eq!(finding.needs_confirmation(), finding.remedy.is_some());
        finding.remedy.is_some()
    };
    assert!(!offered(&[ROWS], UpgradeFixes::IfUpgraded));
    assert!(offered(&[ROWS], UpgradeFixes::Always));
    assert!(offered(&[ROWS, STREAMS], UpgradeFixes::IfUpgraded));
    assert!(!offered(&[ROWS, STREAMS], UpgradeFixes::Never));
}

#[test]
fn subagents_are_repaired_with_their_parent() {
    let mut home = Recorded::with(&[PARENT, CHILD, ROWS]);
    home.engine.upgrade_fixes = UpgradeFixes::Always;
    let child = home.engine.sessions().unwrap().into_iter().find(|it| it.subagent).unwrap().id;
    fs::write(
        home.log(&child),
        frames(&home.text(&child).replace(r#""version":3"#, r#""version":2"#)),
    )
    .unwrap();
    add_event(&home, ROWS, "x/y", r#""data":{}"#);

    let rescued = rescue(&home.engine, PARENT).unwrap();

    assert!(rescued.succeeded() && rescued.session == PARENT && rescued.fixes.len() == 1);
    let left: Vec<_> = home.check().into_iter().map(|finding| finding.session.unwrap()).collect();
    assert_eq!(left, [ROWS]);
}

#[test]
fn a_rescue_is_no_success_while_dsh_refuses_the_session() {
    let home = Recorded::with(&[STREAMS]);
    add_event(
        &home,
        STREAMS,
        "agent/inbox/spliced",
        r#""data":{"target":"next-turn","start":7,"inserted":[]}"#,
    );
    add_event(&home, STREAMS, "x/y", r#""data":{}"#);
    let rescued = rescue(&home.engine, STREAMS).unwrap();
    assert!(
        rescued.fixes[0].outcome.is_ok() && !rescued.fixes[0].is_fixed() && !rescued.succeeded()
    );
}

#[test]
fn a_preview_has_the_verdict_and_images_are_looked_up_afresh() {
    let mut home = Recorded::with(&[STREAMS]);
    let hash = "ab".repeat(32);
    add_message(
        &home,
        STREAMS,
        &format!(r#"{{"type":"image","attachment":{{"attachmentId":"sha256:{hash}"}}}}"#),
    );
    let verdict = |home: &Recorded| {
        let files = home.preview().files;
        let findings = home.engine.check_after_preview(&files, &Progress::default()).unwrap();
        let damage = findings.into_iter().find(|it| it.meaning.is_damage());
        assert_eq!(damage.as_ref().map(|it| it.meaning), files[0].verdict);
        assert!(damage.is_none_or(|it| it.needs_confirmation()));
        files[0].verdict
    };
    assert_eq!(verdict(&home), Some(Meaning::TurnsFail));
    let image = home.scratch.write(&format!("attachments/v1/objects/ab/{hash}"), "");
    assert_eq!(verdict(&home), None);

    fs::remove_file(image).unwrap();
    home.before(Operation::Read, ".zstd", || panic!("the verdict is cached"));
    assert_eq!(home.preview().files[0].verdict, Some(Meaning::TurnsFail));
}

#[test]
fn a_session_that_no_preview_reads_is_checked_all_the_same() {
    let home = Recorded::with(&[STREAMS]);
    add_event(&home, STREAMS, "x/y", r#""data":{}"#);
    home.configure(r#","v4Streams":false"#);
    let findings =
        home.engine.check_after_preview(&home.preview().files, &Progress::default()).unwrap();
    assert_eq!(findings[0].meaning, Meaning::WillNotOpen);
}

#[test]
fn a_missing_project_folder_is_a_note_until_it_is_back() {
    let home = Recorded::with(&[]);
    let folder = home.engine.home.root().join("project");
    let key = dsh_vacuum_engine::dsh::encoding::project_key(folder.to_str().unwrap());
    let header = serde_json::json!({"type": "session", "version": 0, "id": "s", "createdAt": 1, "cwd": folder, "delegationDepth": 0});
    home.scratch
        .write(&format!("sessions/{key}/s/session.jsonl.zstd"), frame(&format!("{header}\n")));
    let check = || home.engine.check(&["s".into()], &Progress::default()).unwrap();

    let [note] = check().try_into().unwrap();
    explained(&note);
    assert!(note.meaning == Meaning::Note && note.remedy.is_none());
    fs::create_dir(folder).unwrap();
    assert_eq!(check(), []);
}

#[test]
fn edits_wait_for_dsh_and_pass_over_a_log_that_has_changed() {
    let mut home = Recorded::with(&[ROWS]);
    add_event(&home, ROWS, "x/y", r#""data":{}"#);
    let progress = &Progress::default();
    let plan = home.engine.plan_fix(&[], progress).unwrap();
    home.add_turn(ROWS);
    let log = home.bytes(ROWS);
    let results = home.engine.fix(plan, &Overrides::default(), progress).unwrap();
    assert_eq!(results[0].outcome, Err(Reason::ChangedMeanwhile.into()));

    home.engine.processes = std::sync::Arc::new(vec![dsh()]);
    let results = fix_all(&home.engine).unwrap();
    assert!(matches!(results[0].outcome, Err(Error::Refused(Reason::DshRunning { .. }))));
    assert!(home.bytes(ROWS) == log && meanings(&home) == [Meaning::WillNotOpen]);
}

#[test]
fn renumbering_asks_if_a_plugins_store_may_hold_seqs() {
    let home = Recorded::with(&[ROWS]);
    add_unanswered_call(&home, ROWS);
    home.scratch.write("storages/marks.json", format!(r#"{{"{ROWS}":{{"lastSeq":7}}}}"#));
    let plan = home.engine.plan_fix(&[], &Progress::default()).unwrap();
    let finding = &plan.items().next().unwrap().finding;
    explained(finding);
    assert!(finding.needs_confirmation() && matches!(finding.remedy, Some(Remedy::Edit(_))));
}

#[test]
fn a_log_that_is_only_repacked_is_not_called_clean() {
    let home = Recorded::with(&[ROWS]);
    add_event(&home, ROWS, "x/y", r#""data":{"at":3},"ignorable":true"#);
    assert_eq!(home.clean_one().method, Some(Method::Repack));
    let again = home.clean_one();
    explained(&again);
    assert_eq!(
        (again.reason, again.verdict),
        (Some(Reason::OnlyRepacked), Some(Meaning::RefusedAfterUpgrade))
    );
}

#[test]
fn the_single_cache_file_is_edited_once_for_all_repairs() {
    let mut home = Recorded::with(&[ROWS, PARENT]);
    let record =
        serde_json::json!({"identity": {}, "rows": {"usage": {"ver": 1, "seq": 7, "val": 1}}});
    let cache = serde_json::json!({"tables": {"sessions": {ROWS: record, PARENT: record}}});
    let path = home.scratch.write("storages/session_projcache.json", cache.to_string());
    [ROWS, PARENT].iter().for_each(|id| add_unanswered_call(&home, id));
    let was_edited = AtomicBool::new(false);
    home.before(Operation::Create, "session_projcache.json.vacuum-tmp", move || {
        assert!(!was_edited.swap(true, Ordering::Relaxed));
        Ok(())
    });

    let results = fix_all(&home.engine).unwrap();

    assert_eq!(results.iter().filter(|it| it.is_fixed()).count(), 2);
    assert!(!fs::read_to_string(path).unwrap().contains("usage"));
}
