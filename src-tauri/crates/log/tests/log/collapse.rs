use dsh_vacuum_log::Strategy;

use crate::support::{Log, rewritten};

pub fn with_record(record: &str) -> String {
    let mut log = Log::new(4);
    log.event("assistant/attempt", &format!(r#"{{"stream":[{record}],"n":1.0E2}}"#));
    log.text
}

pub fn text_run(time: u32, delays: &str, texts: &str) -> String {
    with_record(&format!(
        r#"{{"type":"text-chunks","time0":{time},"index":0,"dt":[{delays}],"texts":[{texts}]}}"#
    ))
}

fn collapsed(text: &str) -> String {
    rewritten(text, Strategy::Clean)
}

#[test]
fn a_run_keeps_the_times_of_its_first_token_and_first_visible_text() {
    assert_eq!(
        collapsed(&text_run(100, "5,7,2", r#""","\n","Hi","!""#)),
        text_run(105, "7", r#""\n","Hi!""#)
    );
    assert_eq!(
        collapsed(&text_run(100, "-5", r#""\ud83d","\ude00""#)),
        text_run(100, "", r#""\ud83d\ude00""#)
    );
    assert_eq!(collapsed(&text_run(100, "5", r#""","""#)), text_run(100, "", r#""""#));
}

#[test]
fn whitespace_is_javascripts() {
    for (first, is_blank) in
        [("\u{feff}", true), ("\\u3000", true), ("\u{85}", false), ("\\ud800", false)]
    {
        let expected = if is_blank {
            text_run(1, "2", &format!(r#""{first}","ab""#))
        } else {
            text_run(1, "", &format!(r#""{first}ab""#))
        };
        assert_eq!(
            collapsed(&text_run(1, "2,3", &format!(r#""{first}","a","b""#))),
            expected,
            "{first:?}"
        );
    }
}

#[test]
fn a_named_call_starts_at_its_first_member_in_any_key_order() {
    let call = |name: &str, time, delays, args| {
        with_record(&format!(
            r#"{{"args":{args}, "dt":{delays},"id":"c",{name}"index":0,"time0":{time},"type":"tool-call-chunks"}}"#
        ))
    };
    let named = r#""name":"ls","#;
    assert_eq!(
        collapsed(&call(named, 1, "[2,3]", r#"[""," ","{}"]"#)),
        call(named, 1, "[]", r#"[" {}"]"#)
    );
    assert_eq!(
        collapsed(&call("", 1, "[2,3]", r#"[""," ","{}"]"#)),
        call("", 3, "[]", r#"[" {}"]"#)
    );
}

#[test]
fn invalid_runs_and_look_alikes_stay() {
    let run = r#"{"type":"text-chunks","time0":1,"index":0,"dt":[1,1],"texts":["a","b","c"]}"#;
    let mut elsewhere = Log::new(3);
    elsewhere.event("tool/result", &format!(r#"{{"stream":[{run}]}}"#));
    elsewhere.event("assistant/message", &format!(r#"{{"message":{{"stream":[{run}]}}}}"#));
    for text in [
        elsewhere.text,
        text_run(1, "1", r#""a","b","c""#),
        text_run(1, "1.5,1", r#""a","b","c""#),
        text_run(1, "9007199254740991,1", r#""a","b","c""#),
        with_record(&run.replace("\"index\"", "\"extra\":1,\"index\"")),
    ] {
        assert_eq!(collapsed(&text), text);
    }
}
