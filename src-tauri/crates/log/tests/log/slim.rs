use dsh_vacuum_log::{Encoding, Error, Obstacle, Strategy};

use crate::support::{APPEND, FINISH, Log, body, rewritten, run};

fn slim(log: &Log) -> String {
    rewritten(&log.text, Strategy::Clean)
}

fn obstacle(log: &Log, strategy: Strategy) -> Option<Obstacle> {
    match run(log.text.as_bytes(), Encoding::Plain, strategy) {
        Err(Error::Obstacle(obstacle)) => Some(obstacle),
        other => other.map(|_| None).unwrap(),
    }
}

#[test]
fn a_reply_keeps_its_text_first_token_time_usage_and_finish() {
    let mut log = Log::new(0);
    log.reply();
    assert_eq!(
        body(&slim(&log)),
        [
            r#"{"type":"assistant/chunk","seq":0,"time":1002,"data":{"turn":1,"step":1,"chunk":{"type":"text-delta","index":0,"text":"Hey"}}}"#,
            r#"{"type":"assistant/chunk","seq":1,"time":1005,"data":{"turn":1,"step":1,"chunk":{"type":"usage","usage":{"outputTokens":3}}}}"#,
            r#"{"type":"assistant/chunk","seq":2,"time":1006,"data":{"turn":1,"step":1,"chunk":{"type":"finish","reason":{"kind":"stop"}}}}"#,
            r#"{"type":"assistant/message","seq":3,"time":1007,"data":{"turn":1,"step":1,"message":{"id":"a"}},"sourceEventSeqs":[0,1,2],"surfaceOp":"append"}"#,
        ]
    );
}

