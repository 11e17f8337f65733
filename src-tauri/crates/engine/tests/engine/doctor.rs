use std::fs;

use dsh_vacuum_engine::log::Method;
use dsh_vacuum_engine::outcome::{Finding, Meaning, Remedy, Status};
use dsh_vacuum_engine::support::text::Language;
use dsh_vacuum_engine::{Progress, Reason, RepackReason};

use crate::actions::{fix_all, rescue};
use crate::recorded::{ROWS, Recorded, STREAMS, append, frame, frames, text};
use crate::scratch::explained;

pub fn only_finding(home: &Recorded, meaning: Meaning, remedy: Option<Remedy>) -> Finding {
    let [finding] = home.check().try_into().unwrap();
    assert_eq!((finding.meaning, &finding.remedy), (meaning, &remedy), "{finding:?}");
    explained(&finding);
    assert_ne!(meaning.sentence(Language::English), meaning.sentence(Language::Chinese));
    finding
}

/// The preview tells the truth, the log then has `expected` for its text, and the old one is kept.
fn assert_repairs(home: &Recorded, id: &str, finding: &Finding, expected: &str) {
    let damaged = home.bytes(id);
    let plan =
        home.engine.plan_fix_of(std::slice::from_ref(finding), &Progress::default()).unwrap();
    let preview = plan.items().next().unwrap();
    assert_eq!((&preview.finding, &finding.loss), (finding, &None));
    assert_eq!(home.bytes(id), damaged);
    assert!(fix_all(&home.engine).unwrap()[0].is_fixed());
    assert_eq!(home.bytes(id).len() as u64, preview.log.as_ref().unwrap().bytes);
    assert!(home.text(id) == expected && home.backup(id, "displaced-1") == Some(damaged));
    assert_eq!(home.check(), []);
}

#[test]
fn damage_that_costs_no_whole_line_is_mended() {
    for id in [ROWS, STREAMS] {
        let sound = Recorded::with(&[id]);
        let (bytes, text, turn) = (sound.bytes(id), sound.text(id), sound.next_turn(id));
        let seq = sound.preview().files[0].events_before.unwrap();
        let marker = frame(&format!(
            "{{\"type\":\"session/end-seed\",\"seq\":{seq},\"time\":1,\"data\":{{}}}}\n"
        ));
        let longer = text.clone() + &self::text(&turn);
        for (damaged, meaning, remedy, expected) in [
            ([&bytes, &turn[..30]].concat(), Meaning::MayNotOpen, Remedy::KeepWholeLines, &text),
            (
                [&bytes[..], &[0; 4096]].concat(),
                Meaning::WillNotOpen,
                Remedy::KeepWholeLines,
                &text,
            ),
            (frame(&text), Meaning::DshWillNotStart, Remedy::Reframe, &text),
            (
                [&bytes[..], &marker, &turn].concat(),
                Meaning::WillNotOpen,
                Remedy::DropDuplicates,
                &longer,
            ),
        ] {
            let home = Recorded::with(&[id]);
            fs::write(home.log(id), damaged).unwrap();
            assert_repairs(&home, id, &only_finding(&home, meaning, Some(remedy)), expected);
        }
    }
}

#[test]
fn a_turn_that_was_written_twice_is_kept_once() {
    let home = Recorded::with(&[ROWS]);
    let turn = home.add_turn(ROWS);
    let once = home.text(ROWS);
    append(&home.log(ROWS), &turn);
    let finding = only_finding(&home, Meaning::WillNotOpen, Some(Remedy::DropDuplicates));
    assert_repairs(&home, ROWS, &finding, &once);
}

#[test]
fn a_corrupt_log_is_restored_if_a_backup_is_sound_and_asks_if_turns_may_go() {
    let home = Recorded::with(&[STREAMS]);
    let (log, original) = (home.log(STREAMS), home.text(STREAMS));
    home.clean();
    let mut corrupt = home.bytes(STREAMS);
    corrupt[0] ^= 1;
    let restore = |loses_turns| {
        Some(Remedy::Restore { backup: "session.v3.jsonl.zstd.orig".into(), loses_turns })
    };

    fs::write(&log, [corrupt.clone(), frame("later\n")].concat()).unwrap();
    let finding = only_finding(&home, Meaning::DshWillNotStart, restore(true));
    assert_eq!(finding.loss, Some(Reason::MayLoseTurns));
    fs::write(&log, &corrupt).unwrap();
    assert_repairs(
        &home,
        STREAMS,
        &only_finding(&home, Meaning::DshWillNotStart, restore(false)),
        &original,
    );

    fs::write(&log, &corrupt).unwrap();
    fs::write(log.with_added_extension("orig"), "").unwrap();
    only_finding(&home, Meaning::DshWillNotStart, Some(Remedy::SetAside));
}

