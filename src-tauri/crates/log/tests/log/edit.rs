//! Repairs by edits: each changes what it must, and nothing else.

use dsh_vacuum_log::edit::{EditPlan, Fix, Scope, apply, plan};
use dsh_vacuum_log::{Encoding, Error, Mismatch};
use serde_json::{Value, json};

use crate::session::{FORMATS, Session, TEXT, citing, issues};
use crate::support::{APPEND, outline};
use crate::verdict::image;

fn planned(text: &str, for_upgrade: bool) -> EditPlan {
    let scope = Scope { for_upgrade, is_missing: &|id| id == "gone" };
    plan(text.as_bytes(), Encoding::Plain, scope).unwrap()
}

fn applied(text: &str, plan: &EditPlan) -> Result<String, Error> {
    let mut out = Vec::new();
    apply(text.as_bytes(), Encoding::Plain, plan, &mut out)?;
    Ok(String::from_utf8(out).unwrap())
}

fn repaired(text: &str) -> String {
    let result = applied(text, &planned(text, true)).unwrap();
    assert_eq!(issues(&result), [], "{result}");
    result
}

fn of_type(text: &str, kind: &str) -> Vec<Value> {
    let rows = text.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    rows.filter(|row| row["type"] == kind).collect()
}

#[test]
fn a_plugins_event_is_marked_for_its_own_host_and_parked_whole_for_a_newer_one() {
    let mut session = Session::new(0);
    session.chat().event("x/y", r#"{"note":"a \"水\" \ud83d"}"#).chat();
    let text = &session.log.text;
    let marked = applied(text, &planned(text, false)).unwrap();
    assert_eq!(marked, text.replace(r#"\ud83d"}}"#, r#"\ud83d"},"ignorable":true}"#));

    let line = text.lines().find(|line| line.contains("x/y")).unwrap();
    let parked = of_type(&repaired(text), "approval/decided");
    assert_eq!(parked[0]["data"]["id"], format!("dsh-vacuum:{line}"));
}

#[test]
fn unexpected_keys_go_wherever_they_stand() {
    for data in [
        r#"{"a":1,"b":{},"active":true}"#,
        r#"{"a":1,"active":true,"b":2,"":3}"#,
        r#"{ "a" : 1 , "active":true , "b":"\"" }"#,
    ] {
        let mut session = Session::new(0);
        let result = repaired(&session.event("plan/mode", data).log.text);
        assert_eq!(of_type(&result, "plan/mode")[0]["data"], json!({"active": true}));
    }
}

#[test]
fn a_source_keeps_all_that_the_upgrade_allows() {
    let rewritten = |source: Value| {
        let mut session = Session::new(0);
        session.open().user(TEXT, &source.to_string(), APPEND);
        of_type(&repaired(&session.log.text), "user/message")[0]["data"]["source"].clone()
    };
    assert_eq!(
        rewritten(
            json!({"kind": "team", "form": "notice", "summary": "s", "sections": [], "x": 1})
        ),
        json!({"kind": "plugin", "plugin": "team", "form": "notice", "summary": "s"})
    );
    assert_eq!(
        rewritten(json!({"kind": "plugin", "plugin": "p", "form": "odd"})),
        json!({"kind": "plugin", "plugin": "p"})
    );
    assert_eq!(rewritten(json!({"kind": "user", "x": 1})), json!({"kind": "user"}));
}

#[test]
fn a_renamed_call_keeps_its_own_result_and_that_results_replacement() {
    for version in FORMATS {
        let mut session = Session::new(version);
        let calls = session.open().calls(&["c", "c"]);
        let second = session.result("c", &citing(calls[1]));
        session.result("c", &citing(calls[0]));
        session.result("c", &session.replacing(&[second]));
        let result = repaired(&session.close().log.text);
        let renamed = of_type(&result, "tool/call")[1]["data"]["callId"].clone();
        let results = of_type(&result, "tool/result");
        let ids: Vec<_> =
            results.iter().map(|it| &it["data"]["message"]["source"]["callId"]).collect();
        assert_eq!(ids, [&renamed, &json!("c"), &renamed]);
        assert_eq!(result.matches(renamed.as_str().unwrap()).count(), 7, "the delta has it too");
    }
}

#[test]
fn added_results_move_every_later_reference_and_the_seed() {
    let mut session = Session::with_header(0, r#","seedLength":9"#);
    session.open().calls(&["a", ""]);
    let prompt = session.close().event("session/end-seed", "{}").open().ask(TEXT);
    session.event(
        "session/title",
        &format!(r#"{{"title":"T","messageSeqs":[{prompt}],"source":{{"kind":"fallback"}}}}"#),
    );
    let result = repaired(&session.log.text);
    assert_eq!(of_type(&result, "session")[0]["seedLength"], 11);
    assert_eq!(of_type(&result, "session/title")[0]["data"]["messageSeqs"], json!([prompt + 2]));
    let cited: Vec<_> =
        of_type(&result, "tool/result").iter().map(|it| it["sourceEventSeqs"][0].clone()).collect();
    assert_eq!(cited, [5, 6]);
}

#[test]
fn the_seqs_of_v4_are_moved_too() {
    let mut session = Session::new(4);
    session.open().calls(&["a"]);
    let prompt = session.close().open().ask(TEXT);
    let header = session.log.event(
        "request/header",
        r#"{"header":{"config":{"provider":"p","model":"m"}},"reason":"initial"}"#,
    );
    let message = r#"{"id":"d","role":"developer","source":{"kind":"tools"},"content":[]}"#;
    session.log.event_with(
        "developer/message",
        &format!(r#"{{"turn":2,"step":1,"message":{message},"headerSeq":{header}}}"#),
        APPEND,
    );
    session.event("image/offload", &format!(r#"{{"targets":[{{"seq":{prompt}}}]}}"#));
    let call = session.calls(&["b"])[0];
    let forked = session.result("b", &citing(call));
    let text = session
        .log
        .text
        .replace(r#""id":"r""#, &format!(r#""id":"forked-tool-result-b-{forked}""#));

    let result = repaired(&text);

    assert_eq!(of_type(&result, "developer/message")[0]["data"]["headerSeq"], header + 1);
    assert_eq!(of_type(&result, "image/offload")[0]["data"]["targets"][0]["seq"], prompt + 1);
    assert!(result.contains(&format!("forked-tool-result-b-{}", forked + 1)));
}

#[test]
fn a_summary_that_replaced_a_call_takes_its_added_result_along() {
    for version in FORMATS {
        let mut session = Session::new(version);
        let prompt = session.open().ask(TEXT);
        let announcement = session.calls(&["a"])[0] - 1;
        let envelope = session.replacing(&[prompt, announcement]);
        session.close().user(TEXT, r#"{"kind":"user"}"#, &envelope);
        let result = repaired(&session.log.text);
        let added = &of_type(&result, "tool/result")[0]["seq"];
        assert_eq!(
            of_type(&result, "user/message")[1]["sourceEventSeqs"],
            json!([prompt, announcement, added])
        );
    }
}

#[test]
fn half_a_character_is_replaced_in_fragments_too_and_a_split_pair_is_kept() {
    let deltas = [r"\ud83d", r"\ude00 \ud83d"]
        .map(|it| format!(r#"{{"type":"text-delta","index":0,"text":"{it}"}}"#));
    for version in FORMATS {
        let mut session = Session::new(version);
        session.open().answer(&[&deltas[0], &deltas[1]], r#"{"type":"text","text":"😀 \ud83d"}"#);
        let text = &session.log.text;
        assert_eq!(repaired(text), text.replace(r" \ud83d", " \u{fffd}"));
    }
}

#[test]
fn only_a_missing_image_is_replaced() {
    let mut session = Session::new(4);
    session.open().ask(&[image("here"), image("gone")].join(","));
    let plan = planned(&session.log.text, false);
    assert_eq!(
        plan.repairs.iter().map(|it| (it.fix, it.count)).collect::<Vec<_>>(),
        [(Some(Fix::ReplaceImage), 1)]
    );
    let result = applied(&session.log.text, &plan).unwrap();
    assert!(result.contains(&image("here")) && !result.contains("gone"));
}

#[test]
fn a_plan_says_when_a_plugin_may_hold_the_seqs_that_it_moves() {
    let may_outdate = |data| {
        let mut session = Session::new(4);
        session.open().calls(&["a"]);
        session.close().log.event_with("x/y", data, r#","ignorable":true"#);
        planned(&session.log.text, false).may_outdate_seqs
    };
    assert!(may_outdate(r#"{"at":3}"#) && !may_outdate(r#"{"note":"n"}"#));
}

#[test]
fn a_plan_is_refused_for_any_other_log() {
    let mut session = Session::new(3);
    let text = &session.chat().event("x/y", "{}").log.text;
    let other = text.replace("Hi", "Ho");
    assert!(matches!(
        applied(&other, &planned(text, true)),
        Err(Error::Mismatch(Mismatch::OtherSource))
    ));
}

#[test]
fn thousands_of_issues_are_repaired_in_one_pass() {
    let mut session = Session::new(0);
    for _ in 0..1000 {
        session.open().calls(&["a"]);
        session.close().event("x/y", "{}");
    }
    assert_eq!(of_type(&repaired(&session.log.text), "tool/result").len(), 1000);
}

/// Each value of each row is replaced in turn by one of every other sort.
#[test]
fn no_wrong_value_makes_a_repair_panic_or_touch_other_rows() {
    for version in FORMATS {
        let mut session = Session::new(version);
        let prompt = session.open().ask(&image("gone"));
        let calls = session.calls(&["", "a", "a"]);
        let result = session.result("a", &citing(calls[2]));
        session.result("a", &session.replacing(&[result]));
        let envelope = session.replacing(&[prompt, calls[0] - 1]);
        session.close().event("x/y", "{}").user(TEXT, r#"{"kind":"other"}"#, &envelope);
        let rows: Vec<Value> = session.log.text.lines().map(|it| it.parse().unwrap()).collect();
        let whole = Value::Array(rows);

        let mut repairs = 0;
        for pointer in pointers(&whole, String::new()) {
            for wrong in [json!(null), json!(""), json!(3), json!([[0, 1]]), json!({"a": 1})] {
                let mut changed = whole.clone();
                *changed.pointer_mut(&pointer).unwrap() = wrong;
                let text: String =
                    changed.as_array().unwrap().iter().map(|it| format!("{it}\n")).collect();
                if outline(&text).is_sound() {
                    let edited = applied(&text, &planned(&text, true));
                    assert!(!matches!(edited, Err(Error::Mismatch(Mismatch::Events))), "{text}");
                    repairs += usize::from(edited.is_ok());
                }
            }
        }
        assert!(repairs > 500, "{repairs}");
    }
}

fn pointers(value: &Value, own: String) -> Vec<String> {
    let children: Vec<(String, &Value)> = match value {
        Value::Array(items) => {
            items.iter().enumerate().map(|(at, it)| (at.to_string(), it)).collect()
        }
        Value::Object(members) => members.iter().map(|(key, it)| (key.clone(), it)).collect(),
        _ => Vec::new(),
    };
    let below = |(key, child): (String, &Value)| {
        let pointer = format!("{own}/{key}");
        [vec![pointer.clone()], pointers(child, pointer)].concat()
    };
    children.into_iter().flat_map(below).collect()
}
