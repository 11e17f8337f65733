use std::fs::{self, File};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use dsh_vacuum_engine::aside::{AsideEntry, AsideSelection, PutBack};
use dsh_vacuum_engine::dsh::hosts::Hosts;
use dsh_vacuum_engine::dsh::lease::Lease;
use dsh_vacuum_engine::outcome::Meaning;

use dsh_vacuum_engine::replace::guards::Overrides;
use dsh_vacuum_engine::{Engine, Error, Progress, Reason};
use serde_json::{Value, json};

use crate::actions::{fix_all, sessions, set_aside, set_aside_all};
use crate::faults::{FAILURES, Failure, failing_disk};
use crate::scratch::{Scratch, explained};

const GUARDED: &Overrides =
    &Overrides { ignore_running_dsh: false, force_slim: false, remote_home: false };

/// A parent with two levels of subagents and a user's fork.
fn family() -> Scratch {
    let scratch = Scratch::new();
    scratch.tiny_session("parent");
    scratch.tiny_log("child", 4, &[10], json!({ "parentSession": "parent", "origin": "subagent" }));
    scratch.tiny_log(
        "grandchild",
        4,
        &[10],
        json!({ "parentSession": "child", "origin": "subagent" }),
    );
    scratch.tiny_log("fork", 4, &[10], json!({ "parentSession": "parent" }));
    scratch
}

fn put_back(engine: &Engine, name: &str) -> Result<PutBack, Error> {
    engine.put_back(&[name.into()], GUARDED)?.remove(0).1
}

fn delete(engine: &Engine, entry: &AsideEntry) -> Result<AsideEntry, Error> {
    engine.delete_aside(std::slice::from_ref(entry))?.remove(0).1
}

/// `None` if there is no stale cache.
fn set_aside_cache(engine: &Engine) -> Option<Result<AsideEntry, Error>> {
    let cache = AsideSelection { cache: true, ..AsideSelection::default() };
    set_aside_all(engine, &cache).unwrap().pop().map(|(_, outcome)| outcome)
}

fn ids(engine: &Engine) -> Vec<String> {
    let mut ids: Vec<_> = engine.sessions().unwrap().into_iter().map(|it| it.id).collect();
    ids.sort();
    ids
}

#[test]
fn a_session_goes_with_its_subagents_and_returns_unchanged() {
    let scratch = family();
    fs::write(scratch.tiny_session("parent"), "not a log").unwrap();
    let (engine, before) = (scratch.engine_alone(), scratch.contents("sessions"));
    let outcomes = set_aside_all(&engine, &sessions(&["child", "parent"])).unwrap();
    assert_eq!(outcomes.len(), 1);
    assert_eq!(ids(&engine), ["fork"]);
    let [entry] = &engine.aside().unwrap()[..] else { panic!("one entry") };
    assert_eq!((entry.session.as_deref(), entry.origins.len()), (Some("parent"), 3));
    put_back(&engine, &entry.name).unwrap();
    assert_eq!(scratch.contents("sessions"), before);
    assert!(scratch.contents("dsh-session-vacuum/aside").is_empty());
}

#[test]
fn only_deleting_removes_an_entry() {
    let scratch = family();
    let engine = scratch.engine_alone();
    let first = set_aside(&engine, "fork").unwrap();
    scratch.tiny_session("fork");
    assert!(explained(&put_back(&engine, &first.name).unwrap_err()).contains("taken its place"));
    let second = set_aside(&engine, "fork").unwrap();
    assert!(
        explained(
            &delete(&engine, &AsideEntry { name: "../../sessions".into(), ..first.clone() })
                .unwrap_err()
        )
        .contains("Nothing has been")
    );
    delete(&engine, &first).unwrap();
    assert_eq!(engine.aside().unwrap(), [second]);
    assert_eq!(scratch.contents("dsh-session-vacuum/aside").len(), 2);
}

