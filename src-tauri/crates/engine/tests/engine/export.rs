use std::fs;
use std::io::Write;
use std::sync::LazyLock;

use dsh_vacuum_engine::aside::AsideSelection;
use dsh_vacuum_engine::export::{ExportRequest, ExportSource, Exported};
use dsh_vacuum_engine::support::text::Language;
use dsh_vacuum_engine::{Engine, Error, Progress, Reason};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};
use serde_json::{Value, json};

use crate::recorded::{ROWS, Recorded, STREAMS, frame};
use crate::scratch::{Scratch, explained};

fn request(source: ExportSource) -> ExportRequest {
    ExportRequest { source, reasoning: true, language: Language::English }
}

fn session(id: &str) -> ExportSource {
    ExportSource::Session { id: id.into() }
}

fn export(engine: &Engine, request: &ExportRequest) -> (String, Exported) {
    let mut out = Vec::new();
    let exported = engine.export(request, &mut out, &Progress::default()).unwrap();
    (String::from_utf8(out).unwrap(), exported)
}

fn markdown(engine: &Engine, source: ExportSource) -> String {
    export(engine, &request(source)).0
}

/// All after the title and the facts about the file.
fn turns_of(markdown: &str) -> &str {
    &markdown[markdown.find("\n## ").unwrap()..]
}

/// What a reader sees, without white space.
fn rendered(markdown: &str) -> String {
    let text = Parser::new(markdown).filter_map(|event| match event {
        Event::Text(text) | Event::Code(text) => Some(text.to_string()),
        _ => None,
    });
    text.collect::<String>().split_whitespace().collect()
}

/// A home with one plain log of these events, each a type and its data.
fn home_with(events: &[(&str, Value)]) -> Scratch {
    let scratch = Scratch::new();
    let header = json!({ "type": "session", "version": 0, "id": "s", "createdAt": 0, "cwd": "/w" });
    let lines = events.iter().zip(0..).map(|((kind, data), seq)| {
        format!("{}\n", json!({ "type": kind, "seq": seq, "time": 0, "data": data }))
    });
    let text = format!("{header}\n{}", lines.collect::<String>());
    scratch.write("sessions/--w--/s/session.jsonl", text.replace("HALF", "\\u"));
    scratch
}

fn prompt(text: &str) -> (&'static str, Value) {
    let content = json!([{ "type": "text", "text": text }]);
    ("user/message", json!({ "content": content, "source": { "kind": "user" } }))
}

#[test]
fn the_layout_folds_tools_and_marks_compactions() {
    let call = json!({ "type": "tool-call", "id": "c", "name": "bash", "arguments": "{}" });
    let thought = json!({ "type": "reasoning", "text": "Hmm." });
    let result =
        json!({ "type": "tool-result", "toolCallId": "c", "isError": true, "content": "```" });
    let scratch = home_with(&[
        ("turn/start", json!({ "turn": 1 })),
        prompt("Fix `Vec<T>`:\n1. 看\n   ```rust\n   a < b\n   ```"),
        ("assistant/message", json!({ "message": { "content": [thought, call] } })),
        ("tool/call", json!({ "callId": "c", "name": "bash", "arguments": "{}" })),
        ("tool/result", json!({ "message": { "content": [result] } })),
        ("turn/end", json!({ "reason": { "kind": "aborted" } })),
        ("compaction/summary", json!({ "summary": [{ "type": "text", "text": "So far." }] })),
        ("session/title", json!({ "title": "A *title*" })),
    ]);
    let plain = ExportRequest { reasoning: false, ..request(session("s")) };
    let expected = include_str!("export.md");
    assert_eq!(
        export(&scratch.engine_alone(), &plain),
        (expected.into(), Exported { turns: 1, gaps: 0 })
    );
    assert!(markdown(&scratch.engine_alone(), session("s")).contains("> Hmm."));
    let chinese = ExportRequest { language: Language::Chinese, ..plain };
    assert!(export(&scratch.engine_alone(), &chinese).0.contains("## 第 1 轮"));
}

#[test]
fn every_recorded_message_is_exported_and_a_clean_changes_nothing() {
    let home = Recorded::with(&[]);
    let ids: Vec<String> = home.engine.sessions().unwrap().into_iter().map(|it| it.id).collect();
    let before: Vec<String> = ids.iter().map(|id| markdown(&home.engine, session(id))).collect();
    let mut compared = 0;
    for (id, markdown) in ids.iter().zip(&before) {
        let chinese = |text: &str| text.matches(|c| ('一'..='龥').contains(&c)).collect::<String>();
        let shown = chinese(markdown);
        for event in home.text(id).lines().map(|line| serde_json::from_str::<Value>(line).unwrap())
        {
            let message = event["data"].get("message").unwrap_or(&event["data"]);
            if event["surfaceOp"] == "append" {
                assert!(shown.contains(&chinese(&message["content"].to_string())), "{id}: {event}");
                compared += 1;
            }
        }
    }
    assert!(compared > 100);

    assert_eq!(home.clean().counters.other, 0);
    for (id, before) in ids.iter().zip(&before) {
        assert_eq!(&markdown(&home.engine, session(id)), before);
    }
}

