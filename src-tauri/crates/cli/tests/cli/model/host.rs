//! Plays DSH: appends turns to one session, and upgrades it.

use std::fs::{self, File};
use std::io::Write;
use std::path::PathBuf;

use serde_json::{Value, json};

use super::turns::sound_rows;
use crate::user::User;

pub const SESSION: &str = "s";
const OLD_LOG: &str = "session.jsonl.zstd";
const NEW_LOG: &str = "session.v4.jsonl.zstd";
const TOKENS: usize = 40;

pub struct Host {
    folder: PathBuf,
    clock: u64,
    /// What it remembers of the session since it last loaded it.
    next_seq: usize,
    turns: usize,
}

impl Host {
    pub fn start(user: &User) -> Self {
        let header = json!({ "type": "session", "version": 0, "id": SESSION, "createdAt": 1 });
        let log = user.write(&format!("sessions/_no-cwd/{SESSION}/{OLD_LOG}"), frame(&[header]));
        let mut host =
            Self { folder: log.parent().unwrap().into(), clock: 1000, next_seq: 0, turns: 0 };
        host.chat();
        host
    }

    pub fn has_session(&self) -> bool {
        self.folder.exists()
    }

    fn is_upgraded(&self) -> bool {
        self.folder.join(NEW_LOG).exists()
    }

    pub fn log(&self) -> PathBuf {
        self.folder.join(if self.is_upgraded() { NEW_LOG } else { OLD_LOG })
    }

    pub fn backups(&self) -> Vec<PathBuf> {
        let paths = fs::read_dir(&self.folder).unwrap().map(|entry| entry.unwrap().path());
        let is_backup = |path: &PathBuf| {
            let ending = path.extension().unwrap().to_str().unwrap();
            ["orig", "prev", "displaced-"].iter().any(|it| ending.starts_with(it))
        };
        let mut backups: Vec<_> = paths.filter(is_backup).collect();
        backups.sort();
        backups
    }

    /// Does nothing if the session will not open.
    pub fn chat(&mut self) {
        let Some(rows) = sound_rows(&self.log()) else { return };
        let events = |row: &Value| row["data"]["texts"].as_array().map_or(1, Vec::len);
        self.next_seq = rows[1..].iter().map(events).sum();
        self.turns = rows.iter().filter(|row| row["type"] == "turn/start").count();
        self.append_turn();
    }

    /// Only hosts that write row logs can do this. The lease stops the others.
    pub fn chat_without_reloading(&mut self) {
        if !self.is_upgraded() {
            self.append_turn();
        }
    }

    pub fn upgrade(&mut self) {
        let Some(mut rows) = sound_rows(&self.log()).filter(|_| !self.is_upgraded()) else {
            return;
        };
        rows.retain(|row| !row["type"].as_str().unwrap().contains("chunk"));
        rows[0]["version"] = 4.into();
        for (seq, row) in rows[1..].iter_mut().enumerate() {
            row["seq"] = seq.into();
            if row["type"] == "assistant/message" {
                row.as_object_mut().unwrap().remove("sourceEventSeqs");
                row["data"]["stream"] = stream();
            }
        }
        fs::write(self.folder.join(NEW_LOG), [frame(&rows[..1]), frame(&rows[1..])].concat())
            .unwrap();
    }

    fn append_turn(&mut self) {
        self.turns += 1;
        self.clock += 1000;
        let turn = self.turns;
        let step = json!({ "turn": turn, "step": 1 });
        let message = |role: &str, source: Value| {
            let content = [json!({ "type": "text", "text": "w".repeat(TOKENS) })];
            json!({ "id": format!("{role}-{}", self.clock), "role": role, "content": content, "source": source })
        };
        let event = |kind: &str, data: Value| json!({ "type": kind, "seq": 0, "time": self.clock, "data": data });

        let mut question = event("user/message", message("user", json!({ "kind": "user" })));
        question["surfaceOp"] = "append".into();
        let mut rows = vec![
            event("turn/start", json!({ "turn": turn })),
            event("step/start", step.clone()),
            question,
        ];

        let mut answer = event("assistant/message", step.clone());
        answer["data"]["message"] =
            message("assistant", json!({ "kind": "model", "provider": "p", "model": "m" }));
        answer["surfaceOp"] = "append".into();
        if self.is_upgraded() {
            answer["data"]["stream"] = stream();
        } else {
            let first = self.next_seq + rows.len();
            answer["sourceEventSeqs"] = (first..first + TOKENS).collect();
            let mut token = event("assistant/chunk", step.clone());
            token["data"]["chunk"] = json!({ "type": "text-delta", "index": 0, "text": "w" });
            rows.extend(vec![token; TOKENS]);
        }
        let end = json!({ "turn": turn, "reason": { "kind": "completed" } });
        rows.extend([answer, event("step/end", step), event("turn/end", end)]);

        for row in &mut rows {
            row["seq"] = self.next_seq.into();
            self.next_seq += 1;
        }
        File::options().append(true).open(self.log()).unwrap().write_all(&frame(&rows)).unwrap();
    }
}

fn stream() -> Value {
    let delays: Vec<usize> = (1..TOKENS).map(|it| it * it % 97).collect();
    json!([{ "type": "text-chunks", "time0": 1, "index": 0, "dt": delays, "texts": vec!["w"; TOKENS] }])
}

fn frame(rows: &[Value]) -> Vec<u8> {
    let mut encoder = zstd::Encoder::new(Vec::new(), 1).unwrap();
    encoder.include_checksum(true).unwrap();
    rows.iter().for_each(|row| writeln!(encoder, "{row}").unwrap());
    encoder.finish().unwrap()
}
