//! A user of their own, with a home of recorded sessions, a temp folder and a settings folder.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

pub const ROWS: &str = "rows-tools";
pub const STREAMS: &str = "streams-v3";
pub const IGNORE_DSH: &str = "--ignore-running-dsh";

pub struct User(TempDir);

impl User {
    /// Every recorded session whose id contains one of `ids`. Every log qualifies for a clean.
    pub fn with(ids: &[&str]) -> Self {
        let user = Self(TempDir::with_prefix("李 明").unwrap());
        let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../tests/fixtures/home");
        for (name, bytes) in files(&fixtures) {
            if ids.iter().any(|id| name.contains(id)) {
                user.write(&name, bytes);
            }
        }
        user.write(
            "dsh-session-vacuum/config.json",
            r#"{"liveWindowMs":0,"minChunkRows":0,"minRatio":0}"#,
        );
        fs::create_dir(user.temp()).unwrap();
        user
    }

    pub fn home(&self) -> PathBuf {
        self.0.path().join(".dsh")
    }

    pub fn temp(&self) -> PathBuf {
        self.0.path().join("temp")
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> PathBuf {
        let path = self.home().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, bytes).unwrap();
        path
    }

    pub fn log(&self, id: &str) -> PathBuf {
        let is_log = |name: &&String| {
            name.starts_with("sessions") && name.contains(id) && name.ends_with(".zstd")
        };
        self.home().join(files(&self.home()).keys().find(is_log).unwrap())
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        // The variable lets these tests judge another build, such as an earlier release.
        let program = std::env::var_os("DSH_VACUUM_PROGRAM")
            .unwrap_or(env!("CARGO_BIN_EXE_dsh-vacuum").into());
        let mut command = Command::new(program);
        command
            .args(arguments)
            .stdin(Stdio::null())
            .env("DSH_HOME", self.home())
            .env("LANG", "en_US.UTF-8");
        command.envs(["HOME", "USERPROFILE", "XDG_CONFIG_HOME"].map(|name| (name, self.0.path())));
        command.envs(["TMPDIR", "TEMP", "TMP"].map(|name| (name, self.temp())));
        for name in ["LANGUAGE", "LC_ALL", "LC_MESSAGES"] {
            command.env_remove(name);
        }
        command
    }

    /// What it printed, on both streams, having checked its exit status.
    pub fn run(&self, arguments: &[&str], status: i32) -> String {
        printed(&mut self.command(arguments), status)
    }

    pub fn json(&self, arguments: &[&str], status: i32) -> Vec<Value> {
        let output = self.command(arguments).arg("--json").output().unwrap();
        let text = String::from_utf8(output.stdout).unwrap();
        assert_eq!(output.status.code(), Some(status), "{text}");
        text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

pub fn printed(command: &mut Command, status: i32) -> String {
    let output = command.output().unwrap();
    let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    assert_eq!(output.status.code(), Some(status), "{text}");
    assert!(!text.contains("%{"), "{text}");
    text
}

#[track_caller]
pub fn assert_says(text: &str, parts: &[&str]) {
    parts.iter().for_each(|part| assert!(text.contains(part), "no {part:?} in:\n{text}"));
}

/// The content of each file under `root`, by its path from there.
pub fn files(root: &Path) -> BTreeMap<String, Vec<u8>> {
    let mut found = BTreeMap::new();
    for entry in fs::read_dir(root).unwrap().map(Result::unwrap) {
        let (name, path) = (entry.file_name().into_string().unwrap(), entry.path());
        if path.is_dir() {
            found.extend(
                files(&path).into_iter().map(|(inner, bytes)| (format!("{name}/{inner}"), bytes)),
            );
        } else {
            found.insert(name, fs::read(path).unwrap());
        }
    }
    found
}
