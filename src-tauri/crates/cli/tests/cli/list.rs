use serde_json::json;

use crate::user::{User, assert_says};

/// A plain log of one event.
fn write_log(user: &User, id: &str, event: &str, data: &str) {
    let header = json!({ "type": "session", "version": 4, "id": id, "createdAt": 1, "cwd": "/w" });
    let event = format!(r#"{{"type":"{event}","seq":0,"time":1,"data":{data}}}"#);
    user.write(&format!("sessions/--w--/{id}/session.v4.jsonl"), format!("{header}\n{event}\n"));
}

fn write_titled(user: &User, id: &str, title: &str) {
    write_log(user, id, "session/title", &json!({ "title": title }).to_string());
}

#[test]
fn the_totals_and_the_largest_sessions_come_first_and_all_gives_the_rest() {
    let user = User::with(&[]);
    (1..=12).for_each(|number| write_titled(&user, &format!("s{number}"), &"a".repeat(number * 9)));
    let text = user.run(&["list"], 0);
    let places = ["in all", "Largest sessions, of 12", "[s12]", "[s3]", "/w", "list --all"]
        .map(|part| text.rfind(part).expect(part));
    assert!(places.is_sorted() && !text.contains("[s2]"), "{text}");
    assert_says(&user.run(&["list", "--all"], 0), &["[s1]", "[s12]"]);
}

#[test]
fn a_home_with_newer_sessions_is_pointed_out() {
    let user = User::with(&[]);
    assert!(!user.run(&["list"], 0).contains("Another DSH home"));
    user.write("../.dsh-community/sessions/--w--/s/session.jsonl", "");
    assert_says(&user.run(&["list"], 0), &["Another DSH home", ".dsh-community"]);
}

#[test]
fn a_huge_title_is_cut_short_wherever_it_is_printed() {
    let user = User::with(&[]);
    write_titled(&user, "long", &"题".repeat(100_000));
    for command in [&["list"][..], &["list", "--json"], &["clean"], &["clean", "--json"]] {
        let text = user.run(command, 0);
        assert!(text.len() < 10_000, "{command:?} printed {} bytes", text.len());
        assert!(text.contains("题…") || text.contains(r"\u9898\u2026"), "{text}");
    }
}

#[test]
fn a_line_with_too_many_values_is_reported_and_never_repaired() {
    let user = User::with(&[]);
    write_log(
        &user,
        "wide",
        "todo/write",
        &format!(r#"{{"todos":[{}0]}}"#, "0,".repeat(8_000_000)),
    );
    let before = crate::user::files(&user.home().join("sessions"));
    let output = user.command(&["check", "--repair", "--yes"]).output().unwrap();
    assert_says(&String::from_utf8_lossy(&output.stdout), &["Row 2 holds more values"]);
    assert!(crate::user::files(&user.home().join("sessions")) == before);
}
