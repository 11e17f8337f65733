use std::fs;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use dsh_vacuum_engine::RepackReason;
use dsh_vacuum_engine::clean::RunRequest;
use dsh_vacuum_engine::log::Method;
use dsh_vacuum_engine::outcome::Status;
use dsh_vacuum_engine::replace::guards::Overrides;
use dsh_vacuum_engine::support::disk::Operation;
use serde_json::Value;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::recorded::{ROWS, Recorded, STREAMS, append, frame};
use crate::scratch::explained;

const SINGLE_FILE: &str = "storages/session_projcache.json";
const RECORD: &str = "storages/session_projcache/sessions/rows-tools.json";

#[test]
fn slim_keeps_only_the_rows_of_the_session_list_and_marks_them_stale() {
    let home = Recorded::with(&[ROWS, STREAMS]);
    let read = |name: &str| {
        serde_json::from_slice::<Value>(&fs::read(home.scratch.path(name)).unwrap()).unwrap()
    };
    let of_streams = RECORD.replace(ROWS, STREAMS);
    let (mut expected, untouched) = (read(RECORD), read(&of_streams));
    let rows = expected["record"]["rows"].as_object_mut().unwrap();
    assert!(rows.len() > 5);
    rows.retain(|name, _| name == "title" || name == "sessionListMetadata");
    rows.values_mut().for_each(|row| row["seq"] = (-1).into());
    home.clean();
    assert_eq!((read(RECORD), read(&of_streams)), (expected, untouched));
}

#[test]
fn the_single_file_is_edited_once_for_all_slimmed_sessions() {
    let mut home = Recorded::with(&[ROWS, "rows-crash"]);
    let file = |slimmed: &str| {
        let (record, other) =
            (format!(r#"{{"identity":1.0,"rows":{{{slimmed}}}}}"#), r#"{"rows":{"x":{"seq":5}}}"#);
        format!(
            r#"{{"unit":{{"rows-tools":1}},"tables":{{"sessions":{{"rows-tools":{record},"other":{other},"rows-crash":{record}}}}}}}"#
        )
    };
    let path =
        home.scratch.write(SINGLE_FILE, file(r#""x":{"seq":5},"title":{"seq":5,"val":"\ud83d"}"#));
    let edits = Arc::new(AtomicUsize::new(0));
    let counter = edits.clone();
    home.before(Operation::Rename, "session_projcache.json", move || {
        counter.fetch_add(1, Ordering::Relaxed);
        Ok(())
    });
    assert!(
        home.clean()
            .files
            .iter()
            .all(|it| (it.status, it.method) == (Status::Vacuumed, Some(Method::Slim)))
    );
    assert_eq!(
        fs::read_to_string(path).unwrap().trim(),
        file(r#""title":{"seq":-1,"val":"\ud83d"}"#)
    );
    assert_eq!(edits.load(Ordering::Relaxed), 1);
}

#[test]
fn a_cache_that_cannot_be_edited_means_repack_as_the_preview_says() {
    for (name, content) in [(SINGLE_FILE, "{\"tables\":"), (RECORD, "{\"tables\":{}}")] {
        let home = Recorded::with(&[ROWS]);
        let path = home.scratch.write(name, content);
        let (preview, file) = (home.preview().files.remove(0), home.clean_one());
        assert_eq!(
            (file.status, file.method, file.bytes_after),
            (Status::Vacuumed, Some(Method::Repack), preview.bytes_after)
        );
        assert!(explained(&file.repack_reason.unwrap()).contains(&path.display().to_string()));
        assert_eq!(fs::read_to_string(path).unwrap(), content);
    }
}

#[test]
fn a_plugins_store_means_repack_only_if_it_has_the_id_and_a_seq_key() {
    let home = Recorded::with(&[ROWS]);
    let reason = |content: &str| {
        home.scratch.write("storages/pins/all.json", content);
        home.preview().files.remove(0).repack_reason
    };
    assert_eq!(reason(r#"{"rows-tools":{"note":"a \"seq\": 5", "b": 1}}"#), None);
    assert_eq!(reason(r#"{"other":{"lastSeq" : 5}}"#), None);
    assert!(matches!(
        reason(r#"{"rows-tools":{"lastSeq" : 5}}"#),
        Some(RepackReason::PluginStore { .. })
    ));
}

#[test]
fn a_plugins_event_means_repack_until_a_person_forces_slim() {
    let home = Recorded::with(&[ROWS]);
    let seq = home.preview().files[0].events_before.unwrap();
    append(
        &home.log(ROWS),
        &frame(&format!(
            "{{\"type\":\"x/y\",\"seq\":{seq},\"time\":1,\"data\":{{\"at\":1}},\"ignorable\":true}}\n"
        )),
    );
    let overrides = Overrides { force_slim: true, ..Overrides::default() };
    let repacked = home.run(RunRequest { overrides, ..RunRequest::default() }).files.remove(0);
    assert_eq!(
        (repacked.method, repacked.events_after),
        (Some(Method::Repack), Some(seq + 1)),
        "forcing needs a session"
    );
    assert!(
        repacked.offers_forced_slim()
            && explained(&repacked.repack_reason.unwrap()).contains("x/y")
    );
    assert_eq!(home.clean_one().status, Status::BelowThreshold);
    let forced = home
        .run(RunRequest { overrides, sessions: vec![ROWS.into()], ..RunRequest::default() })
        .files
        .remove(0);
    assert_eq!((forced.status, forced.method), (Status::Vacuumed, Some(Method::Slim)));
}

/// A small draft stays in memory, so only a large log has Slim's draft on disk when Repack starts.
#[test]
fn a_large_log_is_repacked_after_slim_has_written_its_draft() {
    for has_plugin_seq in [true, false] {
        let home = Recorded::with(&[ROWS]);
        let first_seq = home.preview().files[0].events_before.unwrap();
        let noise = |part: u64| -> String {
            let hashes = (0..64_000).map(|it| xxh3_64_with_seed(&u32::to_le_bytes(it), part));
            hashes.map(|hash| format!("{hash:016x}")).collect()
        };
        // Each text comes twice, so that Repack gains by putting them in one frame.
        let mut data: Vec<_> =
            (0..5).map(|part| format!(r#"{{"a":"x{}"}}"#, noise(part / 2))).collect();
        if has_plugin_seq {
            data.push(r#"{"at":1}"#.into());
        } else {
            home.scratch.write(RECORD, "{\"tables\":{}}");
        }
        for (seq, data) in (first_seq..).zip(data) {
            let event =
                format!(r#"{{"type":"x/y","seq":{seq},"time":1,"data":{data},"ignorable":true}}"#);
            append(&home.log(ROWS), &frame(&(event + "\n")));
        }
        let file = home.clean_one();
        assert_eq!((file.status, file.method), (Status::Vacuumed, Some(Method::Repack)));
        assert_eq!(matches!(file.repack_reason, Some(RepackReason::InLog(_))), has_plugin_seq);
    }
}
