//! Builds small logs, and runs the crate on them.

use std::io::Cursor;

use dsh_vacuum_log::{Encoding, Error, Outline, Strategy, Summary, inspect, shrink};
use proptest::test_runner::{Config, RngSeed};

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// Writes lines with seqs that count up. Each event's time is 1000 more than its seq.
#[derive(Clone)]
pub struct Log {
    pub text: String,
    pub seq: u64,
}

impl Log {
    pub fn new(version: u32) -> Self {
        Self::with_header(version, "")
    }

    pub fn with_header(version: u32, more: &str) -> Self {
        let text = format!(
            r#"{{"type":"session","version":{version},"id":"s","createdAt":1{more},"delegationDepth":0}}"#
        );
        Self { text: text + "\n", seq: 0 }
    }

    pub fn row(&mut self, line: &str, events: u64) -> u64 {
        self.text += line;
        self.text += "\n";
        self.seq += events;
        self.seq - events
    }

    pub fn event_with(&mut self, kind: &str, data: &str, envelope: &str) -> u64 {
        let (seq, time) = (self.seq, self.seq + 1000);
        self.row(
            &format!(r#"{{"type":"{kind}","seq":{seq},"time":{time},"data":{data}{envelope}}}"#),
            1,
        )
    }

    pub fn event(&mut self, kind: &str, data: &str) -> u64 {
        self.event_with(kind, data, "")
    }

    pub fn prompt(&mut self) -> u64 {
        self.event_with("user/message", r#"{"id":"u","source":{"kind":"user"}}"#, APPEND)
    }

    pub fn chunk(&mut self, chunk: &str) -> u64 {
        self.event("assistant/chunk", &format!(r#"{{"turn":1,"step":1,"chunk":{chunk}}}"#))
    }

    pub fn delta(&mut self, text: &str) -> u64 {
        self.chunk(&format!(r#"{{"type":"text-delta","index":0,"text":"{text}"}}"#))
    }

    pub fn packed(&mut self, kind: &str, key: &str, members: &[&str]) -> u64 {
        let (seq, time, delays) =
            (self.seq, self.seq + 1000, vec!["1"; members.len() - 1].join(","));
        let list = if kind == "tool-call" { "args" } else { "texts" };
        let data = format!(
            r#"{{"turn":1,"step":1,{key},"dt":[{delays}],"{list}":["{}"]}}"#,
            members.join("\",\"")
        );
        self.row(
            &format!(r#"{{"type":"{kind}-chunks","seq0":{seq},"time0":{time},"data":{data}}}"#),
            members.len() as u64,
        )
    }

    pub fn message(&mut self, sources: &str) -> u64 {
        let data = r#"{"turn":1,"step":1,"message":{"id":"a"}}"#;
        self.event_with(
            "assistant/message",
            data,
            &format!(r#","sourceEventSeqs":{sources}{APPEND}"#),
        )
    }

    /// Seven fragments that say "Hey", and their message.
    pub fn reply(&mut self) -> u64 {
        let first = self.chunk(r#"{"type":"block-start","index":0,"blockType":"text"}"#);
        self.packed("text", r#""index":0"#, &["", "He", "y"]);
        self.chunk(r#"{"type":"block-end","index":0,"block":{"type":"text","text":"Hey"}}"#);
        self.chunk(r#"{"type":"usage","usage":{"outputTokens":3}}"#);
        self.chunk(FINISH);
        self.message(&format!("{:?}", (first..self.seq).collect::<Vec<_>>()))
    }

    pub fn turn(&mut self) -> &mut Self {
        self.event("turn/start", r#"{"turn":1}"#);
        self.prompt();
        self.reply();
        self.event("turn/end", r#"{"turn":1,"reason":{"kind":"completed"}}"#);
        self
    }
}

pub const APPEND: &str = r#","surfaceOp":"append""#;
pub const FINISH: &str = r#"{"type":"finish","reason":{"kind":"stop"}}"#;

pub fn frame(text: impl AsRef<[u8]>) -> Vec<u8> {
    let mut compressor = zstd::bulk::Compressor::new(1).unwrap();
    compressor.include_checksum(true).unwrap();
    compressor.compress(text.as_ref()).unwrap()
}

pub fn frame_per_line(text: &str) -> Vec<u8> {
    text.split_inclusive('\n').flat_map(frame).collect()
}

pub fn run(
    log: &[u8],
    encoding: Encoding,
    strategy: Strategy,
) -> Result<(Summary, Vec<u8>), Error> {
    let mut out = Vec::new();
    let summary = shrink(Cursor::new(log), (encoding, strategy), &|_| true, &mut out)?;
    assert_eq!(summary.result.unwrap().bytes, out.len() as u64);
    Ok((summary, out))
}

pub fn rewritten(text: &str, strategy: Strategy) -> String {
    String::from_utf8(run(text.as_bytes(), Encoding::Plain, strategy).unwrap().1).unwrap()
}

pub fn body(text: &str) -> Vec<&str> {
    text.lines().skip(1).collect()
}

pub fn outline(text: &str) -> Outline {
    inspect(text.as_bytes(), Encoding::Plain).unwrap()
}
