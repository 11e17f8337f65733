//! Identifies the events that every rewrite keeps, so that two versions of a log can be compared.

use xxhash_rust::xxh3::xxh3_64;

use crate::json::Value;
use crate::rows::Event;

/// What an event means for comparing two logs.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum EventRole {
    TurnStart,
    TurnEnd,
    Message,
    /// A message that waits for its turn.
    Queued,
    StepEnd,
    /// What a host writes merely for opening a session: its marker, and a crashed turn's closing.
    Reopening,
    InterruptedTurnEnd,
    Other,
}

/// Where an event is, and enough of it to recognise it under another seq.
///
/// An event's text is left out on purpose: a repaired event is still the same event.
#[derive(Clone, Copy)]
pub(super) struct EventFingerprint {
    pub seq: u64,
    pub time: i64,
    /// A hash of a message's id or of a turn's number.
    pub name: Option<u64>,
    kind_hash: u32,
    pub role: EventRole,
}

impl EventFingerprint {
    pub fn of(seq: u64, event: &Event) -> Self {
        let role = role_of(event);
        let name = match role {
            EventRole::TurnStart | EventRole::TurnEnd => event.field("turn").map(Value::raw),
            EventRole::Message => event.message().and_then(id_of),
            EventRole::Queued => event.field("inserted").and_then(|it| id_of(it.items().next()?)),
            _ => None,
        };
        let kind_hash = xxh3_64(event.kind) as u32;
        Self { seq, time: event.time, name: name.map(xxh3_64), kind_hash, role }
    }

    /// Whether both are the same event, under whatever seqs.
    pub fn is_like(&self, other: &Self) -> bool {
        self.time == other.time && self.kind_hash == other.kind_hash
    }
}

fn role_of(event: &Event) -> EventRole {
    let is_interrupted = || {
        let kind = event.field("reason").and_then(|reason| reason.get("kind")?.string());
        kind == Some(b"interrupted")
    };
    let is_placeholder = || {
        let id = event.message().and_then(id_of).unwrap_or_default();
        id.starts_with(b"interrupted-tool-result-") || id.starts_with(b"forked-tool-result-")
    };
    match event.kind {
        b"turn/start" => EventRole::TurnStart,
        b"turn/end" if is_interrupted() => EventRole::InterruptedTurnEnd,
        b"turn/end" => EventRole::TurnEnd,
        b"step/end" => EventRole::StepEnd,
        b"session/end-seed" => EventRole::Reopening,
        b"tool/result" if is_placeholder() => EventRole::Reopening,
        b"user/message" | b"assistant/message" | b"tool/result" => EventRole::Message,
        b"agent/inbox/spliced" => EventRole::Queued,
        _ => EventRole::Other,
    }
}

fn id_of<'a>(message: Value<'a>) -> Option<&'a [u8]> {
    message.get("id")?.string().filter(|id| !id.is_empty())
}

/// Whether the event at `place` records nothing but that a host opened the session.
pub(super) fn is_reopening(events: &[EventFingerprint], place: usize) -> bool {
    let role = |place| events.get(place).map(|it: &EventFingerprint| it.role);
    match role(place) {
        Some(EventRole::Reopening | EventRole::InterruptedTurnEnd) => true,
        Some(EventRole::StepEnd) => role(place + 1) == Some(EventRole::InterruptedTurnEnd),
        _ => false,
    }
}