#[test]
fn a_family_with_an_open_or_scheduled_member_stays_whole() {
    let scratch = family();
    let engine = scratch.engine_alone();
    let lease = Lease::try_take(
        &engine.home,
        &scratch.path("sessions/--w--/grandchild"),
        &Hosts::default(),
        &Default::default(),
    );
    assert_eq!(set_aside(&engine, "parent"), Err(Reason::OpenInDsh.into()));
    drop(lease);
    let tasks = json!({ "1": { "sessionId": "child", "status": "active" }, "2": { "sessionId": "fork", "status": "inactive" } });
    scratch.write("storages/schedule.json", json!({ "tables": { "tasks": tasks } }).to_string());
    assert!(
        explained(&set_aside(&engine, "parent").unwrap_err())
            .contains("child has an active schedule")
    );
    set_aside(&engine, "fork").unwrap();
    scratch.write("storages/schedule.json", "{");
    assert!(explained(&set_aside(&engine, "parent").unwrap_err()).contains("schedule.json"));
    assert_eq!(ids(&engine), ["child", "grandchild", "parent"]);
}

#[test]
fn a_row_log_waits_for_dsh_to_exit() {
    let scratch = Scratch::new();
    scratch.tiny_log("old", 0, &[10], json!({}));
    let refusal = set_aside(&scratch.engine_beside_dsh(), "old");
    assert!(matches!(refusal, Err(Error::Refused(Reason::DshRunning { .. }))));
}

#[test]
fn a_session_rejoins_its_workspace_once_and_only_with_dsh_stopped() {
    let scratch = family();
    let store = |members: Value| json!({ "unit": {}, "tables": { "workspaces": { "w1": { "sessionIds": members } } } });
    let file = scratch.write("storages/workspace.json", store(json!(["fork"])).to_string());
    let stored = || serde_json::from_slice::<Value>(&fs::read(&file).unwrap()).unwrap();
    let (alone, beside_dsh) = (scratch.engine_alone(), scratch.engine_beside_dsh());
    set_aside(&alone, "fork").unwrap();
    assert!(put_back(&beside_dsh, "fork").unwrap().restart_dsh);
    assert_eq!(stored(), store(json!(["fork"])));

    set_aside(&alone, "fork").unwrap();
    fs::write(&file, store(json!(["newer"])).to_string()).unwrap();
    assert!(explained(&put_back(&beside_dsh, "fork").unwrap_err()).contains("Quit DSH"));
    assert!(!put_back(&alone, "fork").unwrap().restart_dsh);
    assert_eq!(stored(), store(json!(["newer", "fork"])));
}

#[test]
fn repairing_sets_aside_strays_copies_and_hopeless_logs() {
    let scratch = Scratch::new();
    let log = fs::read(scratch.tiny_session("sound")).unwrap();
    let sound = scratch.contents("sessions");
    scratch.write("sessions/--w--/sound - 副本/session.v4.jsonl", &log);
    scratch.write("sessions/--w--/stray.jsonl", &log);
    scratch.write("sessions/--w--/hopeless/session.v4.jsonl", "{}\n");
    let (engine, damaged) = (scratch.engine_alone(), scratch.contents("sessions"));
    assert!(
        engine
            .plan_fix(&[], &Progress::default())
            .unwrap()
            .items()
            .all(|it| it.finding.needs_confirmation() || it.finding.meaning == Meaning::Note)
    );
    assert_eq!(scratch.contents("sessions"), damaged);
    assert!(fix_all(&engine).unwrap().iter().all(|result| result.is_fixed()));
    assert_eq!(scratch.contents("sessions"), sound);
    for entry in engine.aside().unwrap() {
        put_back(&engine, &entry.name).unwrap();
    }
    assert_eq!(scratch.contents("sessions"), damaged);
}

#[test]
fn no_other_path_can_be_set_aside() {
    let scratch = family();
    scratch.tiny_log("fork", 3, &[10], json!({}));
    let mut paths = vec!["sessions", "sessions/absent", "sessions/../.credentials.yaml"];
    for file in [
        ".credentials.yaml",
        "storages/workspace.json",
        "sessions/.segments/db",
        "sessions/--w--/fork/session.lock",
    ] {
        scratch.write(file, "{}");
        paths.push(file);
    }
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(scratch.root(), scratch.path("sessions/link")).unwrap();
        paths.push("sessions/link/.credentials.yaml");
    }
    let refusal = |path: &str| {
        let selection = AsideSelection { paths: vec![path.into()], ..AsideSelection::default() };
        explained(
            &set_aside_all(&scratch.engine_alone(), &selection).unwrap().remove(0).1.unwrap_err(),
        )
    };
    paths.iter().for_each(|path| assert!(refusal(path).contains("is neither"), "{path}"));
    assert!(refusal("sessions/--w--/fork/session.v4.jsonl").contains("the log that DSH uses"));
}

