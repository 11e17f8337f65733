use std::fs;
use std::io::{ErrorKind, Write};

use dsh_vacuum_engine::clean::watch::{NoticeKind, Watcher};
use dsh_vacuum_engine::support::disk::Operation;

use crate::recorded::{ROWS, Recorded, STREAMS};

/// A new watcher each time, as after a restart.
fn notices(home: &Recorded) -> Vec<NoticeKind> {
    home.engine
        .poll(&mut Watcher::default())
        .unwrap()
        .into_iter()
        .map(|notice| notice.kind)
        .collect()
}

#[test]
fn a_crossing_is_told_once_and_again_only_after_a_clean() {
    for id in [ROWS, STREAMS] {
        let home = Recorded::with(&[id]);
        assert_eq!(notices(&home), [], "what was there at the start is no crossing");
        home.configure(r#","minChunkRows":400"#);
        for _ in 0..2 {
            home.add_turn(id);
            assert_eq!(home.clean().counters.vacuumed, 1);
            assert_eq!(notices(&home), []);
            home.add_turn(id);
            assert_eq!(notices(&home), []);
            home.add_turn(id);
            assert_eq!(notices(&home), [NoticeKind::Crossed]);
            home.add_turn(id);
            assert_eq!(notices(&home), []);
        }
    }
}

#[test]
fn an_unchanged_log_is_not_read_and_of_a_growing_one_only_the_new_frames() {
    let mut home = Recorded::with(&[ROWS]);
    home.configure(r#","minChunkRows":290"#);
    notices(&home);
    home.before(Operation::Read, ".zstd", || panic!("an unchanged log was opened"));
    notices(&home);

    home.engine.disk = Default::default();
    home.add_turn(ROWS);
    fs::File::options().write(true).open(home.log(ROWS)).unwrap().write_all(b"unreadable").unwrap();
    assert_eq!(notices(&home), [NoticeKind::Crossed]);
}

#[test]
fn a_newer_format_is_told_once_unless_watching_is_off() {
    let home = Recorded::with(&[ROWS]);
    home.scratch.write("sessions/p/s/session.v5.jsonl.zstd", "");
    home.configure(r#","enabled":false"#);
    assert_eq!(notices(&home), []);
    home.configure("");
    assert_eq!([notices(&home), notices(&home)], [vec![NoticeKind::NewerFormat], vec![]]);
}

#[test]
fn a_notice_is_not_repeated_while_it_cannot_be_saved() {
    let mut home = Recorded::with(&[ROWS]);
    home.scratch.write("sessions/p/s/session.v5.jsonl.zstd", "");
    home.before(Operation::Rename, "watch.json", || Err(ErrorKind::StorageFull.into()));
    let mut watcher = Watcher::default();
    let mut told = |home: &Recorded| home.engine.poll(&mut watcher).unwrap().len();
    assert_eq!([told(&home), told(&home)], [1, 0]);
    home.engine.disk = Default::default();
    assert_eq!((told(&home), notices(&home)), (0, vec![]));
}
