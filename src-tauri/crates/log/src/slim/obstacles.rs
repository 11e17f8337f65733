//! Finds rows that may hold seqs in unknown places, or whose seqs must not change.

use crate::Obstacle;
use crate::json::Value;
use crate::obstacle::excerpt;
use crate::rows::{Body, ChunkRole, Event, Row, plugin_events, references, vocabulary};

pub(super) fn find(row: &Row, forced: bool) -> Option<Obstacle> {
    let (unknown_type, unknown_key) = match &row.body {
        Body::Deltas(_) => return None,
        Body::Chunk(chunk) => match chunk.role {
            ChunkRole::Unknown(kind) => (Some(kind), None),
            _ => (None, chunk.unknown_key),
        },
        Body::Event(event) => {
            if event.kind == b"session-log-deepseek/delivery-accepted" {
                return Some(Obstacle::Uploaded { row: row.number });
            }
            let has_id = |message: Value| message.get("id").is_some();
            let derives_id = event.is_surface() && !event.message().is_some_and(has_id);
            if derives_id || vocabulary::is_prerelease(event.kind) {
                return Some(Obstacle::MessageWithoutId { row: row.number });
            }
            let is_known = vocabulary::is_known(event.kind, 0)
                || (vocabulary::is_plugins(event.kind)
                    && plugin_events::has_only_known_seqs(event));
            (
                (!is_known).then_some(event.kind),
                event.unknown_key.or_else(|| unknown_seq_key(event)),
            )
        }
    };
    match (unknown_type, unknown_key) {
        _ if forced => None,
        (Some(name), _) => Some(Obstacle::UnknownType { row: row.number, name: excerpt(name) }),
        (_, name) => Some(Obstacle::UnknownKey { row: row.number, name: excerpt(name?) }),
    }
}

fn unknown_seq_key<'a>(event: &Event<'a>) -> Option<&'a [u8]> {
    let is_explained = |key: &[u8]| {
        references::holds_seqs(event.kind, key)
            || (key == b"seq" && event.kind.starts_with(b"tool-workflow/agent-"))
    };
    let in_data = seq_keys(event.data?).find(|key| !is_explained(key));
    let queued = event.field("inserted").into_iter().flat_map(Value::items);
    let sources = event.message().into_iter().chain(queued).filter_map(|it| it.get("source"));
    // `capturedThroughSeq` is a seq of another session, and DSH never looks it up.
    in_data.or_else(|| sources.flat_map(seq_keys).find(|key| *key != b"capturedThroughSeq"))
}

fn seq_keys<'a>(object: Value<'a>) -> impl Iterator<Item = &'a [u8]> {
    object.members().map(|(key, _)| key).filter(|key| plugin_events::may_name_seq(key))
}