#[test]
fn what_stops_dsh_from_listing_is_named_by_its_path() {
    let sound = Recorded::with(&[ROWS]);
    let (bytes, text) = (sound.bytes(ROWS), sound.text(ROWS));
    let project = "sessions/--tmp-projects-notes-app--";
    let (plain, elsewhere) = (
        text.replacen(ROWS, "plain", 1),
        frames(&text.replacen("/tmp/projects/notes-app", "/x", 1)),
    );
    for (path, name, content, cause) in [
        (
            format!("{project}/rows-tools.bak"),
            "/session.jsonl.zstd",
            &bytes[..],
            "copied or renamed",
        ),
        (format!("{project}/old.jsonl.zstd"), "", &bytes, "directly in a project folder"),
        (format!("{project}/plain"), "/session.jsonl", plain.as_bytes(), "mixed"),
        ("sessions/--x--/rows-tools".into(), "/session.jsonl.zstd", &elsewhere, "same session id"),
    ] {
        let home = Recorded::with(&[ROWS]);
        home.scratch.write(&format!("{path}{name}"), content);
        let finding = only_finding(&home, Meaning::DshWillNotStart, Some(Remedy::SetAsidePath));
        assert!(finding.path == path && explained(&finding).contains(cause), "{finding:?}");
    }
}

/// A home whose log was slimmed while a host held it, and the text that the log should have.
pub fn with_stale_append(ids: &[&str]) -> (Recorded, String) {
    let home = Recorded::with(ids);
    let (original, turn) = (home.bytes(ROWS), home.next_turn(ROWS));
    home.clean();
    append(&home.log(ROWS), &turn);
    (home, text(&[original, turn].concat()))
}

#[test]
fn a_run_heals_a_stale_append_and_then_only_repacks_until_told() {
    let (home, whole) = with_stale_append(&[ROWS]);
    home.engine.set_never_clean(&[ROWS], true).unwrap();
    let preview = home.preview().files.remove(0);
    assert!(preview.status == Status::WouldHeal && !home.engine.repack_only().unwrap());
    let file = home.clean_one();
    assert!(explained(&file).contains("no turn was lost"));
    assert!(home.text(ROWS) == whole && file.bytes_after == preview.bytes_after);

    home.engine.set_never_clean(&[ROWS], false).unwrap();
    assert_eq!(home.clean_one().repack_reason, Some(RepackReason::HealedHome));
    home.engine.allow_slim().unwrap();
    assert_eq!(home.clean_one().method, Some(Method::Slim));
}

#[test]
fn the_plugins_stale_append_is_healed_only_on_request() {
    let (home, whole) = with_stale_append(&[ROWS]);
    fs::remove_file(home.log(ROWS).with_added_extension("vacuum-record")).unwrap();
    assert_eq!(home.clean_one().status, Status::PruneFailed);
    let heal = Remedy::Heal { backup: "session.jsonl.zstd.orig".into() };
    assert_repairs(&home, ROWS, &only_finding(&home, Meaning::WillNotOpen, Some(heal)), &whole);
}

#[test]
fn a_rescue_mends_and_cleans_a_fresh_small_torn_log() {
    let home = Recorded::with(&[ROWS]);
    fs::remove_file(home.scratch.path("dsh-session-vacuum/config.json")).unwrap();
    append(&home.log(ROWS), &home.next_turn(ROWS)[..30]);
    let torn = home.bytes(ROWS);
    let file = rescue(&home.engine, ROWS).unwrap().report.files.remove(0);
    assert_eq!(
        (file.status, file.method, file.mended),
        (Status::Vacuumed, Some(Method::Slim), true)
    );
    assert_eq!(
        file.disk_change_bytes as u64,
        file.bytes_after + file.backup_bytes - torn.len() as u64
    );
    assert_eq!((home.backup(ROWS, "displaced-1"), home.check()), (Some(torn), vec![]));
}
