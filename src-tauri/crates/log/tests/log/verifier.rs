//! The verifier is handed wrong output of each kind, and must name it.

use dsh_vacuum_log::{Encoding, Error, Fault, Method, Mismatch, Rule, Strategy, verify};

use crate::collapse::text_run;
use crate::support::{Log, frame, frame_per_line, rewritten};

fn verdict(source: &str, result: &str, method: Method) -> Option<Mismatch> {
    match verify(source.as_bytes(), result.as_bytes(), Encoding::Plain, method) {
        Err(Error::Mismatch(mismatch)) => Some(mismatch),
        other => other.map(|()| None).unwrap(),
    }
}

fn assert_catches(
    source: &str,
    strategy: Strategy,
    method: Method,
    mistakes: &[(&str, &str, Mismatch)],
) {
    let right = rewritten(source, strategy);
    assert_eq!(verdict(source, &right, method), None);
    for (from, to, expected) in mistakes {
        assert!(right.contains(from), "{from}\n{right}");
        assert_eq!(
            verdict(source, &right.replacen(from, to, 1), method).as_ref(),
            Some(expected),
            "{from} -> {to}"
        );
    }
    let without_last_line = &right[..=right.trim_end().rfind('\n').unwrap()];
    assert_eq!(verdict(source, without_last_line, method), Some(Mismatch::Events));
}

fn forked() -> String {
    let mut log = Log::with_header(0, r#","seedLength":11"#);
    log.turn().turn().event("session/title", r#"{"title":"T","messageSeqs":[12]}"#);
    log.text
}

#[test]
fn a_plugins_seqs_must_name_the_same_messages() {
    let mut log = Log::new(0);
    let review = r#"{"messageSeqs":[12],"route":{},"prompt":"p","toolFilter":{},"maxTokens":1}"#;
    log.turn().turn().event("session/distill-review-request", review);
    let mistakes = ["[12]", "[1]"].map(|wrong| ("[8]", wrong, Mismatch::References));
    assert_catches(&log.text, Strategy::Clean, Method::Slim, &mistakes);
}

#[test]
fn wrong_slims_are_caught() {
    let broken = |row, rule| Mismatch::Unsound(Fault::BrokenReference { row, rule });
    assert_catches(
        &forked(),
        Strategy::Clean,
        Method::Slim,
        &[
            (r#""id":"s""#, r#""id":"t""#, Mismatch::Header),
            (r#""title":"T""#, r#""title":"U""#, Mismatch::Events),
            (r#""time":1001"#, r#""time":1002"#, Mismatch::Events),
            (r#""text":"Hey""#, r#""text":"He""#, Mismatch::Replies),
            ("text-delta", "reasoning-delta", Mismatch::Replies),
            (r#""outputTokens":3"#, r#""outputTokens":0"#, Mismatch::Replies),
            (r#""time":1004"#, r#""time":1003"#, Mismatch::Times),
            (r#""messageSeqs":[8]"#, r#""messageSeqs":[1]"#, Mismatch::References),
            (r#""seedLength":7"#, r#""seedLength":8"#, Mismatch::References),
            ("[2,3,4]", "[]", Mismatch::Events),
            ("[2,3,4]", "[[2,4]]", Mismatch::Form),
            ("[2,3,4]", "[2,3]", broken(7, Rule::Sources)),
            (r#","surfaceOp":"append""#, "", broken(3, Rule::SurfaceOp)),
            (
                r#""seq":1,"#,
                r#""seq":2,"#,
                Mismatch::Unsound(Fault::SeqGap { row: 3, expected: 1, found: 2 }),
            ),
            (
                r#""seedLength":7"#,
                r#""seedLength":99"#,
                Mismatch::Unsound(Fault::SeedPastEnd { seed_length: 99, events: 15 }),
            ),
            (r#"{"turn":1}"#, r#"{"turn":1"#, Mismatch::Unsound(Fault::NotJson { row: 2 })),
        ],
    );
}

#[test]
fn wrong_repacks_are_caught() {
    let mistakes = [
        (r#""seedLength":11"#, r#""seedLength":10"#, Mismatch::Header),
        (r#""index":0,"dt""#, r#""index":1,"dt""#, Mismatch::Events),
        (r#""He","y""#, r#""H","ey""#, Mismatch::Replies),
        (r#""dt":[1,1]"#, r#""dt":[0,2]"#, Mismatch::Times),
    ];
    assert_catches(&forked(), Strategy::KeepSeqs, Method::Repack, &mistakes);
}

#[test]
fn wrong_collapses_are_caught() {
    let source = text_run(100, "5,7,2", r#""","\n","Hi","!""#);
    let mistakes = [
        ("1.0E2", "100", Mismatch::Events),
        ("Hi!", "Hi", Mismatch::Replies),
        (r#""time0":105"#, r#""time0":100"#, Mismatch::Times),
        ("[7]", "[9]", Mismatch::Times),
        (r#"[7],"texts":["\n","Hi!"]"#, r#"[7,2],"texts":["\n","Hi","!"]"#, Mismatch::Form),
    ];
    assert_catches(&source, Strategy::Clean, Method::Collapse, &mistakes);
    assert_catches(
        &source,
        Strategy::KeepFragments,
        Method::Recompress,
        &[("[5,7,2]", "[5,7,3]", Mismatch::Events)],
    );
}

#[test]
fn wrong_framing_is_caught() {
    let (source, slimmed) = (frame_per_line(&forked()), rewritten(&forked(), Strategy::Clean));
    let fault = |result: &[u8]| match verify(&source[..], result, Encoding::Zstd, Method::Slim) {
        Err(Error::Mismatch(Mismatch::Unsound(fault))) => fault,
        other => panic!("{other:?}"),
    };
    assert_eq!(fault(&frame(&slimmed)), Fault::HeaderNotAlone);
    assert_eq!(fault(&frame_per_line(slimmed.trim_end())), Fault::UnfinishedLine);
    let whole = frame_per_line(&slimmed);
    assert!(matches!(fault(&whole[..whole.len() - 1]), Fault::TornTail { .. }));
}
