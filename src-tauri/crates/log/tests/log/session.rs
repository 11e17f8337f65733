//! Builds sessions that real hosts accept, for tests that break them in one place.

use dsh_vacuum_log::{Cause, Effect};

use crate::support::{APPEND, Log, outline};

pub struct Session {
    pub log: Log,
    version: u32,
    turn: u64,
}

impl Session {
    pub fn new(version: u32) -> Self {
        Self::with_header(version, if version == 0 { "" } else { r#","isSeeded":false"# })
    }

    pub fn with_header(version: u32, more: &str) -> Self {
        Self { log: Log::with_header(version, more), version, turn: 0 }
    }

    fn step(&self) -> String {
        format!(r#""turn":{},"step":1"#, self.turn)
    }

    pub fn open(&mut self) -> &mut Self {
        self.turn += 1;
        self.log.event("turn/start", &format!(r#"{{"turn":{}}}"#, self.turn));
        self.log.event("step/start", &format!("{{{}}}", self.step()));
        self
    }

    pub fn close(&mut self) -> &mut Self {
        self.log.event("step/end", &format!("{{{}}}", self.step()));
        self.log.event(
            "turn/end",
            &format!(r#"{{"turn":{},"reason":{{"kind":"completed"}}}}"#, self.turn),
        );
        self
    }

    pub fn event(&mut self, kind: &str, data: &str) -> &mut Self {
        self.log.event(kind, data);
        self
    }

    pub fn user(&mut self, blocks: &str, source: &str, envelope: &str) -> u64 {
        let data = format!(
            r#"{{"id":"m{}","role":"user","content":[{blocks}],"source":{source}}}"#,
            self.log.seq
        );
        self.log.event_with("user/message", &data, envelope)
    }

    pub fn ask(&mut self, blocks: &str) -> u64 {
        self.user(blocks, r#"{"kind":"user"}"#, APPEND)
    }

    /// A message with `blocks`, after the fragments `chunks`.
    pub fn answer(&mut self, chunks: &[&str], blocks: &str) -> u64 {
        let step = self.step();
        let source = r#"{"kind":"model","provider":"p","model":"m"}"#;
        let message = format!(
            r#""message":{{"id":"m{}","role":"assistant","content":[{blocks}],"source":{source}}}"#,
            self.log.seq
        );
        if self.version > 0 {
            let records: Vec<_> = chunks
                .iter()
                .map(|it| format!(r#"{{"type":"chunk","time":1,"chunk":{it}}}"#))
                .collect();
            let data = format!(r#"{{{step},{message},"stream":[{}]}}"#, records.join(","));
            return self.log.event_with("assistant/message", &data, APPEND);
        }
        let seqs: Vec<_> = chunks
            .iter()
            .map(|it| self.log.event("assistant/chunk", &format!(r#"{{{step},"chunk":{it}}}"#)))
            .collect();
        self.log.event_with(
            "assistant/message",
            &format!("{{{step},{message}}}"),
            &format!(r#","sourceEventSeqs":{seqs:?}{APPEND}"#),
        )
    }

    /// Announces and starts calls. Returns the seqs of their `tool/call`.
    pub fn calls(&mut self, ids: &[&str]) -> Vec<u64> {
        let call = r#""name":"read","arguments":"{}""#;
        let blocks: Vec<_> =
            ids.iter().map(|id| format!(r#"{{"type":"tool-call","id":"{id}",{call}}}"#)).collect();
        let delta = |(index, id)| {
            format!(
                r#"{{"type":"tool-call-delta","index":{index},"id":"{id}","name":"read","argumentsDelta":"{{}}"}}"#
            )
        };
        let deltas: Vec<_> = ids.iter().enumerate().map(delta).collect();
        self.answer(&deltas.iter().map(String::as_str).collect::<Vec<_>>(), &blocks.join(","));
        let step = self.step();
        ids.iter()
            .map(|id| self.log.event("tool/call", &format!(r#"{{{step},"callId":"{id}",{call}}}"#)))
            .collect()
    }

    pub fn result(&mut self, id: &str, envelope: &str) -> u64 {
        let result = format!(r#""toolCallId":"{id}","content":[{TEXT}]"#);
        let body = match self.version {
            4 => format!(r#""role":"tool",{result}"#),
            _ => format!(r#""role":"user","content":[{{"type":"tool-result",{result}}}]"#),
        };
        let data = format!(
            r#"{{{},"message":{{"id":"r","source":{{"kind":"tool","callId":"{id}"}},{body}}}}}"#,
            self.step()
        );
        self.log.event_with("tool/result", &data, envelope)
    }

    /// The envelope of a message that takes the place of these messages.
    pub fn replacing(&self, seqs: &[u64]) -> String {
        let suffix = if self.version == 0 { "" } else { "Seq" };
        let op = format!(
            r#"{{"op":"replace","start{suffix}":{},"end{suffix}":{}}}"#,
            seqs[0],
            seqs[seqs.len() - 1]
        );
        format!(r#","surfaceOp":{op},"sourceEventSeqs":{seqs:?}"#)
    }

    pub fn chat(&mut self) -> &mut Self {
        self.open().ask(TEXT);
        self.answer(&[r#"{"type":"text-delta","index":0,"text":"Hi"}"#], TEXT);
        self.close()
    }

    pub fn issues(&self) -> Vec<(Cause, Effect)> {
        issues(&self.log.text)
    }
}

pub const TEXT: &str = r#"{"type":"text","text":"Hi"}"#;
pub const FORMATS: [u32; 3] = [0, 3, 4];

pub fn citing(seq: u64) -> String {
    format!(r#"{APPEND},"sourceEventSeqs":[{seq}]"#)
}

pub fn issues(text: &str) -> Vec<(Cause, Effect)> {
    let outline = outline(text);
    assert_eq!(outline.faults, []);
    outline.verdict.issues.iter().map(|issue| (issue.cause, issue.effect)).collect()
}

/// The effect of a rule that only DSH 0.2 applies.
pub fn strict(version: u32) -> Effect {
    if version == 4 { Effect::WillNotOpen } else { Effect::RefusedAfterUpgrade }
}
