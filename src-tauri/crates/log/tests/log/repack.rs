use dsh_vacuum_log::Strategy;

use crate::support::{Log, body, rewritten};

#[test]
fn a_run_of_three_becomes_one_row() {
    let mut log = Log::new(0);
    log.delta("a");
    log.packed("text", r#""index":0"#, &["b", "\\ud83d"]);
    log.packed("tool-call", r#""index":1,"id":"c","name":"ls""#, &["", "{"]);
    log.packed("tool-call", r#""index":1,"id":"c","name":"ls""#, &["}"]);
    assert_eq!(
        body(&rewritten(&log.text, Strategy::KeepSeqs)),
        [
            r#"{"type":"text-chunks","seq0":0,"time0":1000,"data":{"turn":1,"step":1,"index":0,"dt":[1,1],"texts":["a","b","\ud83d"]}}"#,
            r#"{"type":"tool-call-chunks","seq0":3,"time0":1003,"data":{"turn":1,"step":1,"index":1,"dt":[1,1],"id":"c","name":"ls","args":["","{","}"]}}"#,
        ]
    );
}

#[test]
fn short_irregular_and_seed_crossing_runs_stay() {
    let mut log = Log::with_header(0, r#","seedLength":2"#);
    for _ in 0..4 {
        log.delta("a");
    }
    for _ in 0..3 {
        log.chunk(r#"{"type":"tool-call-delta","index":1,"id":"","argumentsDelta":"a"}"#);
    }
    assert_eq!(rewritten(&log.text, Strategy::KeepSeqs), log.text);
}
