use std::fs;

use crate::user::{IGNORE_DSH, ROWS, STREAMS, User, assert_says};

pub fn tear(user: &User, id: &str) {
    let (log, bytes) = (user.log(id), fs::read(user.log(id)).unwrap());
    fs::write(log, &bytes[..bytes.len() - 20]).unwrap();
}

#[test]
fn check_is_quiet_until_there_is_damage_and_repairs_on_request() {
    let user = User::with(&[ROWS, STREAMS]);
    assert!(user.json(&["check"], 0).iter().all(|line| line["meaning"] == "note"));
    tear(&user, STREAMS);
    assert_says(
        &user.run(&["check"], 1),
        &["session.v3.jsonl.zstd", "middle of a write", "check --repair"],
    );
    assert_says(&user.run(&["check", "--repair", "--dry-run", IGNORE_DSH], 1), &["Verified"]);
    assert_says(&user.run(&["check", "--repair", IGNORE_DSH], 0), &["Repaired: 1", "displaced-1"]);
    assert_says(&user.run(&["check"], 0), &["No damage"]);
}

#[test]
fn rescue_ends_with_start_dsh() {
    let user = User::with(&[ROWS]);
    tear(&user, ROWS);
    assert_says(&user.run(&["clean", IGNORE_DSH], 0), &["fix the session", "dsh-vacuum check"]);
    assert_says(
        &user.run(&["rescue", "--session", ROWS, IGNORE_DSH], 0),
        &["Repaired", "Start DSH"],
    );
    fs::write(user.log(ROWS), "garbage").unwrap();
    assert_says(&user.run(&["rescue", "--session", ROWS, IGNORE_DSH], 2), &["not rescued"]);
    let folder = user.log(ROWS).parent().unwrap().to_owned();
    for backup in ["orig", "displaced-1"] {
        fs::remove_file(folder.join(format!("session.jsonl.zstd.{backup}"))).unwrap();
    }
    assert_says(&user.run(&["rescue", "--session", ROWS, IGNORE_DSH], 1), &["not rescued"]);
}

#[test]
fn a_clean_is_undone_and_its_backups_freed() {
    let user = User::with(&[ROWS]);
    let original = fs::read(user.log(ROWS)).unwrap();
    user.run(&["clean", IGNORE_DSH], 0);
    assert_says(
        &user.run(&["backups", "list"], 0),
        &["session.jsonl.zstd.orig", "turns: 3", "Backups: 1"],
    );
    assert_says(&user.run(&["restore", "--session", ROWS, IGNORE_DSH], 0), &["never clean"]);
    assert_eq!(fs::read(user.log(ROWS)).unwrap(), original);
    assert_eq!(user.json(&["clean", IGNORE_DSH], 0)[1]["status"], "kept");
    user.run(&["keep", "--off", "--session", ROWS], 0);
    assert_eq!(user.json(&["clean", "--dry-run", IGNORE_DSH], 0)[1]["status"], "would-vacuum");

    assert_says(&user.run(&["backups", "shrink"], 0), &["Freed"]);
    assert_says(&user.run(&["backups", "delete"], 2), &["Backups to delete: 2", "--yes"]);
    assert_eq!(user.json(&["backups", "list"], 0).len(), 2);
    user.run(&["backups", "delete", "--yes"], 0);
    assert_says(&user.run(&["backups", "list"], 0), &["no backups"]);
}

#[test]
fn a_question_that_gets_no_yes_changes_nothing_and_exits_with_2() {
    let user = User::with(&[ROWS]);
    let log = user.log(ROWS);
    user.run(&["clean", IGNORE_DSH], 0);
    let original = fs::read(log.with_added_extension("orig")).unwrap();
    let frame =
        original[..20_000].windows(4).rposition(|it| it == [0x28, 0xb5, 0x2f, 0xfd]).unwrap();
    fs::write(log.with_added_extension("orig"), &original[..frame]).unwrap();
    assert_says(
        &user.run(&["restore", "--session", ROWS, IGNORE_DSH], 2),
        &["would lack", "--yes"],
    );

    let damaged = [fs::read(&log).unwrap(), b"garbage".into()].concat();
    fs::write(&log, &damaged).unwrap();
    for command in
        [&["check", "--repair", IGNORE_DSH][..], &["rescue", "--session", ROWS, IGNORE_DSH]]
    {
        assert_says(&user.run(command, 2), &["cannot be read", "--yes"]);
    }
    assert_eq!(fs::read(&log).unwrap(), damaged);

    user.run(&["rescue", "--session", ROWS, "--yes", IGNORE_DSH], 0);
    assert_says(
        &user.run(&["backups", "delete", "--yes"], 0),
        &["may be turns", "--backup session.jsonl.zstd.displaced-1"],
    );
    user.run(&["backups", "delete", "--session", ROWS, "--backup", "displaced-1", "--yes"], 0);
    assert_says(&user.run(&["backups", "list"], 0), &["no backups"]);
}
