//! The events that every rewrite keeps, by which two versions of a log can be laid side by side.

use crate::json::Value;
use crate::rows::{Event, Row};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mark {
    TurnStart,
    TurnEnd,
    StepEnd,
    /// What a host writes merely for opening a session: its marker, and a crashed turn's closing.
    Reopening,
    InterruptedTurnEnd,
    Other,
}

#[derive(Clone, Copy)]
pub(super) struct Landmark {
    pub row: u64,
    pub seq: u64,
    pub time: i64,
    kind_hash: u32,
    pub mark: Mark,
}

impl Landmark {
    pub fn of(row: &Row, event: &Event) -> Self {
        let inner = |outer: Option<Value<'_>>, key, prefix: &[u8]| {
            outer.and_then(|it| it.get(key)?.string()).is_some_and(|it| it.starts_with(prefix))
        };
        let mark = match event.kind {
            b"turn/start" => Mark::TurnStart,
            b"turn/end" if inner(event.field("reason"), "kind", b"interrupted") => {
                Mark::InterruptedTurnEnd
            }
            b"turn/end" => Mark::TurnEnd,
            b"step/end" => Mark::StepEnd,
            b"session/end-seed" => Mark::Reopening,
            b"tool/result" if inner(event.message(), "id", b"interrupted-tool-result-") => {
                Mark::Reopening
            }
            _ => Mark::Other,
        };
        let kind_hash = xxhash_rust::xxh3::xxh3_64(event.kind) as u32;
        Self { row: row.number, seq: row.seq, time: event.time, kind_hash, mark }
    }

    /// Whether both are the same event, under whatever seqs.
    pub fn is_like(&self, other: &Self) -> bool {
        (self.time, self.kind_hash) == (other.time, other.kind_hash)
    }
}

/// Whether the landmark at `place` records nothing but that a host opened the session.
pub(super) fn is_reopening(landmarks: &[Landmark], place: usize) -> bool {
    let mark = |place| landmarks.get(place).map(|it: &Landmark| it.mark);
    match mark(place) {
        Some(Mark::Reopening | Mark::InterruptedTurnEnd) => true,
        Some(Mark::StepEnd) => mark(place + 1) == Some(Mark::InterruptedTurnEnd),
        _ => false,
    }
}
