//! A `workspace.json` that keeps DSH from starting.

use std::fs;
use std::sync::Arc;

use dsh_vacuum_engine::outcome::{Meaning, Remedy};
use dsh_vacuum_engine::replace::guards::Overrides;
use dsh_vacuum_engine::{Error, Progress, Reason};
use serde_json::{Value, json};

use crate::actions::fix_all;
use crate::doctor::only_finding;
use crate::recorded::{ROWS, Recorded, dsh};

const STORE: &str = "storages/workspace.json";
const PROJECT: &str = "/tmp/projects/notes-app";

fn workspace(path: &str, sessions: &[&str]) -> Value {
    json!({"path": path, "title": "项目", "sessionIds": sessions, "createdAt": "", "updatedAt": ""})
}

fn store(order: &[&str], workspaces: Value) -> Value {
    json!({
        "unit": {"name": "workspace", "version": 2},
        "global": {"initialized": true, "workspaceIds": order, "archivedSessionIds": ["x"]},
        "tables": {"workspaces": workspaces},
    })
}

fn sound() -> Value {
    store(&["a", "b"], json!({"a": workspace("/", &["x"]), "b": workspace(PROJECT, &[ROWS])}))
}

/// The store after the repair, if there is one. The old file must have been kept.
fn repaired(old: impl AsRef<[u8]>, remedy: Remedy) -> Option<Value> {
    let home = Recorded::with(&[ROWS]);
    let path = home.scratch.write(STORE, &old);
    let asks = remedy == Remedy::SetStoreAside;
    assert_eq!(
        only_finding(&home, Meaning::DshWillNotStart, Some(remedy)).needs_confirmation(),
        asks
    );
    let kept = fix_all(&home.engine).unwrap().remove(0).outcome.unwrap().kept_store.unwrap();
    assert_eq!(fs::read(home.engine.home.root().join(kept)).unwrap(), old.as_ref());
    assert_eq!(home.check(), []);
    Some(serde_json::from_slice(&fs::read(path).ok()?).unwrap())
}

#[test]
fn a_store_that_dsh_accepts_or_that_we_cannot_judge_is_left_alone() {
    let mut pending = sound();
    pending["global"]["pendingMutation"] = json!({"operation": "create", "workspaceId": "c"});
    pending["tables"]["workspaces"]["c"] = workspace("/", &[ROWS]);
    let fresh = json!({"unit": {"name": "workspace", "version": 2}, "global": null, "tables": {}});
    let newer = json!({"unit": {"name": "workspace", "version": 3}});
    let half_a_character = sound().to_string().replace("项目", r"\ud83d");
    for text in [sound(), pending, fresh, newer]
        .map(|it| it.to_string())
        .into_iter()
        .chain([half_a_character])
    {
        let home = Recorded::with(&[ROWS]);
        home.scratch.write(STORE, &text);
        assert_eq!(home.check(), [], "{text}");
    }
}

#[test]
fn an_unreadable_store_is_set_aside() {
    for bytes in [&[0; 400][..], b"", b"[]", &sound().to_string().as_bytes()[..50]] {
        assert_eq!(repaired(bytes, Remedy::SetStoreAside), None);
    }
}

#[test]
fn a_store_that_contradicts_itself_loses_only_the_contradiction() {
    let own = workspace(PROJECT, &[ROWS]);
    let other = workspace("/", &["x"]);
    for broken in [
        store(&["a", "b"], json!({"a": workspace("/", &["x", ROWS, "x"]), "b": own})),
        store(&["a", "a", "gone", "b"], json!({"a": other, "b": own})),
        store(&["a"], json!({"a": other, "b": own})),
        store(&["a", "b", "c"], json!({"a": other, "b": workspace(PROJECT, &[]), "c": own})),
    ] {
        assert_eq!(repaired(broken.to_string(), Remedy::RewriteStore), Some(sound()), "{broken}");
    }
    assert_eq!(repaired(format!("\u{feff}{}", sound()), Remedy::RewriteStore), Some(sound()));
}

#[test]
fn a_store_is_left_alone_while_dsh_runs_and_once_it_has_changed() {
    let mut home = Recorded::with(&[ROWS]);
    let path = home.scratch.write(STORE, [0; 400]);
    let progress = &Progress::default();
    let plan = home.engine.plan_fix(&[], progress).unwrap();
    fs::write(&path, [0; 300]).unwrap();
    let results = home.engine.fix(plan, &Overrides::default(), progress).unwrap();
    assert_eq!(results[0].outcome, Err(Reason::ChangedMeanwhile.into()));

    home.engine.processes = Arc::new(vec![dsh()]);
    let results = fix_all(&home.engine).unwrap();
    assert!(matches!(results[0].outcome, Err(Error::Refused(Reason::DshRunning { .. }))));
    assert!(path.exists());
}
