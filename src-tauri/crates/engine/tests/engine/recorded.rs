//! A throwaway home with copies of recorded sessions, and an engine that sees no DSH.

use std::collections::BTreeMap;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::SystemTime;

use dsh_vacuum_engine::clean::RunRequest;
use dsh_vacuum_engine::dsh::hosts::Process;
use dsh_vacuum_engine::log::{Encoding, inspect};
use dsh_vacuum_engine::outcome::{FileReport, Finding, Meaning, RunReport};
use dsh_vacuum_engine::support::disk::{Disk, Operation};
use dsh_vacuum_engine::{Engine, Progress};

use crate::scratch::Scratch;

/// The smallest recorded session of each kind.
pub const ROWS: &str = "rows-tools";
pub const STREAMS: &str = "streams-v3";

/// No two turns have the same time, as in real logs.
static TURNS_MADE: AtomicU64 = AtomicU64::new(0);

pub struct Recorded {
    pub scratch: Scratch,
    pub engine: Engine,
}

impl Recorded {
    /// Every session if `ids` is empty. Every log qualifies, however small and recent.
    pub fn with(ids: &[&str]) -> Self {
        let scratch = Scratch::new();
        let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../tests/fixtures/home");
        for (name, (bytes, _)) in snapshot(&fixtures) {
            if ids.is_empty() || ids.iter().any(|id| name.contains(id)) {
                scratch.write(&name, bytes);
            }
        }
        let engine =
            Engine { processes: Arc::new(Vec::<Process>::new()), ..Engine::new(scratch.home()) };
        let recorded = Self { scratch, engine };
        recorded.configure("");
        recorded
    }

