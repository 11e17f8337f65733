use std::io::Cursor;

use dsh_vacuum_log::{Encoding, Tally, survey};

use crate::support::{Log, frame_per_line};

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
