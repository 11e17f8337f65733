//! The parts of the verdict that a real host cannot judge. `tests/hosts` compares the rest with DSH.

use dsh_vacuum_log::Cause::*;
use dsh_vacuum_log::Effect::*;
use dsh_vacuum_log::{Encoding, Strategy};

use crate::session::{FORMATS, Session, TEXT, citing, issues, strict};
use crate::support::{APPEND, outline, run};

pub fn image(id: &str) -> String {
    let attachment = format!(
        r#"{{"attachmentId":"{id}","mediaType":"image/png","bytes":1,"width":1,"height":1}}"#
    );
    format!(r#"{{"type":"image","attachment":{attachment}}}"#)
}

#[test]
fn a_sound_session_and_one_cut_off_in_a_call_have_no_issue() {
    for version in FORMATS {
        let mut session = Session::new(version);
        let calls = session.chat().open().calls(&["a", "b"]);
        session.result("b", &citing(calls[1]));
        assert_eq!(session.issues(), []);
    }
}

#[test]
fn an_unknown_type_is_judged_by_format_namespace_and_flag() {
    let judged = |version, kind, envelope| {
        let mut session = Session::new(version);
        session.chat().log.event_with(kind, "{}", envelope);
        session.issues()
    };
    let ignorable = r#","ignorable":true"#;
    assert_eq!(
        judged(0, "x/y", ""),
        [(PluginEvent, WillNotOpen), (PluginEvent, RefusedAfterUpgrade)]
    );
    assert_eq!(judged(0, "x/y", ignorable), [(PluginEvent, RefusedAfterUpgrade)]);
    assert_eq!(judged(3, "x/y", ignorable), []);
    assert_eq!(judged(3, "job/paused", ""), [(PluginEvent, WillNotOpen)]);
    assert_eq!(judged(4, "job/paused", ""), [(UnfamiliarEvent, Unknown)]);
    assert_eq!(judged(4, "x/y", ""), [(PluginEvent, WillNotOpen)]);
}

#[test]
fn reopening_clears_will_not_open_but_not_the_upgrade_or_later_rows() {
    for version in FORMATS {
        let mut session = Session::new(version);
        session.chat().event("x/y", "{}").event("session/end-seed", "{}");
        let mut effects: Vec<_> = session.issues().into_iter().map(|(_, effect)| effect).collect();
        effects.dedup();
        assert_eq!(effects, if version == 4 { vec![] } else { vec![RefusedAfterUpgrade] });
        assert_eq!(session.event("x/z", "{}").issues()[0], (PluginEvent, WillNotOpen));
    }
}

#[test]
fn a_forks_marker_is_no_evidence() {
    let mut rows = Session::with_header(0, r#","seedLength":1"#);
    rows.event("x/y", "{}").event("session/end-seed", "{}");
    assert_eq!(rows.issues()[0], (PluginEvent, WillNotOpen));
    let mut streams = Session::with_header(4, r#","isSeeded":true"#);
    streams.event("x/y", "{}").event("session/end-seed", r#"{"inherited":true}"#);
    assert_eq!(streams.issues(), [(PluginEvent, WillNotOpen)]);
}

#[test]
fn only_what_the_model_is_still_sent_makes_turns_fail() {
    for version in FORMATS {
        let mut session = Session::new(version);
        session.open().ask(r#"{"type":"text","text":"\ud83d\ude00 and \\ud83d are whole"}"#);
        assert_eq!(session.issues(), []);
        let prompt = session.ask(&format!(r#"{{"type":"text","text":"\ud83d"}},{}"#, image("a")));
        session.calls(&["c"]);
        let announcement = session.log.seq - 2;
        let verdict = outline(&session.close().log.text).verdict;
        let causes = |is_missing: bool| -> Vec<_> {
            let issues = verdict.issues_given(|id| is_missing && id == "a");
            issues.iter().filter(|it| it.effect <= TurnsFail).map(|it| it.cause).collect()
        };
        assert!(causes(false).contains(&LoneSurrogate) && causes(false).contains(&UnansweredCall));
        assert_eq!(causes(true), [causes(false), vec![MissingImage]].concat());

        session.user(TEXT, r#"{"kind":"user"}"#, &session.replacing(&[prompt, announcement]));
        assert_eq!(session.issues(), [(UnansweredCall, strict(version))]);
        assert_eq!(outline(&session.log.text).verdict.images, []);
    }
}

#[test]
fn an_image_that_dsh_has_offloaded_is_not_sent() {
    let mut session = Session::new(4);
    let prompt = session.open().ask(&image("a"));
    session.event("image/offload", &format!(r#"{{"targets":[{{"seq":{prompt}}}]}}"#));
    assert_eq!(outline(&session.log.text).verdict.images, []);
}

#[test]
fn a_reply_may_be_spelled_otherwise_than_its_fragments() {
    let deltas = [r"\ud83d", r"\ude00\u0041"]
        .map(|it| format!(r#"{{"type":"text-delta","index":0,"text":"{it}"}}"#));
    let mut session = Session::new(0);
    session.open().answer(&[&deltas[0], &deltas[1]], r#"{"text":"😀A","type":"text"}"#);
    assert_eq!(session.issues(), []);
    assert_eq!(
        issues(&session.log.text.replace("😀A", "😀B")),
        [(ReplyDisagrees, RefusedAfterUpgrade)]
    );
}

#[test]
fn forms_from_before_the_first_release_raise_no_alarm() {
    let mut session = Session::new(0);
    session.open().log.event_with(
        "user/message",
        r#"{"content":[],"source":{"kind":"user"}}"#,
        APPEND,
    );
    assert_eq!(session.issues(), []);
    session.log.event_with("tool/result", r#"{"callId":"c","content":[],"isError":false}"#, APPEND);
    assert_eq!(session.close().issues(), [(UnfamiliarEvent, Unknown)]);
}

#[test]
fn a_shrink_gives_the_same_verdict_and_its_size_does_not_follow_the_log() {
    for version in FORMATS {
        let mut session = Session::new(version);
        session.chat();
        for number in 0..500 {
            session.event(&format!("x/{number}"), "{}");
        }
        let verdict = outline(&session.log.text).verdict;
        assert!(verdict.issues.len() <= 2 && verdict.issues[0].count == 500, "{verdict:?}");
        let (summary, _) =
            run(session.log.text.as_bytes(), Encoding::Plain, Strategy::Clean).unwrap();
        assert_eq!(summary.verdict, verdict);
    }
}

#[test]
fn an_old_host_does_not_replay_the_queue_that_a_fork_inherited() {
    let is_refused = |header| {
        let mut session = Session::with_header(0, header);
        session.event("agent/inbox/spliced", r#"{"start":1,"inserted":[]}"#);
        session.issues().iter().any(|(_, effect)| *effect == WillNotOpen)
    };
    assert!(is_refused("") && !is_refused(r#","seedLength":1"#));
}