    pub fn configure(&self, more: &str) {
        let config = format!(r#"{{"liveWindowMs":0,"minChunkRows":0,"minRatio":0{more}}}"#);
        self.scratch.write("dsh-session-vacuum/config.json", config);
    }

    pub fn log(&self, id: &str) -> PathBuf {
        self.engine.session(id).unwrap().log
    }

    pub fn bytes(&self, id: &str) -> Vec<u8> {
        fs::read(self.log(id)).unwrap()
    }

    pub fn text(&self, id: &str) -> String {
        text(&self.bytes(id))
    }

    pub fn backup(&self, id: &str, suffix: &str) -> Option<Vec<u8>> {
        fs::read(self.log(id).with_added_extension(suffix)).ok()
    }

    /// What follows the log's name in each file that is named after it.
    pub fn suffixes(&self, id: &str) -> Vec<String> {
        let files = self.engine.session(id).unwrap().files;
        let mut suffixes: Vec<_> =
            files.into_iter().map(|it| it.name.suffix).filter(|it| !it.is_empty()).collect();
        suffixes.sort();
        suffixes
    }

    pub fn run(&self, request: RunRequest) -> RunReport {
        self.engine.run(&request, &Progress::default(), &|_| {}).unwrap()
    }

    pub fn clean(&self) -> RunReport {
        self.run(RunRequest { journal: true, ..RunRequest::default() })
    }

    pub fn preview(&self) -> RunReport {
        self.run(RunRequest { dry_run: true, ..RunRequest::default() })
    }

    /// The report of a home with one session.
    pub fn clean_one(&self) -> FileReport {
        let [file] = self.clean().files.try_into().unwrap();
        file
    }

    /// Without the notes that the recorded project folders are not on this machine.
    pub fn check(&self) -> Vec<Finding> {
        let findings = self.engine.check(&[], &Progress::default()).unwrap();
        findings.into_iter().filter(|finding| finding.meaning != Meaning::Note).collect()
    }

    /// Has `action` happen just before each `operation` on a path that ends in `ending`.
    pub fn before(
        &mut self,
        operation: Operation,
        ending: &'static str,
        action: impl Fn() -> io::Result<()> + Send + Sync + 'static,
    ) {
        self.engine.disk = Disk::observed(move |seen, path| {
            if seen == operation && path.to_string_lossy().ends_with(ending) {
                action()
            } else {
                Ok(())
            }
        });
    }

    /// The frame that a host would append for one more turn, with fragments to clean.
    pub fn next_turn(&self, id: &str) -> Vec<u8> {
        let outline = inspect(&self.bytes(id)[..], Encoding::Zstd).unwrap();
        let first = outline.events;
        let time = 1_900_000_000_000 + TURNS_MADE.fetch_add(1, Ordering::Relaxed);
        let texts = vec![r#""word ""#; 300].join(",");
        let delays = (1..300).map(|it| (it * it % 97).to_string()).collect::<Vec<_>>().join(",");
        let turn = format!(r#""turn":{}"#, outline.turns() + 1);
        let step = format!(r#"{turn},"step":1"#);
        let mut events =
            vec![("turn/start", format!("{{{turn}}}")), ("step/start", format!("{{{step}}}"))];
        if self.engine.session(id).unwrap().has_rows() {
            let delta =
                format!(r#"{{{step},"chunk":{{"type":"text-delta","index":0,"text":"word "}}}}"#);
            events.extend(vec![("assistant/chunk", delta); 300]);
        } else {
            let run = format!(
                r#"{{"type":"text-chunks","time0":1,"index":0,"dt":[{delays}],"texts":[{texts}]}}"#
            );
            events.push(("assistant/attempt", format!(r#"{{{step},"stream":[{run}]}}"#)));
        }
        events.push(("step/end", format!("{{{step}}}")));
        events.push(("turn/end", format!(r#"{{{turn},"reason":{{"kind":"completed"}}}}"#)));
        let line = |(seq, (kind, data))| {
            format!("{{\"type\":\"{kind}\",\"seq\":{seq},\"time\":{time},\"data\":{data}}}\n")
        };
        frame(&(first..).zip(events).map(line).collect::<String>())
    }

    pub fn add_turns(&self, id: &str, count: usize) {
        (0..count).for_each(|_| _ = self.add_turn(id));
    }

    /// The turns that DSH would show.
    pub fn turns(&self, id: &str) -> u64 {
        inspect(&self.bytes(id)[..], Encoding::Zstd).unwrap().turns()
    }

    pub fn add_turn(&self, id: &str) -> Vec<u8> {
        let turn = self.next_turn(id);
        append(&self.log(id), &turn);
        turn
    }
}

pub fn append(log: &Path, bytes: &[u8]) {
    fs::File::options().append(true).open(log).unwrap().write_all(bytes).unwrap();
}

pub fn frame(text: &str) -> Vec<u8> {
    zstd::encode_all(text.as_bytes(), 1).unwrap()
}

/// The header in one frame and the rest in another.
pub fn frames(text: &str) -> Vec<u8> {
    let (header, body) = text.split_at(text.find('\n').unwrap() + 1);
    [frame(header), frame(body)].concat()
}

pub fn text(log: &[u8]) -> String {
    String::from_utf8(zstd::decode_all(log).unwrap()).unwrap()
}

pub fn dsh() -> Process {
    let command =
        ["node", "/usr/lib/node_modules/@deepseek-ai/dsh/lib/bin.js"].map(String::from).into();
    Process { pid: 4812, program: "node".into(), command, ..Process::default() }
}

/// The content and time of each file under `root`, by its path from there.
pub fn snapshot(root: &Path) -> BTreeMap<String, (Vec<u8>, SystemTime)> {
    let mut files = BTreeMap::new();
    for entry in fs::read_dir(root).unwrap().map(Result::unwrap) {
        let (name, path) = (entry.file_name().into_string().unwrap(), entry.path());
        if path.is_dir() {
            files.extend(
                snapshot(&path).into_iter().map(|(inner, file)| (format!("{name}/{inner}"), file)),
            );
        } else {
            files.insert(
                name,
                (fs::read(&path).unwrap(), fs::metadata(&path).unwrap().modified().unwrap()),
            );
        }
    }
    files
}
