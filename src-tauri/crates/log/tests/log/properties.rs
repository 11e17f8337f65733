//! What holds for any log. The expectations are read with serde_json, not with the crate.

use std::collections::BTreeMap;

use dsh_vacuum_log::{Encoding, Strategy};
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::generated::{row_log, steps, stream_log};
use crate::support::{Log, frame, frame_per_line, rewritten, run, seeded};

/// The events, packed rows expanded. Escaped surrogates become plain text that serde_json can hold.
fn events(text: &str) -> Vec<Value> {
    let rows = text
        .lines()
        .skip(1)
        .map(|line| serde_json::from_str(&line.replace("\\ud", "%ud")).unwrap());
    rows.flat_map(expand).collect()
}

fn expand(row: Value) -> Vec<Value> {
    let Some(kind) = row["type"].as_str().unwrap().strip_suffix("-chunks") else {
        return vec![row];
    };
    let (data, mut time) = (&row["data"], row["time0"].as_i64().unwrap());
    let (list, key) =
        if kind == "tool-call" { ("args", "argumentsDelta") } else { ("texts", "text") };
    let member = |(place, text): (usize, &Value)| {
        let mut chunk =
            json!({ "type": format!("{kind}-delta"), "index": data["index"], key: text });
        for name in ["id", "name"].into_iter().filter(|name| data.get(name).is_some()) {
            chunk[name] = data[name].clone();
        }
        let (seq, data_of_event) = (
            row["seq0"].as_u64().unwrap() + place as u64,
            json!({ "turn": 1, "step": 1, "chunk": chunk }),
        );
        let event =
            json!({ "type": "assistant/chunk", "seq": seq, "time": time, "data": data_of_event });
        time += data["dt"][place].as_i64().unwrap_or(0);
        event
    };
    data[list].as_array().unwrap().iter().enumerate().map(member).collect()
}

/// Each event but fragments, with the time of what it cites and the text streamed before it.
fn story(text: &str) -> Vec<Value> {
    let events = events(text);
    let mut streamed: BTreeMap<String, String> = BTreeMap::new();
    let mut story = Vec::new();
    for event in &events {
        let chunk = &event["data"]["chunk"];
        if let Some(text) = chunk["text"].as_str().or(chunk["argumentsDelta"].as_str()) {
            *streamed.entry(chunk["index"].to_string()).or_default() += text;
        } else if chunk.is_null() {
            let cited =
                event["data"]["messageSeqs"][0].as_u64().map(|seq| &events[seq as usize]["time"]);
            story.push(json!([event["type"], event["time"], cited, streamed]));
        }
    }
    story.push(json!([streamed, events.last().map(|last| &last["time"])]));
    story
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn slim_tells_the_same_story_and_twice_equals_once(steps in steps()) {
        let source = row_log(&steps);
        let slimmed = rewritten(&source, Strategy::Clean);
        prop_assert_eq!(story(&slimmed), story(&source));
        prop_assert_eq!(rewritten(&slimmed, Strategy::Clean), slimmed);
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn repack_keeps_every_event_and_twice_equals_once(steps in steps()) {
        let source = row_log(&steps);
        let repacked = rewritten(&source, Strategy::KeepSeqs);
        prop_assert_eq!(events(&repacked), events(&source));
        prop_assert_eq!(rewritten(&repacked, Strategy::KeepSeqs), repacked);
    }

    #[test]
    fn collapse_keeps_each_runs_text_and_twice_equals_once(source in stream_log()) {
        let texts = |text: &str| -> Vec<String> {
            let runs = events(text).into_iter().flat_map(|event| event["data"]["stream"].as_array().unwrap().clone());
            runs.map(|run| run.get("texts").unwrap_or(&run["args"]).as_array().unwrap().iter().filter_map(Value::as_str).collect()).collect()
        };
        let collapsed = rewritten(&source, Strategy::Clean);
        prop_assert_eq!(texts(&collapsed), texts(&source));
        prop_assert_eq!(rewritten(&collapsed, Strategy::Clean), collapsed);
    }

    #[test]
    fn where_frames_are_cut_makes_no_difference(steps in steps(), length in 1..400usize) {
        let source = row_log(&steps);
        let (header, body) = source.as_bytes().split_at(source.find('\n').unwrap() + 1);
        let cut: Vec<u8> = std::iter::once(header).chain(body.chunks(length)).flat_map(frame).collect();
        let (_, out) = run(&cut, Encoding::Zstd, Strategy::Clean).unwrap();
        prop_assert_eq!(zstd::decode_all(&out[..]).unwrap(), rewritten(&source, Strategy::Clean).into_bytes());
    }
}

#[test]
fn a_log_large_enough_for_threads_and_several_frames_gives_the_same_lines() {
    let mut log = Log::with_header(0, r#","seedLength":11000"#);
    while log.text.len() < 6_000_000 {
        log.turn();
    }
    let (summary, out) = run(&frame_per_line(&log.text), Encoding::Zstd, Strategy::Clean).unwrap();
    let text = String::from_utf8(zstd::decode_all(&out[..]).unwrap()).unwrap();
    assert_eq!(summary.result.unwrap().events, log.seq / 11 * 7);
    assert!(text.len() > 4 << 20 && text.contains(r#""seedLength":7000,"#));
    assert_eq!(text, rewritten(&log.text, Strategy::Clean));
}