#[test]
fn a_reply_that_a_crash_cut_short_is_joined_from_its_fragments() {
    let delta = |text| json!({ "chunk": { "type": "text-delta", "index": 0, "text": text } });
    let stream = json!([{ "type": "text-chunks", "index": 0, "texts": ["Then", " again"] }]);
    let scratch = home_with(&[
        ("assistant/chunk", delta("Good HALFd83d")),
        ("text-chunks", json!({ "index": 0, "texts": ["HALFdc4d", " so", " far"] })),
        ("step/end", json!({})),
        ("assistant/attempt", json!({ "stream": stream })),
    ]);
    let markdown = markdown(&scratch.engine_alone(), session("s"));
    assert!(
        markdown.contains("> Good 👍 so far\n\n**[This reply was not finished.]**"),
        "{markdown}"
    );
    assert!(markdown.contains("> Then again"));
}

#[test]
fn all_that_lies_past_damage_is_exported_and_each_gap_is_marked() {
    let home = Recorded::with(&[STREAMS]);
    let line = |text| format!("{}\n", json!({ "type": "user/message", "data": prompt(text).1 }));
    let mut broken = frame(&line("lost"));
    broken[0] ^= 1;
    let torn = frame(&line("never finished"));
    let rest = frame(&format!("{}not JSON\nnor this\n{}", line("found"), line("last")));
    let log = [home.bytes(STREAMS), broken, rest, torn[..12].to_vec()].concat();
    let whole = markdown(&home.engine, session(STREAMS));
    fs::write(home.log(STREAMS), log).unwrap();

    let (markdown, exported) = export(&home.engine, &request(session(STREAMS)));
    let added = markdown.strip_prefix(&whole).unwrap();
    let places = ["is damaged here", "> found", "cannot be read here: 2", "> last"];
    assert!(places.map(|part| added.find(part).expect(part)).is_sorted(), "{added}");
    assert_eq!((exported.gaps, added.contains("lost")), (3, false));

    fs::write(home.log(STREAMS), "").unwrap();
    assert!(self::markdown(&home.engine, session(STREAMS)).contains("No message could be found"));
}

#[test]
fn a_large_frame_with_a_bad_checksum_gives_most_of_its_text_and_a_warning() {
    let home = Recorded::with(&["rows-long"]);
    let mut encoder = zstd::Encoder::new(Vec::new(), 1).unwrap();
    encoder.include_checksum(true).unwrap();
    encoder.write_all(home.text("rows-long").repeat(3).as_bytes()).unwrap();
    let mut log = encoder.finish().unwrap();
    *log.last_mut().unwrap() ^= 1;
    fs::write(home.log("rows-long"), log).unwrap();
    let (markdown, exported) = export(&home.engine, &request(session("rows-long")));
    assert!(
        exported.turns > 0 && markdown.ends_with("may be altered, and some may be missing.]**\n")
    );
}

#[test]
fn a_backup_and_a_set_aside_session_are_exported() {
    let home = Recorded::with(&[ROWS]);
    let original = markdown(&home.engine, session(ROWS));
    home.clean();
    home.add_turn(ROWS);
    let longer = markdown(&home.engine, session(ROWS));
    assert!(longer.len() > original.len());
    let backup = |name: &str| ExportSource::Backup { id: ROWS.into(), name: name.into() };
    let orig = backup("session.jsonl.zstd.orig");
    assert_eq!(turns_of(&markdown(&home.engine, orig.clone())), turns_of(&original));
    let missing = home.engine.overview(&backup("../x"), &Progress::default());
    assert!(matches!(missing, Err(Error::Refused(Reason::NoSuchBackup { .. }))));

    let selection = AsideSelection { sessions: vec![ROWS.into()], ..Default::default() };
    let plan = home.engine.plan_set_aside(&selection).unwrap();
    home.engine.set_aside(plan, &Default::default()).unwrap();
    let entry = home.engine.aside().unwrap().remove(0).name;
    for source in [session(ROWS), ExportSource::Aside { entry, id: None }] {
        assert_eq!(markdown(&home.engine, source), longer);
    }
    assert_eq!(turns_of(&markdown(&home.engine, orig)), turns_of(&original));
}