#[test]
fn the_last_delta_of_a_broken_reply_keeps_its_time() {
    let mut log = Log::new(1);
    log.packed("text", r#""index":0"#, &["a", "\\ud83d", "\\ude00", "\\ud83d"]);
    let slimmed = slim(&log);
    let [run, last] = body(&slimmed)[..] else { panic!("{slimmed}") };
    assert!(run.contains(r#""seq":0,"time":1000"#) && run.contains(r#""a\ud83d\ude00""#), "{run}");
    assert!(last.contains(r#""seq":1,"time":1003"#) && last.contains(r#""\ud83d""#), "{last}");
}

#[test]
fn a_block_end_stays_unless_the_deltas_say_the_same() {
    let ends_kept = |block: &str| {
        let mut log = Log::new(0);
        log.packed("tool-call", r#""index":0,"id":"c","name":"ls""#, &[""]);
        log.packed("tool-call", r#""index":0,"id":"c""#, &["{", "}"]);
        log.chunk(&format!(
            r#"{{"type":"block-end","index":0,"block":{{"type":"tool-call",{block}}}}}"#
        ));
        log.chunk(FINISH);
        slim(&log).matches("block-end").count()
    };
    assert_eq!(ends_kept(r#""id":"c","name":"ls","arguments":"{}""#), 0);
    for other in [
        r#""id":"d","name":"ls","arguments":"{}""#,
        r#""id":"c","name":"rm","arguments":"{}""#,
        r#""id":"c","name":"ls","arguments":"{} ""#,
        r#""id":"c","name":"ls","arguments":"{}","signature":"x""#,
    ] {
        assert_eq!(ends_kept(other), 1, "{other}");
    }
}

#[test]
fn every_reference_follows_its_event_and_look_alikes_stay() {
    let mut log = Log::new(0);
    let answer = log.reply();
    let prompt = log.prompt();
    let look_alike =
        r#"{"message":{"id":"t"},"meta":{"seq":8,"messageSeqs":[8],"n":1.50e+2,"s":"\ud83d"}}"#;
    log.event_with(
        "tool/result",
        look_alike,
        &format!(r#","sourceEventSeqs":[[{answer},{prompt}]]{APPEND}"#),
    );
    log.event("session/title", &format!(r#"{{"title":"8","messageSeqs":[{prompt}]}}"#));
    let summary = log.event(
        "compaction/summary",
        r#"{"shadowedRange":{"end":7,"start":8},"shadowedSeqs":[8,7]}"#,
    );
    let replace = format!(
        r#","sourceEventSeqs":[{summary},7,8],"surfaceOp":{{"op":"replace","start":7,"end":8}}"#
    );
    log.event_with("user/message", r#"{"id":"c"}"#, &replace);
    log.event("command/done", &format!(r#"{{"sourceEventSeq":{summary}}}"#));
    log.event("tool-workflow/agent-start", r#"{"seq":8}"#);
    let slimmed = slim(&log);
    for expected in [
        &format!(r#""seq":5,"time":1009,"data":{look_alike},"sourceEventSeqs":[[3,4]]"#),
        r#"{"title":"8","messageSeqs":[4]}"#,
        r#"{"shadowedRange":{"end":3,"start":4},"shadowedSeqs":[4,3]}"#,
        r#""sourceEventSeqs":[7,3,4],"surfaceOp":{"op":"replace","start":3,"end":4}"#,
        r#"{"sourceEventSeq":7}"#,
        r#""data":{"seq":8}"#,
    ] {
        assert!(slimmed.contains(expected), "{expected}\n{slimmed}");
    }
}

#[test]
fn the_seed_length_counts_what_is_left_of_the_inherited_events() {
    for (old, new) in [(0, 0), (11, 7), (22, 14)] {
        let mut log = Log::with_header(0, &format!(r#","seedLength":{old}"#));
        assert!(slim(log.turn().turn()).contains(&format!(r#""seedLength":{new},"#)), "{old}");
    }
    let mut split = Log::with_header(0, r#","seedLength":4"#);
    assert_eq!(obstacle(split.turn(), Strategy::Clean), Some(Obstacle::SeedSplitsReply));
}

#[test]
fn what_may_hide_a_seq_is_an_obstacle() {
    let after_reply = |kind: &str, data: &str, envelope: &str| {
        let mut log = Log::new(0);
        log.reply();
        log.event_with(kind, data, envelope);
        (obstacle(&log, Strategy::Clean).unwrap(), obstacle(&log, Strategy::ForceSlim).is_none())
    };
    let key = |name: &str| (Obstacle::UnknownKey { row: 8, name: name.into() }, true);
    let plugin = (Obstacle::UnknownType { row: 8, name: "x/y".into() }, true);
    assert_eq!(after_reply("x/y", r#"{"at":1}"#, r#","ignorable":true"#), plugin);
    assert_eq!(after_reply("todo/write", "{}", r#","extra":1"#), key("extra"));
    assert_eq!(after_reply("todo/write", r#"{"fromSEQ":1}"#, ""), key("fromSEQ"));
    assert_eq!(
        after_reply("user/message", r#"{"id":"u","source":{"atSeq":1}}"#, APPEND),
        key("atSeq")
    );
    assert_eq!(
        after_reply("user/message", "{}", APPEND),
        (Obstacle::MessageWithoutId { row: 8 }, false)
    );
    assert_eq!(
        after_reply("session-log-deepseek/delivery-accepted", "{}", ""),
        (Obstacle::Uploaded { row: 8 }, false)
    );
    assert_eq!(
        after_reply("session/title", r#"{"messageSeqs":[2]}"#, ""),
        (Obstacle::OddReference { row: 8 }, false)
    );
    assert_eq!(
        after_reply("user/message", r#"{"id":"u"}"#, ""),
        (Obstacle::OddReference { row: 8 }, false)
    );

    let mut partial = Log::new(0);
    partial.packed("text", r#""index":0"#, &["a", "b", "c"]);
    partial.message("[0,1]");
    assert_eq!(obstacle(&partial, Strategy::Clean), Some(Obstacle::OddReference { row: 3 }));
}

#[test]
fn a_plugins_event_is_slimmed_if_all_its_seqs_can_be_found() {
    let slimmed = |kind: &str, data: &str| {
        let mut log = Log::new(0);
        log.reply();
        log.prompt();
        log.event(kind, data);
        obstacle(&log, Strategy::Clean).is_none().then(|| rewritten(&log.text, Strategy::Clean))
    };
    let listed = "session/distill-review-request";
    let review = r#"{"messageSeqs":[8],"route":{"model":"m"},"prompt":"p","toolFilter":{"allow":[]},"maxTokens":8}"#;
    assert!(slimmed(listed, review).unwrap().contains(&review.replace("[8]", "[4]")));
    for (from, to) in [("[8]", "[7]"), ("prompt", "other"), (r#""m""#, "8")] {
        assert_eq!(slimmed(listed, &review.replace(from, to)), None, "{to}");
    }
    assert_eq!(slimmed("x/y", review), None);
    assert!(slimmed("x/y", r#"{"turn":1,"step":1,"notes":["a",{"done":true}]}"#).is_some());
    for data in
        [r#"{"a":[{"b":8}]}"#, r#"{"a":{"lastSeq":null}}"#, r#"{"at":"8"}"#, r#"{"8":true}"#, "8"]
    {
        assert_eq!(slimmed("x/y", data), None, "{data}");
    }
}

#[test]
fn a_forced_slim_remaps_a_plugins_fields_by_their_names() {
    let mut log = Log::new(0);
    let answer = log.reply();
    log.event("x/y", &format!(r#"{{"messageSeqs":[{answer}],"count":{answer}}}"#));
    assert!(rewritten(&log.text, Strategy::ForceSlim).contains(r#"{"messageSeqs":[3],"count":7}"#));
}

#[test]
fn a_log_that_is_not_worth_it_gets_its_tally_and_no_result() {
    let mut log = Log::new(0);
    let source = std::io::Cursor::new(log.turn().text.as_bytes());
    let summary = dsh_vacuum_log::shrink(
        source,
        (Encoding::Plain, Strategy::Clean),
        &|_| false,
        &mut Vec::new(),
    )
    .unwrap();
    assert_eq!(
        (summary.tally.removable, summary.tally.others, summary.turns, summary.result),
        (2, 7, 1, None)
    );
}
