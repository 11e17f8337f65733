//! Identifies the events that every rewrite keeps, so that two versions of a log can be compared.

use crate::json::Value;
use crate::rows::{Event, Row};

/// What an event means for comparing two logs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum EventRole {
    TurnStart,
    TurnEnd,
    StepEnd,
    /// What a host writes merely for opening a session: its marker, and a crashed turn's closing.
    Reopening,
    InterruptedTurnEnd,
    Other,
}

/// Where an event is, and enough of it to recognise it under another seq.
#[derive(Clone, Copy)]
pub(super) struct EventFingerprint {
    pub row: u64,
    pub seq: u64,
    pub time: i64,
    kind_hash: u32,
    pub role: EventRole,
}

impl EventFingerprint {
    pub fn of(row: &Row, event: &Event) -> Self {
        let inner = |outer: Option<Value<'_>>, key, prefix: &[u8]| {
            outer.and_then(|it| it.get(key)?.string()).is_some_and(|it| it.starts_with(prefix))
        };
        let role = match event.kind {
            b"turn/start" => EventRole::TurnStart,
            b"turn/end" if inner(event.field("reason"), "kind", b"interrupted") => {
                EventRole::InterruptedTurnEnd
            }
            b"turn/end" => EventRole::TurnEnd,
            b"step/end" => EventRole::StepEnd,
            b"session/end-seed" => EventRole::Reopening,
            b"tool/result" if inner(event.message(), "id", b"interrupted-tool-result-") => {
                EventRole::Reopening
            }
            _ => EventRole::Other,
        };
        let kind_hash = xxhash_rust::xxh3::xxh3_64(event.kind) as u32;
        Self { row: row.number, seq: row.seq, time: event.time, kind_hash, role }
    }

    /// Whether both are the same event, under whatever seqs.
    pub fn is_like(&self, other: &Self) -> bool {
        (self.time, self.kind_hash) == (other.time, other.kind_hash)
    }
}

/// Whether the fingerprint at `place` records nothing but that a host opened the session.
pub(super) fn is_reopening(fingerprints: &[EventFingerprint], place: usize) -> bool {
    let role = |place| fingerprints.get(place).map(|it: &EventFingerprint| it.role);
    match role(place) {
        Some(EventRole::Reopening | EventRole::InterruptedTurnEnd) => true,
        Some(EventRole::StepEnd) => role(place + 1) == Some(EventRole::InterruptedTurnEnd),
        _ => false,
    }
}
