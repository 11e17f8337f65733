//! Arbitrary logs: interleaved blocks, odd chunks, events between them, and awkward strings.

use proptest::prelude::*;
use proptest::sample::select;

use crate::support::{FINISH, Log};

const STRINGS: &[&str] = &[
    "",
    "",
    " ",
    "\\n",
    "a",
    "Hi",
    "中文",
    "\\ud83d",
    "\\ude00",
    "\\\"",
    "\\\\",
    "\\\",\\\"",
    "]}",
    "0123456789abcdefg",
];
const KINDS: [&str; 3] = ["text", "reasoning", "tool-call"];
const CALLS: [&str; 4] =
    [r#","id":"c","name":"ls""#, r#","id":"c""#, r#","id":"d""#, r#","id":"","name":"""#];

#[derive(Clone, Debug)]
pub enum Step {
    Start { index: usize },
    Deltas { index: usize, call: usize, packed: bool, members: Vec<&'static str> },
    End { index: usize, faithful: bool },
    Usage,
    Finish,
    Prompt,
    Title,
    Retry,
    Message,
}

fn members() -> impl Strategy<Value = Vec<&'static str>> {
    prop::collection::vec(select(STRINGS), 1..5)
}

pub fn steps() -> impl Strategy<Value = Vec<Step>> {
    let call = prop_oneof![3 => 0..2usize, 1 => 2..4usize];
    let step = prop_oneof![
        3 => (0..3usize).prop_map(|index| Step::Start { index }),
        10 => (0..3usize, call, any::<bool>(), members()).prop_map(|(index, call, packed, members)| Step::Deltas { index, call, packed, members }),
        4 => (0..3usize, prop::bool::weighted(0.8)).prop_map(|(index, faithful)| Step::End { index, faithful }),
        6 => select(&[Step::Usage, Step::Finish, Step::Prompt, Step::Title, Step::Retry, Step::Message][..]),
    ];
    prop::collection::vec(step, 0..40)
}

pub fn row_log(steps: &[Step]) -> String {
    let mut log = Log::new(0);
    let mut prompt = log.prompt();
    let (mut attempt, mut joined, mut finished) = (Vec::new(), [const { String::new() }; 3], false);
    for step in steps {
        let first = log.seq;
        let is_chunk = !matches!(step, Step::Prompt | Step::Title | Step::Retry | Step::Message);
        if is_chunk && std::mem::take(&mut finished) {
            attempt.clear();
            joined.fill(String::new());
        }
        match step {
            Step::Start { index } => {
                log.chunk(&format!(
                    r#"{{"type":"block-start","index":{index},"blockType":"{}"}}"#,
                    KINDS[*index]
                ));
            }
            Step::Deltas { index, call, packed, members } => {
                let (kind, call) = (KINDS[*index], if *index == 2 { CALLS[*call] } else { "" });
                joined[*index] += &members.concat();
                if *packed {
                    log.packed(kind, &format!(r#""index":{index}{call}"#), members);
                }
                for member in members.iter().filter(|_| !packed) {
                    let key = if *index == 2 { "argumentsDelta" } else { "text" };
                    log.chunk(&format!(
                        r#"{{"type":"{kind}-delta","index":{index}{call},"{key}":"{member}"}}"#
                    ));
                }
            }
            Step::End { index, faithful } => {
                let key =
                    if *index == 2 { r#""id":"c","name":"ls","arguments""# } else { r#""text""# };
                let block = format!(
                    r#"{{"type":"{}",{key}:"{}{}"}}"#,
                    KINDS[*index],
                    joined[*index],
                    if *faithful { "" } else { "!" }
                );
                log.chunk(&format!(r#"{{"type":"block-end","index":{index},"block":{block}}}"#));
            }
            Step::Usage => _ = log.chunk(r#"{"type":"usage","usage":{}}"#),
            Step::Finish => _ = log.chunk(FINISH),
            Step::Prompt => prompt = log.prompt(),
            Step::Title => {
                _ = log.event("session/title", &format!(r#"{{"messageSeqs":[{prompt}]}}"#))
            }
            Step::Retry => _ = log.event("llm/retry", "{}"),
            Step::Message => _ = log.message(&format!("{attempt:?}")),
        }
        attempt.extend((first..log.seq).filter(|_| is_chunk));
        finished |= matches!(step, Step::Finish | Step::Retry | Step::Message);
        if matches!(step, Step::Retry | Step::Message) {
            attempt.clear();
        }
    }
    log.text
}

pub fn stream_log() -> impl Strategy<Value = String> {
    let run = (0..3usize, 0..4usize, members(), -9..9i32).prop_map(|(index, call, members, delay)| {
        let (call, list) = if index == 2 { (CALLS[call], "args") } else { ("", "texts") };
        let delays = vec![delay.to_string(); members.len() - 1].join(",");
        format!(r#"{{"type":"{}-chunks","time0":50,"index":{index}{call},"dt":[{delays}],"{list}":["{}"]}}"#, KINDS[index], members.join("\",\""))
    });
    prop::collection::vec(prop::collection::vec(run, 0..5), 0..5).prop_map(|streams| {
        let mut log = Log::new(4);
        for runs in streams {
            log.event("assistant/message", &format!(r#"{{"stream":[{}]}}"#, runs.join(",")));
        }
        log.text
    })
}