#[test]
fn an_edited_record_cannot_put_anything_elsewhere() {
    let scratch = family();
    let engine = scratch.engine_alone();
    set_aside(&engine, "fork").unwrap();
    let record = scratch.path("dsh-session-vacuum/aside/fork/record.json");
    let edited = fs::read_to_string(&record).unwrap().replace("--w--", "../profiles");
    for content in [edited.as_str(), "{"] {
        fs::write(&record, content).unwrap();
        assert!(explained(&put_back(&engine, "fork").unwrap_err()).contains("record.json"));
        assert!(engine.aside().unwrap()[0].bytes > 0);
    }
}

#[test]
fn stale_cache_goes_with_dsh_stopped_and_never_returns_outdated() {
    let scratch = family();
    let engine = scratch.engine_alone();
    let [parent, fork, gone] = ["parent", "fork", "gone"]
        .map(|id| scratch.write(&format!("storages/session_projcache/sessions/{id}.json"), "{}"));
    let single = scratch.write("storages/session_projcache.json", "");
    File::options().write(true).open(&single).unwrap().set_len(50_000_000).unwrap();
    set_aside(&engine, "fork").unwrap();
    assert!(set_aside_cache(&scratch.engine_beside_dsh()).unwrap().is_err());
    set_aside_cache(&engine).unwrap().unwrap();
    assert_eq!(
        [&parent, &fork, &gone, &single].map(|file| file.exists()),
        [true, true, false, false]
    );
    assert_eq!(set_aside_cache(&engine), None);
    put_back(&engine, "cache").unwrap();
    assert!(gone.exists() && single.exists());

    set_aside_cache(&engine).unwrap().unwrap();
    scratch.tiny_log("rows", 0, &[10], json!({}));
    assert!(explained(&put_back(&engine, "cache").unwrap_err()).contains("wrong values"));
}

/// The engine on a failing disk, and whether the failure has struck.
fn failing(engine: &Engine, failure: Failure, number: usize) -> (Engine, impl Fn() -> bool) {
    let count = Arc::new(AtomicUsize::new(0));
    let disk = failing_disk(failure, number, count.clone());
    (Engine { disk, ..engine.clone() }, move || count.load(Ordering::SeqCst) > number)
}

#[test]
fn after_a_failure_or_crash_at_any_step_a_retry_finishes_and_nothing_is_lost() {
    for &failure in FAILURES {
        let crash = !matches!(failure, Failure::Once(_));
        for number in 0.. {
            let scratch = family();
            let (engine, before) = (scratch.engine_alone(), scratch.contents("sessions"));
            let (faulty, failed_going) = failing(&engine, failure, number);
            if set_aside(&faulty, "parent").is_err() {
                assert!(crash || scratch.contents("sessions") == before, "step {number}");
                if ids(&engine).contains(&"parent".into()) {
                    set_aside(&engine, "parent").unwrap();
                }
            }
            assert_eq!((ids(&engine), engine.aside().unwrap().len()), (vec!["fork".into()], 1));
            let (faulty, failed_returning) = failing(&engine, failure, number);
            if put_back(&faulty, "parent").is_err() && !engine.aside().unwrap().is_empty() {
                put_back(&engine, "parent").unwrap();
            }
            assert_eq!(scratch.contents("sessions"), before, "step {number}");
            if !failed_going() && !failed_returning() {
                assert!(number > 3);
                break;
            }
        }
    }
}

#[test]
fn in_one_order_a_refusal_stops_no_other_entry_and_no_id_returns_twice() {
    let scratch = family();
    let engine = scratch.engine_alone();
    let first = set_aside(&engine, "fork").unwrap();
    let other_project = scratch.path("sessions/--other--");
    fs::create_dir(&other_project).unwrap();
    fs::rename(scratch.tiny_session("fork").parent().unwrap(), other_project.join("fork")).unwrap();
    let twin = set_aside(&engine, "fork").unwrap();
    let parent = set_aside(&engine, "parent").unwrap();

    let names = [first.name, twin.name, "unknown".into(), parent.name];
    let outcomes = engine.put_back(&names, GUARDED).unwrap();
    let returned: Vec<bool> = outcomes.iter().map(|(_, outcome)| outcome.is_ok()).collect();
    assert_eq!(returned, [true, false, false, true]);
    assert_eq!(ids(&engine), ["child", "fork", "grandchild", "parent"]);
}
