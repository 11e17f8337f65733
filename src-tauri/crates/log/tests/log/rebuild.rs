use std::io::Cursor;

use dsh_vacuum_log::rebuild::{Joint, Mending, Tail, graft, mend};
use dsh_vacuum_log::{Encoding, Error, Plan, Tally, survey};

use crate::support::{Log, frame, frame_per_line, outline, rewritten};

fn mended(text: &str, mending: &Mending) -> Result<String, Error> {
    let mut out = Vec::new();
    mend(text.as_bytes(), Encoding::Plain, mending, &mut out)?;
    Ok(String::from_utf8(out).unwrap())
}

fn grafted(backup: &str, log: &str, tail: Tail) -> Result<String, Error> {
    let mut out = Vec::new();
    let joint = Joint { backup_rows: outline(backup).rows, tail };
    graft(backup.as_bytes(), (log.as_bytes(), joint), Encoding::Plain, &mut out)?;
    Ok(String::from_utf8(out).unwrap())
}

/// A log of one turn, and the text that its host appends for a second.
fn backup_and_next_turn() -> (String, String) {
    let mut log = Log::new(0);
    let backup = log.turn().text.clone();
    let next_turn = log.turn().text[backup.len()..].into();
    (backup, next_turn)
}

#[test]
fn mending_keeps_every_whole_line_of_a_torn_single_frame() {
    let mut log = Log::new(0);
    while log.text.len() < 400_000 {
        log.turn();
    }
    let (whole, mut out) = (frame(&log.text), Vec::new());
    let outline =
        mend(&whole[..whole.len() - 20], Encoding::Zstd, &Mending::default(), &mut out).unwrap();
    let text = String::from_utf8(zstd::decode_all(&out[..]).unwrap()).unwrap();
    let decodable = log.text.len() / (128 << 10) * (128 << 10);
    assert_eq!(text, log.text[..=log.text[..decodable].rfind('\n').unwrap()]);
    assert!(outline.is_sound());
}

#[test]
fn a_stale_append_is_grafted_onto_the_backup() {
    let (backup, next_turn) = backup_and_next_turn();
    let broken = rewritten(&backup, Plan::Clean) + &next_turn;
    let row = outline(&broken).stale_append(&outline(&backup)).unwrap();
    assert_eq!(grafted(&backup, &broken, Tail::FromRow(row)).unwrap(), backup.clone() + &next_turn);
    assert!(matches!(grafted(&backup, &broken, Tail::FromRow(row + 1)), Err(Error::Mismatch(_))));
}

#[test]
fn a_turn_in_the_new_numbering_forbids_healing() {
    let (backup, next_turn) = backup_and_next_turn();
    let mut log = Log { text: rewritten(&backup, Plan::Clean), seq: 7 };
    log.event("session/end-seed", "{}");
    assert!(outline(&(log.text.clone() + &next_turn)).stale_append(&outline(&backup)).is_some());
    log.prompt();
    assert!(outline(&(log.text + &next_turn)).stale_append(&outline(&backup)).is_none());
}

#[test]
fn later_turns_fit_a_backup_only_if_seqs_were_kept() {
    let (backup, next_turn) = backup_and_next_turn();
    let repacked = rewritten(&backup, Plan::KeepSeqs) + &next_turn;
    assert!(outline(&repacked).continues(&outline(&backup)));
    assert_eq!(
        grafted(&backup, &repacked, Tail::FromSeq(11)).unwrap(),
        backup.clone() + &next_turn
    );
    let slimmed = outline(&rewritten(&repacked, Plan::Clean));
    assert!(!slimmed.continues(&outline(&backup)));
    assert_eq!(slimmed.turns_missing_from(&outline(&backup)), 1);
}

#[test]
fn of_two_writers_only_markers_are_dropped() {
    let (backup, next_turn) = backup_and_next_turn();
    let mut reopened = Log { text: String::new(), seq: 11 };
    reopened.event("step/end", "{}");
    reopened.event("turn/end", r#"{"reason":{"kind":"interrupted"}}"#);
    reopened.event("session/end-seed", "{}");
    let (turn_start, rest) = next_turn.split_at(
        next_turn
            .find("assistant/message")
            .map(|at| next_turn[..at].rfind('\n').unwrap() + 1)
            .unwrap(),
    );
    for broken in [
        [&*backup, &reopened.text, &next_turn].concat(),
        [&*backup, turn_start, &reopened.text, rest].concat(),
    ] {
        let dropped_rows = outline(&broken).duplicate_rows().unwrap();
        assert_eq!(
            mended(&broken, &Mending { dropped_rows, seed_length: None }).unwrap(),
            backup.clone() + &next_turn
        );
    }
    assert_eq!(outline(&[&*backup, &next_turn, &next_turn].concat()).duplicate_rows(), None);
}

#[test]
fn a_seed_length_that_the_plugin_left_behind_is_found() {
    let mut log = Log::with_header(0, r#","seedLength":11"#);
    let backup = log.turn().turn().text.clone();
    let mut pruned = Log::with_header(0, r#","seedLength":11"#);
    for line in backup.lines().skip(1).filter(|line| !line.contains("chunk")) {
        let mut event: serde_json::Value = serde_json::from_str(line).unwrap();
        event["seq"] = pruned.seq.into();
        event.as_object_mut().unwrap().remove("sourceEventSeqs");
        pruned.row(&event.to_string(), 1);
    }
    assert_eq!(outline(&pruned.text).corrected_seed_length(&outline(&backup)), Some(4));
    assert_eq!(
        outline(&rewritten(&backup, Plan::KeepSeqs)).corrected_seed_length(&outline(&backup)),
        None
    );
    assert!(
        outline(
            &mended(&pruned.text, &Mending { seed_length: Some(4), ..Mending::default() }).unwrap()
        )
        .is_sound()
    );
}

#[test]
fn a_survey_reads_only_the_part_it_is_given() {
    let mut log = Log::new(0);
    let skipped = frame_per_line(&log.text).len();
    for _ in 0..5 {
        log.delta("a");
    }
    let mut bytes = frame_per_line(&log.text);
    let end = bytes.len() as u64;
    bytes[..skipped].fill(1);
    bytes.push(1);
    let earlier = Tally { removable: 10, ..Tally::default() };
    let tally =
        survey(Cursor::new(bytes), (Encoding::Zstd, 0), skipped as u64..end, earlier).unwrap();
    assert_eq!((tally.removable, tally.others), (14, 1));
}