#[test]
fn a_file_is_written_whole_or_not_at_all_and_never_among_the_sessions() {
    let home = Recorded::with(&[ROWS]);
    let request = request(session(ROWS));
    let out = home.scratch.write("out/chat.md", "earlier");
    let cancelled = Progress::default();
    cancelled.cancel();
    assert_eq!(
        home.engine.export_to_file(&request, &out, &cancelled),
        Err(Reason::Cancelled.into())
    );
    assert_eq!(home.scratch.contents("out").into_values().collect::<Vec<_>>(), [b"earlier"]);
    home.engine.export_to_file(&request, &out, &Progress::default()).unwrap();
    assert_eq!(fs::read_to_string(&out).unwrap(), export(&home.engine, &request).0);

    for target in [home.log(ROWS), home.scratch.path("out")] {
        let refusal = home.engine.export_to_file(&request, &target, &Progress::default());
        assert!(explained(&refusal.unwrap_err()).starts_with("Nothing was written"));
    }
}

#[test]
fn the_overview_has_the_turns_and_what_the_person_wrote_first_and_last() {
    let added = json!({ "content": "context", "source": { "kind": "runtime-context" } });
    let end = || ("turn/end", json!({}));
    let long = "长".repeat(1000);
    let events = [prompt(" first\n"), end(), prompt(&long), ("user/message", added), end()];
    let scratch = home_with(&events);
    let overview = scratch.engine_alone().overview(&session("s"), &Progress::default()).unwrap();
    assert_eq!((overview.turns, overview.first_prompt.as_deref()), (2, Some("first")));
    assert_eq!(overview.last_prompt, Some("长".repeat(299) + "…"));
}

/// What a CommonMark parser finds outside quotes and code blocks, and any HTML, image or link
/// definition inside them.
fn structure(markdown: &str) -> Vec<String> {
    let options =
        Options::ENABLE_TABLES | Options::ENABLE_FOOTNOTES | Options::ENABLE_STRIKETHROUGH;
    let parser = Parser::new_ext(markdown, options);
    let mut found: Vec<String> =
        parser.reference_definitions().iter().map(|it| it.0.into()).collect();
    let mut depth = 0;
    for event in parser {
        match event {
            Event::Start(Tag::BlockQuote(_) | Tag::CodeBlock(_)) => depth += 1,
            Event::End(TagEnd::BlockQuote(_) | TagEnd::CodeBlock) => depth -= 1,
            Event::InlineHtml(tag) if depth > 0 && ["<code>", "</code>"].contains(&&*tag) => {}
            Event::Html(_) | Event::InlineHtml(_) => found.push(format!("{event:?}")),
            Event::Start(Tag::Image { .. } | Tag::FootnoteDefinition(_)) => {
                found.push("leak".into())
            }
            _ if depth == 0 => found.push(format!("{event:?}")),
            _ => {}
        }
    }
    found
}

fn with_text_everywhere(text: &str) -> String {
    let block = |kind| json!({ "type": kind, "text": text });
    let call = json!({ "type": "tool-call", "name": "bash", "arguments": text });
    let scratch = home_with(&[
        prompt(text),
        ("assistant/message", json!({ "content": [block("reasoning"), block("text"), call] })),
        ("tool/result", json!({ "content": [block("text")] })),
        prompt("The end."),
    ]);
    markdown(&scratch.engine_alone(), session("s"))
}

static HARMLESS: LazyLock<Vec<String>> = LazyLock::new(|| structure(&with_text_everywhere("text")));

const TRICKS: [&str; 26] = [
    "\n",
    "\n",
    "\n\n",
    "\r",
    " ",
    "    ",
    "\t",
    "`",
    "``",
    "```",
    "````",
    "~~~",
    "<",
    "<!--",
    "</details>",
    "<script>",
    "## Turn 2",
    "> ",
    "- ",
    "!",
    "[a]",
    ":",
    "(b)",
    "\\",
    "|",
    "\u{1b}",
];

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 150, ..Default::default() })]

    #[test]
    fn no_message_breaks_out_of_its_place(parts in prop::collection::vec(prop::sample::select(&TRICKS[..]), 1..24)) {
        let markdown = with_text_everywhere(&parts.concat());
        prop_assert_eq!(&structure(&markdown), &*HARMLESS, "{}", markdown);
        prop_assert!(!markdown.contains(['\r', '\u{1b}']), "a control character was kept");
    }
}

#[test]
fn a_title_and_a_tools_name_stay_text() {
    let name = "</summary>\n# [a](b) `c` <b>&amp;";
    let scratch = home_with(&[
        ("session/title", json!({ "title": name })),
        ("tool/call", json!({ "callId": "c", "name": name })),
    ]);
    let markdown = markdown(&scratch.engine_alone(), session("s"));
    assert!(rendered(&markdown).starts_with("</summary>#[a](b)`c`<b>&amp;"), "{markdown}");
    assert_eq!(
        markdown.matches('<').count(),
        "<details><summary></summary></details>".matches('<').count()
    );
}
