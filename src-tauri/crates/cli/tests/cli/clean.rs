use std::fs;

use crate::user::{IGNORE_DSH, ROWS, STREAMS, User, assert_says, printed};

#[test]
fn the_report_names_sessions_by_title_with_sizes_reasons_and_counters() {
    let user = User::with(&["rows-fork", STREAMS]);
    user.write("sessions/p/broken/session.jsonl.zstd", "");
    let preview = user.run(&["clean", "--dry-run", IGNORE_DSH], 1);
    assert_says(&preview, &["Nothing is changed", "Can be cleaned (2)", "wouldVacuum=2"]);
    let report = user.run(&["clean", IGNORE_DSH], 1);
    let line = report.lines().find(|line| line.contains("重构订单导出模块  [rows-fork]")).unwrap();
    assert!(line.contains(" kB → ") && preview.contains(line), "{report}");
    assert_says(
        &report,
        &[
            "sessions/p/broken/session.jsonl.zstd",
            "empty file",
            "deleting them frees",
            "scanned=3 handled=2 vacuumed=2",
        ],
    );
}

#[test]
fn json_is_the_journals_lines() {
    let user = User::with(&[ROWS, STREAMS]);
    let output = user.run(&["clean", "--json", "--file-limit", "1", IGNORE_DSH], 0);
    assert_eq!(output, fs::read_to_string(user.home().join("logs/session-vacuum.jsonl")).unwrap());
    assert_says(&output, &[r#""trigger":"cli""#, r#""session":"rows-tools""#, r#""notScanned":1"#]);
}

#[test]
fn wrong_usage_a_missing_home_and_broken_settings_exit_with_2() {
    let user = User::with(&[STREAMS]);
    user.run(&["clean", "--file-limit", "0"], 2);
    user.run(&["clean", "--force-slim"], 2);
    assert_says(&user.run(&["clean", "--session", "nope"], 2), &["no session with the id nope"]);
    let nowhere = user.temp().join("nowhere").display().to_string();
    assert_says(&user.run(&["clean", "--home", &nowhere], 2), &[&nowhere]);
    user.write("dsh-session-vacuum/config.json", r#"{"minRatio": "high"}"#);
    assert_says(&user.run(&["clean"], 2), &["config.json", "minRatio"]);
    assert_eq!(user.json(&["clean"], 2)[0]["mark"], "run-error");
}

#[test]
fn without_a_flag_or_variable_the_home_is_in_the_users_folder() {
    let user = User::with(&[STREAMS]);
    assert_says(
        &printed(user.command(&["clean", IGNORE_DSH]).env_remove("DSH_HOME"), 0),
        &["vacuumed=1"],
    );
}

#[test]
fn a_second_writer_exits_with_3() {
    let user = User::with(&[STREAMS]);
    let lock = fs::File::create(user.home().join("dsh-session-vacuum/run.lock")).unwrap();
    lock.lock().unwrap();
    for command in [
        &["clean"][..],
        &["check", "--repair"],
        &["backups", "shrink"],
        &["restore", "--session", STREAMS],
    ] {
        assert_says(&user.run(command, 3), &["Another run"]);
    }
}

#[test]
fn a_title_cannot_send_escape_sequences() {
    let user = User::with(&[]);
    let header = r#"{"type":"session","version":4,"id":"s","createdAt":1}"#;
    let title =
        r#"{"type":"session/title","seq":0,"time":1,"data":{"title":"a\u001b[2J\nb\u202e"}}"#;
    user.write("sessions/p/s/session.v4.jsonl", format!("{header}\n{title}\n"));
    assert_says(&user.run(&["clean"], 0), &["a [2J b   [s]"]);
}

#[cfg(target_os = "linux")]
#[test]
fn it_speaks_the_systems_language() {
    let user = User::with(&[STREAMS]);
    assert_says(&printed(user.command(&["clean"]).env("LANG", "zh_CN.UTF-8"), 0), &["已清理（1）"]);
}
