use std::fs;
use std::process::Stdio;

use crate::user::{IGNORE_DSH, ROWS, STREAMS, User, assert_says};

#[test]
fn a_session_goes_to_standard_output_or_to_a_file() {
    let user = User::with(&[ROWS]);
    let printed = user.run(&["export", "--session", ROWS], 0);
    assert_says(&printed, &["## Turn 1", "### User", "was compacted here"]);
    assert!(!printed.contains("Reasoning"));
    assert_says(&user.run(&["export", "--session", ROWS, "--reasoning"], 0), &["Reasoning"]);

    let out = user.temp().join("对话.md");
    let lines = user.json(&["export", "--session", ROWS, "--out", out.to_str().unwrap()], 0);
    assert_eq!(lines[0]["turns"], printed.matches("\n## Turn ").count());
    assert_eq!(fs::read_to_string(out).unwrap(), printed);
    assert_says(&user.run(&["--json", "export", "--session", ROWS], 2), &["--out"]);
    user.run(&["export", "--session", "absent"], 2);
}

#[test]
fn damage_is_told_and_the_backup_can_be_exported_in_its_place() {
    let user = User::with(&[STREAMS]);
    user.run(&["clean", IGNORE_DSH], 0);
    fs::write(user.log(STREAMS), "not a log").unwrap();
    assert_says(&user.run(&["export", "--session", STREAMS], 1), &["could not be read"]);
    let backup = ["export", "--session", STREAMS, "--backup", "orig"];
    assert_says(&user.run(&backup, 0), &["## Turn 3"]);
}

#[test]
fn a_reader_that_goes_away_ends_the_export_quietly() {
    let user = User::with(&[STREAMS]);
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut command = user.command(&["export", "--session", STREAMS]);
    let output = command.stdout(writer).stderr(Stdio::piped()).output().unwrap();
    assert_eq!((output.status.code(), &*output.stderr), (Some(0), &[][..]));
}
