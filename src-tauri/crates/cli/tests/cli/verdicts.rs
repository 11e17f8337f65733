//! `check` and `rescue` on logs that are intact but that DSH refuses.

use crate::user::{IGNORE_DSH, STREAMS, User, assert_says, files};

const PLUGIN_EVENT: &str = r#""type":"x/y","data":{}"#;
const OLD_DESCRIPTOR: &str =
    r#""type":"subagent/descriptor","data":{"mode":"one-shot","version":2,"provider":"p"}"#;

fn write_session(user: &User, id: &str, header: &str, event: &str) {
    let lines = [
        format!(
            r#"{{"type":"session","version":0,"id":"{id}","createdAt":1,"delegationDepth":0{header}}}"#
        ),
        format!(r#"{{"seq":0,"time":1,{event}}}"#),
    ];
    let frames = lines.map(|line| zstd::encode_all(format!("{line}\n").as_bytes(), 1).unwrap());
    user.write(&format!("sessions/_no-cwd/{id}/session.jsonl.zstd"), frames.concat());
}

/// A conversation with a plugin's event, and 30 subagents of DSH 0.1.0.
fn old_home(others: &[&str]) -> User {
    let user = User::with(others);
    write_session(&user, "main", "", PLUGIN_EVENT);
    for number in 0..30 {
        write_session(
            &user,
            &format!("child-{number}"),
            r#","parentSession":"main","origin":"subagent""#,
            OLD_DESCRIPTOR,
        );
    }
    user
}

#[test]
fn the_report_is_grouped_and_ends_with_totals_and_the_command_to_run() {
    let user = old_home(&[]);
    let report = user.run(&["check"], 1);
    assert!(report.lines().count() < 25 && report.find("main") < report.find("child"), "{report}");
    assert_says(
        &report,
        &["Row 2: x/y", "and 27 more subagents", "Damage found: 1.", "refuses: 30."],
    );
    assert!(report.ends_with("To repair 1, run: dsh-vacuum check --repair\n"), "{report}");
    assert_eq!(user.json(&["check"], 1).len(), 31);

    assert_says(
        &user.run(&["check", "--repair", IGNORE_DSH], 0),
        &["Repaired: 1.", "refuses: 31."],
    );
    assert!(
        user.run(&["check"], 0)
            .ends_with("To repair 31, run: dsh-vacuum check --repair --for-upgrade\n")
    );
}

#[test]
fn edits_for_an_upgrade_state_their_cost_first_and_ask_once_for_many() {
    let user = old_home(&[]);
    user.run(&["check", "--repair", IGNORE_DSH], 0);
    let before = files(&user.home().join("sessions"));

    let refused = user.run(&["check", "--repair", "--for-upgrade", IGNORE_DSH], 2);
    assert_eq!(refused.matches("Add --yes").count(), 2, "{refused}");
    assert!(files(&user.home().join("sessions")) == before);

    let done = user.run(&["check", "--repair", "--for-upgrade", "--yes", IGNORE_DSH], 0);
    assert!(done.find("cannot continue the subagent").unwrap() < done.find("Repaired").unwrap());
    assert_says(&done, &["Repaired: 31.", "No damage is left."]);
    assert_eq!(user.run(&["check"], 0), "No damage was found.\n");
}

#[test]
fn declining_the_edits_for_an_upgrade_still_mends_what_its_own_dsh_refuses() {
    for command in [&["check", "--repair"][..], &["rescue", "--session", "main"]] {
        let user = old_home(&[STREAMS]);
        user.run(&[command, &[IGNORE_DSH]].concat(), 2);
        let findings = user.json(&["check", "--session", "main"], 0);
        assert!(
            findings.len() == 31
                && findings.iter().all(|it| it["meaning"] == "refused-after-upgrade")
        );
    }
}

#[test]
fn a_rescue_says_for_which_dsh_the_session_is_ready() {
    let user = old_home(&[]);
    let rescue = ["rescue", "--session", "main", IGNORE_DSH];
    assert_says(&user.run(&rescue, 0), &["A newer DSH still refuses"]);
    assert_says(
        &user.run(&[&rescue[..], &["--for-upgrade", "--yes"]].concat(), 0),
        &["The session is ready."],
    );
}

#[test]
fn a_rescue_mends_what_its_first_repair_brings_to_light() {
    let user = User::with(&[]);
    write_session(&user, "main", "", PLUGIN_EVENT);
    let log = user.log("main");
    let text = zstd::decode_all(std::fs::File::open(&log).unwrap()).unwrap();
    std::fs::write(&log, zstd::encode_all(&text[..], 1).unwrap()).unwrap();
    user.run(&["rescue", "--session", "main", IGNORE_DSH], 0);
    user.run(&["check"], 0);
}
