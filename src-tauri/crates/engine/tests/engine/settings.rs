use std::fs;

use dsh_vacuum_engine::outcome::SettingsError;
use dsh_vacuum_engine::storage::settings::Settings;
use dsh_vacuum_engine::support::disk::Disk;
use serde_json::{Value, json};

use crate::scratch::{Scratch, explained};

const CONFIG: &str = "dsh-session-vacuum/config.json";

fn load(content: impl AsRef<[u8]>) -> Result<Settings, SettingsError> {
    let scratch = Scratch::new();
    scratch.write(CONFIG, content);
    Settings::load(&scratch.home())
}

#[test]
fn without_a_file_cleaning_is_on() {
    let scratch = Scratch::new();
    let settings = Settings::load(&scratch.home()).unwrap();
    assert!(settings.enabled && !settings.dry_run);
    assert_eq!(settings.journal_path(&scratch.home()), scratch.path("logs/session-vacuum.jsonl"));
}

#[test]
fn files_from_notepad_and_powershell_read_alike() {
    let text = "{\r\n  \"dryRun\":  true,\r\n  \"liveWindowMs\": 6E+5,\r\n  \"logFile\": \"日志.jsonl\"\r\n}";
    let log_file = "日志.jsonl".into();
    let expected =
        Settings { dry_run: true, live_window_ms: 600_000, log_file, ..Settings::default() };
    let marked = format!("\u{feff}{text}");
    let little: Vec<u8> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let big: Vec<u8> = marked.encode_utf16().flat_map(u16::to_be_bytes).collect();
    for content in [text.as_bytes(), marked.as_bytes(), &little, &big] {
        assert_eq!(load(content), Ok(expected.clone()));
    }
}

#[test]
fn a_broken_file_names_the_line_or_key() {
    for (content, said) in [
        (&b"{\n\"dryRun\": true,\n}"[..], "Line 3 "),
        (b"", "Line 1 "),
        (b"{\n\"logFile\": \"\xc8\xd5\xd6\xbe\"}", "UTF-8"),
        (b"[]", "JSON object"),
        (br#"{"DryRun": true}"#, "Spell it \"dryRun\""),
        (br#"{"dryRun": "true"}"#, "dryRun cannot be \"true\""),
        (br#"{"liveWindowMs": -1}"#, "liveWindowMs cannot be -1"),
        (br#"{"minChunkRows": 1.5}"#, "minChunkRows"),
        (br#"{"minRatio": 25}"#, "from 0 to 1"),
        (br#"{"httpPort": 70000}"#, "from 1 to 65535"),
        (br#"{"spillRoots": ["spill"]}"#, "full paths"),
        (br#"{"logFile": "logs/../Sessions/p/x.jsonl"}"#, "outside the sessions"),
        (br#"{"logFile": ""}"#, "logFile"),
        (&vec![b' '; 2 << 20], "larger than 1 MiB"),
    ] {
        let message = explained(&load(content).unwrap_err());
        assert!(message.contains(said) && message.contains("config.json"), "{message}");
    }
}

#[test]
fn every_key_is_checked() {
    let defaults = serde_json::to_value(Settings::default()).unwrap();
    assert_eq!(load(defaults.to_string()), Ok(Settings::default()));
    for key in defaults.as_object().unwrap().keys() {
        assert!(explained(&load(json!({ key: {} }).to_string()).unwrap_err()).contains(key));
    }
}

#[test]
fn saving_keeps_unknown_keys_and_mends_a_wrong_value() {
    let scratch = Scratch::new();
    let file = scratch.write(CONFIG, r#"{"preBoot": true, "enabled": "yes", "备注": [1]}"#);
    let settings = Settings { http_port: Some(3081), ..Settings::default() };
    settings.save(&scratch.home(), &Disk::default()).unwrap();
    let saved: Value = serde_json::from_slice(&fs::read(file).unwrap()).unwrap();
    assert_eq!(saved.to_string(), r#"{"preBoot":true,"enabled":true,"备注":[1],"httpPort":3081}"#);
}

#[test]
fn saving_writes_no_wrong_value_and_replaces_no_broken_file() {
    let scratch = Scratch::new();
    let wrong = Settings { min_ratio: 2.0, ..Settings::default() };
    assert!(wrong.save(&scratch.home(), &Disk::default()).is_err());
    assert!(!scratch.path(CONFIG).exists());
    let file = scratch.write(CONFIG, "{oops");
    assert!(Settings::default().save(&scratch.home(), &Disk::default()).is_err());
    assert_eq!(fs::read_to_string(file).unwrap(), "{oops");
}

#[test]
fn the_journal_cannot_be_a_file_that_holds_something_else() {
    let scratch = Scratch::new();
    scratch.write("notes.txt", "my notes");
    scratch.write("old.jsonl", "\u{feff}{\"t\":\"2026\",\"mark\":\"run-start\"}\r\n");
    scratch.write("empty.log", "");
    let is_accepted = |file: &str| {
        scratch.write(CONFIG, json!({ "logFile": file }).to_string());
        Settings::load(&scratch.home()).is_ok()
    };
    assert!(["old.jsonl", "empty.log", "new/journal.json"].into_iter().all(is_accepted));
    assert!(
        ![CONFIG, "notes.txt", "dsh-session-vacuum/State.json", "cordis.patch.yml"]
            .into_iter()
            .any(is_accepted)
    );
}
