//! `list`, `aside`, `reclaim` and `spill`.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::time::{Instant, UNIX_EPOCH};

use serde_json::Value;

use crate::interruptions::KILLS_PER_JOB;
use crate::user::{IGNORE_DSH, ROWS, STREAMS, User, assert_says, files, printed};

const PARENT: &str = "streams-spawn";
/// Holds that session, its subagent and [`STREAMS`].
const PROJECT: &str = "projects-blog";

fn sessions(user: &User) -> Vec<(String, Vec<u8>)> {
    files(&user.home().join("sessions"))
        .into_iter()
        .filter(|(name, _)| !name.ends_with(".lock"))
        .collect()
}

#[test]
fn list_shows_sessions_and_what_a_clean_then_removes() {
    let user = User::with(&[STREAMS]);
    let text = user.run(&["list"], 0);
    assert_says(
        &text,
        &["/tmp/projects/blog", "[streams-v3]", "removable fragments", "`dsh-vacuum clean`"],
    );
    let lines = user.json(&["list"], 0);
    let session = lines.iter().find(|line| line["mark"] == "session").unwrap();
    user.run(&["clean", IGNORE_DSH], 0);
    assert_eq!(session["parts"]["content"], user.log(STREAMS).metadata().unwrap().len());
}

#[test]
fn list_and_clean_name_the_old_plugins_lines() {
    let user = User::with(&[STREAMS]);
    user.write(
        "profiles/web/cordis.patch.yml",
        "- insert:\n    - id: session-vacuum\n      name: dsh-session-vacuum\n",
    );
    for command in [&["list"][..], &["clean", "--dry-run"]] {
        assert_says(&user.run(command, 0), &["cordis.patch.yml", "Remove lines 1 to 3"]);
    }
}

#[test]
fn archived_sessions_go_aside_and_are_deleted_only_on_a_yes() {
    let user = User::with(&[PROJECT]);
    user.write("storages/workspace.json", r#"{"global":{"archivedSessionIds":["streams-spawn"]}}"#);
    let before = sessions(&user);
    assert_says(&user.run(&["aside", "add", "--session", "absent"], 2), &["absent"]);
    user.run(&["aside", "add", "--archived", IGNORE_DSH], 0);
    assert_eq!(sessions(&user).len(), 1);
    assert_says(&user.run(&["aside", "list"], 0), &[PARENT, "(+1)"]);
    assert_says(&user.run(&["aside", "delete", PARENT], 2), &["cannot be undone", "--yes"]);
    user.run(&["aside", "put-back", "--session", PARENT], 0);
    assert_eq!(sessions(&user), before);

    user.run(&["aside", "add", "--session", PARENT, IGNORE_DSH], 0);
    user.run(&["aside", "delete", "--all", "--yes"], 0);
    assert!(user.json(&["aside", "list"], 0).is_empty());
    user.run(&["aside", "put-back", PARENT], 2);
}

#[test]
fn killing_a_set_aside_or_a_put_back() {
    let add = ["aside", "add", "--session", PARENT, IGNORE_DSH];
    let put_back = ["aside", "put-back", "--all"];
    let user = User::with(&[PROJECT]);
    fs::remove_dir_all(user.log(STREAMS).parent().unwrap()).unwrap();
    let (before, began) = (sessions(&user), Instant::now());
    user.run(&add, 0);
    let (duration, rounds) = (began.elapsed(), KILLS_PER_JOB / 2);
    for round in 0..rounds {
        for (job, at_home) in [(&put_back[..], before.len()), (&add, 0)] {
            let mut child = user.command(job).stdout(Stdio::null()).spawn().unwrap();
            std::thread::sleep(duration * round / rounds);
            child.kill().unwrap();
            child.wait().unwrap();
            let everything = files(&user.home());
            assert!(
                before.iter().all(|(_, log)| everything.values().any(|bytes| bytes == log)),
                "round {round}"
            );
            if sessions(&user).len() != at_home {
                user.run(job, 0);
            }
            assert_eq!(sessions(&user), before[..at_home], "round {round}");
        }
    }
}

#[test]
fn reclaim_asks_first() {
    let user = User::with(&[ROWS]);
    let header = |version| {
        format!("{{\"type\":\"session\",\"version\":{version},\"id\":\"s\",\"createdAt\":1}}\n")
    };
    let old = user.write("sessions/_no-cwd/s/session.v3.jsonl", header(3));
    user.write("sessions/_no-cwd/s/session.v4.jsonl", header(4));
    assert_says(&user.run(&["reclaim", "--dry-run"], 0), &["session.v3.jsonl", "can go: 1"]);
    assert_says(&user.run(&["reclaim"], 2), &["older DSH", "--yes"]);
    assert!(old.exists());
    user.run(&["reclaim", "--yes", IGNORE_DSH], 0);
    assert!(!old.exists());
}

/// Saves a spill file with no `--root`, and makes it old.
fn old_spill(user: &User) -> PathBuf {
    let mut save =
        user.command(&["spill", "save", "--session", STREAMS, "--name", "结果.txt", "--json"]);
    save.stdin(File::open(user.write("input", "中文")).unwrap());
    // Rust's own choice on Windows, and not Node's.
    save.env("TMP", user.home());
    let saved: Value = serde_json::from_str(&printed(&mut save, 0)).unwrap();
    assert_eq!(saved["bytes"], 6);
    let file = PathBuf::from(saved["locator"].as_str().unwrap());
    assert!(file.starts_with(user.temp()));
    File::options().write(true).open(&file).unwrap().set_modified(UNIX_EPOCH).unwrap();
    file
}

#[test]
fn what_is_saved_is_shown_by_session_and_swept() {
    let user = User::with(&[STREAMS]);
    let (file, other) = (old_spill(&user), old_spill(&user));
    let sweep = |more: &[&str]| user.run(&[&["spill", "sweep", "--days", "30"], more].concat(), 0);
    assert_says(
        &sweep(&["--dry-run"]),
        &["[streams-v3]", "files: 2, from 19", "Files to delete: 2 (12 B)"],
    );
    sweep(&["--root", other.ancestors().nth(2).and_then(Path::to_str).unwrap()]);
    assert!(file.exists() && !other.exists());
    sweep(&[]);
    assert_eq!(fs::read_dir(user.temp()).unwrap().count(), 0);
    assert_says(&user.run(&["spill", "sweep", "--root", "absent"], 2), &["absent"]);
}

#[test]
fn a_sweep_needs_no_home_but_stops_at_broken_settings() {
    let user = User::with(&[]);
    let file = old_spill(&user);
    user.write("dsh-session-vacuum/config.json", r#"{"cleanupPeriodDays": "90"}"#);
    assert_says(&user.run(&["spill", "sweep"], 2), &["cleanupPeriodDays"]);
    assert!(file.exists());
    fs::remove_dir_all(user.home()).unwrap();
    printed(user.command(&["spill", "sweep", "--days", "1"]).env_remove("DSH_HOME"), 0);
    assert!(!file.exists());
}
