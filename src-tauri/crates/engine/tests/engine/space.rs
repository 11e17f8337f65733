use std::fs;
use std::path::PathBuf;
use std::time::{SystemTime, UNIX_EPOCH};

use dsh_vacuum_engine::Progress;
use dsh_vacuum_engine::outcome::{FileReport, Trigger};

use dsh_vacuum_engine::space::spill::{SpillScope, SweepRequest};
use dsh_vacuum_engine::space::{Part, StaleCache};
use serde_json::{Value, json};

use crate::scratch::Scratch;
use crate::spill_sweep::file_from;

fn length(path: PathBuf) -> u64 {
    path.metadata().unwrap().len()
}

fn scope(scratch: &Scratch) -> SpillScope {
    SpillScope { temp: scratch.folder("temp"), homes: Ok(Vec::new()) }
}

#[test]
fn every_byte_is_in_one_part() {
    let scratch = Scratch::new();
    let engine = scratch.engine_alone();
    let log = length(scratch.tiny_session("session-1"));
    let superseded = length(scratch.tiny_log("session-1", 3, &[10], json!({})));
    let archived = length(scratch.tiny_log("archived", 4, &[10], json!({ "cwd": "/other" })));
    let empty = length(scratch.tiny_log("empty", 4, &[], json!({})));
    scratch.tiny_session("unwanted");
    let aside = crate::actions::set_aside(&engine, "unwanted").unwrap().bytes;
    scratch.write("sessions/--w--/session-1/session.v4.jsonl.orig", [0; 700]);
    scratch.write("storages/workspace.json", r#"{"global":{"archivedSessionIds":["archived"]}}"#);
    scratch.write("storages/session_projcache/sessions/session-1.json", [b' '; 20]);
    scratch.write("storages/session_projcache/sessions/gone.json", [b' '; 30]);
    file_from(&scratch, "temp/dsh-spill-aB3dE9/session-84097828fc31/old", UNIX_EPOCH);
    file_from(&scratch, "temp/dsh-spill-aB3dE9/session-84097828fc31/new", SystemTime::now());
    file_from(
        &scratch,
        "temp/dsh-subprocess-aB3dE9/dsh-subprocess-7-1-0123456789ab-stdout.log",
        UNIX_EPOCH,
    );
    let image = scratch.write("attachments/v1/image", vec![0; 70_000]);
    let total: usize = scratch.contents(".").values().map(Vec::len).sum();
    fs::hard_link(image, scratch.path("attachments/v1/twin")).unwrap();
    let mut preview = FileReport::default();
    preview.rel = "sessions/--w--/session-1/session.v4.jsonl".into();
    (preview.bytes_before, preview.bytes_after) = (log, log - 40);

    let space = engine.space(&scope(&scratch), &[preview], &Progress::default()).unwrap();

    let parts: Vec<_> =
        space.parts.iter().map(|it| (it.part, it.bytes, it.freeable_bytes)).collect();
    let expected = [
        (Part::Content, log - 40, 0),
        (Part::Fragments, 40, 40),
        (Part::Backups, 700, 700),
        (Part::Aside, aside, aside),
        (Part::Superseded, superseded, superseded),
        (Part::Archived, archived, archived),
        (Part::Empty, empty, empty),
        (Part::Attachments, 70_000, 0),
        (Part::Cache, 50, 30),
        (Part::Spill, 10, 5),
        (Part::Subprocess, 5, 5),
    ];
    assert_eq!(parts[..expected.len()], expected);
    assert_eq!(space.total_bytes, total as u64);
    assert_eq!(space.stale_cache, StaleCache { orphans: 1, orphan_bytes: 30, oversized_bytes: 0 });
    let (project, session) = (&space.projects[0], &space.projects[0].sessions[0]);
    assert_eq!((space.projects.len(), project.project.as_deref()), (2, Some("/w")));
    assert_eq!(
        (session.bytes, project.bytes),
        (log + 700 + superseded + 20 + 10, session.bytes + empty)
    );
}

#[test]
fn no_cache_entry_is_an_orphan_while_sessions_may_be_elsewhere() {
    let scratch = Scratch::new();
    scratch.write("storages/session_projcache/sessions/elsewhere.json", "{}");
    scratch.write("cordis.patch.yml", "- {id: sessions, config: {root: ./logs}}");
    let space = scratch.engine_alone().space(&scope(&scratch), &[], &Progress::default()).unwrap();
    assert_eq!(space.stale_cache, StaleCache::default());
}

#[test]
fn a_homes_sweep_takes_its_roots_and_period_names_sessions_and_is_journaled() {
    let scratch = Scratch::new();
    scratch.tiny_session("session-1");
    for root in ["temp/dsh-spill-aB3dE9", "patched", "ours"] {
        file_from(&scratch, &format!("{root}/session-84097828fc31/a"), UNIX_EPOCH);
    }
    let patch =
        "- {id: spill-local, config: {root: !!js dshHomePath('patched'), cleanupPeriodDays: 0}}";
    scratch.write("cordis.patch.yml", patch);
    let (scope, trigger) = (scope(&scratch), Trigger::Tray);
    let request =
        SweepRequest { scope, trigger, dry_run: false, journal: true, root: None, days: None };
    let sweep = || scratch.engine_alone().sweep_spill(&request, &Progress::default()).unwrap();
    assert_eq!((sweep().files, sweep().swept_files), (2, 0));

    let settings = json!({ "cleanupPeriodDays": 7, "spillRoots": [scratch.path("ours")] });
    scratch.write("dsh-session-vacuum/config.json", settings.to_string());
    assert_eq!(sweep().groups[0].session.as_deref(), Some("session-1"));
    let journal = fs::read_to_string(scratch.path("logs/session-vacuum.jsonl")).unwrap();
    let line: Value = serde_json::from_str(journal.lines().last().unwrap()).unwrap();
    let fields = ["mark", "trigger", "periodDays", "sweptFiles"].map(|key| line[key].clone());
    assert_eq!(json!(fields), json!(["spill-sweep", "tray", 7, 3]));
}

#[test]
fn large_files_that_we_do_not_manage_are_named() {
    let scratch = Scratch::new();
    for (name, bytes) in
        [("logs/harness.log", 20), ("attachments/video", 30), ("logs/small.log", 1)]
    {
        let file = fs::File::options().write(true).open(scratch.write(name, "")).unwrap();
        file.set_len(bytes * 1_000_000).unwrap();
    }
    let space = scratch.engine_alone().measure(&scope(&scratch), &Progress::default()).unwrap();
    assert_eq!(
        json!(space.large_files),
        json!([{ "path": "logs/harness.log", "bytes": 20_000_000 }])
    );
}
