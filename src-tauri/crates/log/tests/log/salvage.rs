use std::io::Cursor;

use dsh_vacuum_log::salvage::{Contents, Input, Jump, Missing, assemble};
use dsh_vacuum_log::{Encoding, Strategy};

use crate::support::{Log, frame, frame_per_line, rewritten};

fn read(bytes: &[u8], encoding: Encoding) -> Contents {
    Contents::read(Cursor::new(bytes), encoding, 0).unwrap()
}

fn contents(text: &str) -> Contents {
    read(text.as_bytes(), Encoding::Plain)
}

/// The last chain of the first file, continued by the second file if there is one and it fits.
fn assembled(
    files: &[&[u8]],
    encoding: Encoding,
    jumps: &[Jump],
    seed_length: Option<u64>,
) -> String {
    let read: Vec<Contents> = files.iter().map(|bytes| read(bytes, encoding)).collect();
    let start = read[0].chains(jumps).pop().unwrap();
    let tail = read.get(1).and_then(|log| log.continuations(&read[0], &start).pop());
    let input = |place: usize, chain| Input {
        source: Box::new(Cursor::new(files[place])),
        contents: &read[place],
        chain,
    };

    let mut out = Vec::new();
    assemble(
        input(0, &start),
        tail.as_ref().map(|it| input(1, it)),
        seed_length,
        encoding,
        &mut out,
    )
    .unwrap();
    String::from_utf8(if encoding == Encoding::Zstd {
        zstd::decode_all(&out[..]).unwrap()
    } else {
        out
    })
    .unwrap()
}

fn mended(text: &str) -> String {
    assembled(&[text.as_bytes()], Encoding::Plain, &[], None)
}

fn joined(backup: &str, log: &str) -> String {
    assembled(&[backup.as_bytes(), log.as_bytes()], Encoding::Plain, &[], None)
}

/// A log of one turn, and the text that its host appends for a second.
fn backup_and_next_turn() -> (String, String) {
    let mut log = Log::new(0);
    let backup = log.turn().text.clone();
    let next_turn = log.turn().text[backup.len()..].into();
    (backup, next_turn)
}

#[test]
fn every_whole_line_of_a_cut_or_zeroed_frame_is_kept() {
    let mut log = Log::new(0);
    while log.text.len() < 400_000 {
        log.turn();
    }
    let whole = frame(&log.text);
    let cut = &whole[..whole.len() - 20];
    let decodable = log.text.len() / (128 << 10) * (128 << 10);
    for damaged in [cut, &[cut, &[0; 20]].concat()] {
        let text = assembled(&[damaged], Encoding::Zstd, &[], None);
        assert_eq!(text, log.text[..=log.text[..decodable].rfind('\n').unwrap()]);
    }
}

#[test]
fn reading_goes_on_past_garbage_and_counts_it() {
    let (backup, next_turn) = backup_and_next_turn();
    let damaged = [frame_per_line(&backup), b"garbage".into(), frame(&next_turn)].concat();
    assert_eq!(assembled(&[&damaged], Encoding::Zstd, &[], None), backup.clone() + &next_turn);

    let found = read(&damaged, Encoding::Zstd);
    assert!(!found.is_intact());
    assert_eq!(
        contents(&backup).lacks(&[&found]),
        Missing { turns: 1, messages: 2, unreadable_bytes: 7 }
    );
}

#[test]
fn a_cleaned_or_repaired_log_lacks_nothing() {
    let (backup, next_turn) = backup_and_next_turn();
    let log = backup + &next_turn;
    assert!(contents(&rewritten(&log, Strategy::Clean)).lacks(&[&contents(&log)]).is_empty());

    let without_ids = log.replace(r#""id":"u""#, r#""no":"u""#);
    assert_ne!(without_ids, log);
    assert!(contents(&log).lacks(&[&contents(&without_ids)]).is_empty());
    let other_ids = log.replace(r#""id":"u""#, r#""id":"other""#);
    assert_eq!(contents(&log).lacks(&[&contents(&other_ids)]).messages, 2);
}

#[test]
fn a_stale_append_continues_the_backup_or_is_renumbered() {
    let (backup, next_turn) = backup_and_next_turn();
    let slimmed = rewritten(&backup, Strategy::Clean);
    let broken = slimmed.clone() + &next_turn;
    assert_eq!(joined(&backup, &broken), backup.clone() + &next_turn);

    let jump = Jump { from: contents(&backup).next_seq(), to: contents(&slimmed).next_seq() };
    let closed = contents(&assembled(&[broken.as_bytes()], Encoding::Plain, &[jump], None));
    assert!(closed.is_intact() && closed.lacks(&[&contents(&broken)]).is_empty());
    assert_eq!(mended(&broken), slimmed, "an unknown jump is not closed");
}

#[test]
fn later_turns_fit_a_backup_only_if_seqs_were_kept() {
    let (backup, next_turn) = backup_and_next_turn();
    let repacked = rewritten(&backup, Strategy::KeepSeqs) + &next_turn;
    assert_eq!(joined(&backup, &repacked), backup.clone() + &next_turn);
    let slimmed = rewritten(&repacked, Strategy::Clean);
    assert_eq!(joined(&backup, &slimmed), backup);
    assert_eq!(contents(&backup).lacks(&[&contents(&slimmed)]).turns, 1);
}

#[test]
fn of_two_writers_only_markers_and_repeats_are_dropped() {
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
        assert_eq!(mended(&broken), backup.clone() + &next_turn);
    }
    assert_eq!(mended(&[&*backup, &next_turn, &next_turn].concat()), backup + &next_turn);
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
    assert_eq!(contents(&pruned.text).corrected_seed_length(&contents(&backup)), Some(4));
    assert_eq!(
        contents(&rewritten(&backup, Strategy::KeepSeqs)).corrected_seed_length(&contents(&backup)),
        None
    );
    let mended = assembled(&[pruned.text.as_bytes()], Encoding::Plain, &[], Some(4));
    assert!(mended.starts_with(&pruned.text.lines().next().unwrap().replace(":11", ":4")));
}
