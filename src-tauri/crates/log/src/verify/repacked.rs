//! What Repack preserves: every other line, and each delta's text, time and place.

use super::ContentHashes;
use crate::rows::{Body, DeltaKey, Row, Step};

/// Hashes a row log so that packing makes no difference.
#[derive(Default)]
pub(super) struct RepackHasher {
    run: Option<(Step, DeltaKey<Vec<u8>>)>,
    last_time: i64,
}

impl RepackHasher {
    /// Strings and delays are hashed as two endless lists, which packing only cuts differently.
    pub fn row(&mut self, row: &Row, hashes: &mut ContentHashes) {
        let Body::Deltas(deltas) = &row.body else {
            self.run = None;
            return hashes.events.field(row.line);
        };
        let key = deltas.key;
        if self.run.as_ref().is_none_or(|(step, it)| (*step, it.borrowed()) != (deltas.step, key)) {
            for number in [row.seq, deltas.step.turn, deltas.step.step, key.index, key.kind as u64]
            {
                hashes.events.number(number);
            }
            hashes.events.field(key.id);
            hashes.events.field(key.name);
            self.run = Some((deltas.step, key.owned()));
        }
        hashes.replies.stream(deltas.strings_raw);
        hashes.replies.stream(b",");
        let mut digits = itoa::Buffer::new();
        let gap = digits.format(deltas.members.first_time - self.last_time).as_bytes();
        for delays in [gap, deltas.delays_raw].into_iter().filter(|it| !it.is_empty()) {
            hashes.times.stream(delays);
            hashes.times.stream(b",");
        }
        self.last_time = deltas.members.last.time;
    }
}
