//! A home of hand-made logs, for what depends on headers and turns alone.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;
use std::sync::Arc;

use dsh_vacuum_engine::Engine;
use dsh_vacuum_engine::dsh::hosts::Process;
use serde_json::{Value, json};
use walkdir::WalkDir;

use crate::hosts::host_on;
use crate::scratch::Scratch;

impl Scratch {
    /// A plain log with a turn ending at each of `turns`, and `fields` added to its header.
    pub fn tiny_log(&self, id: &str, version: u32, turns: &[u64], fields: Value) -> PathBuf {
        let mut header = json!({ "type": "session", "version": version, "id": id, "createdAt": 1, "cwd": "/w", "delegationDepth": 0 });
        if version > 0 {
            header["isSeeded"] = false.into();
        }
        header.as_object_mut().unwrap().extend(fields.as_object().cloned().unwrap_or_default());
        let mut text = format!("{header}\n");
        let events = turns.iter().flat_map(|time| [("turn/start", time), ("turn/end", time)]);
        for (seq, (kind, time)) in events.enumerate() {
            let mut data = json!({ "turn": seq / 2 + 1 });
            if kind == "turn/end" {
                data["reason"] = json!({ "kind": "completed" });
            }
            text +=
                &format!("{}\n", json!({ "type": kind, "seq": seq, "time": time, "data": data }));
        }
        let generation = if version == 0 { String::new() } else { format!(".v{version}") };
        self.write(&format!("sessions/--w--/{id}/session{generation}.jsonl"), text)
    }

    pub fn tiny_session(&self, id: &str) -> PathBuf {
        self.tiny_log(id, 4, &[10], json!({}))
    }

    pub fn engine_alone(&self) -> Engine {
        Engine { processes: Arc::new(Vec::<Process>::new()), ..Engine::new(self.home()) }
    }

    pub fn engine_beside_dsh(&self) -> Engine {
        Engine { processes: Arc::new(vec![host_on(self.root())]), ..Engine::new(self.home()) }
    }

    /// The files under `relative` with their content, lock files aside.
    pub fn contents(&self, relative: &str) -> BTreeMap<PathBuf, Vec<u8>> {
        let entries = WalkDir::new(self.path(relative)).into_iter().flatten();
        let files =
            entries.filter(|it| it.file_type().is_file() && it.file_name() != "session.lock");
        files.map(|it| (it.path().into(), fs::read(it.path()).unwrap())).collect()
    }
}
