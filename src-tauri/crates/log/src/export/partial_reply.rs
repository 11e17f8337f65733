//! Joins the streamed fragments of a reply that never became a message.

use super::entry::{Block, Entry};
use super::events::type_of;
use crate::json::{Value, decode_string};

const FRAGMENT_TYPES: [&[u8]; 4] =
    [b"assistant/chunk", b"text-chunks", b"reasoning-chunks", b"tool-call-chunks"];

pub(super) fn is_fragment_type(kind: &[u8]) -> bool {
    FRAGMENT_TYPES.contains(&kind)
}

/// Tells most fragment rows without parsing them, since DSH writes `type` first.
pub(super) fn starts_like_fragment_row(line: &[u8]) -> bool {
    let Some(rest) = line.strip_prefix(br#"{"type":""#) else { return false };
    FRAGMENT_TYPES
        .iter()
        .any(|kind| rest.strip_prefix(*kind).is_some_and(|it| it.starts_with(b"\"")))
}

/// What a fragment is part of.
#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Text,
    Reasoning,
    ToolCall,
}

/// Neighbouring fragments of one block.
struct Part {
    kind: Kind,
    index: Option<u64>,
    tool: String,
    /// Still escaped, since a character may be split between two fragments.
    body: Vec<u8>,
}

/// The text of the fragments that have been added so far.
#[derive(Default)]
pub(super) struct PartialReply(Vec<Part>);

impl PartialReply {
    /// Takes a fragment row of a row log, or a record of a stream.
    pub fn add(&mut self, row: Value) {
        let data = row.get("data").unwrap_or(row);
        let (name, fields) = match data.get("chunk") {
            Some(chunk) => (type_of(chunk), chunk),
            None => (type_of(row), data),
        };
        let (kind, key) = match name {
            b"text-delta" => (Kind::Text, "text"),
            b"text-chunks" => (Kind::Text, "texts"),
            b"reasoning-delta" => (Kind::Reasoning, "text"),
            b"reasoning-chunks" => (Kind::Reasoning, "texts"),
            b"tool-call-delta" => (Kind::ToolCall, "argumentsDelta"),
            b"tool-call-chunks" => (Kind::ToolCall, "args"),
            _ => return,
        };
        let Some(value) = fields.get(key) else { return };
        let index = fields.get("index").and_then(Value::count);
        let mut part =
            self.0.pop_if(|last| last.kind == kind && last.index == index).unwrap_or_else(|| {
                let tool = fields.get("name").and_then(Value::text).unwrap_or_default();
                Part { kind, index, tool, body: Vec::new() }
            });
        part.body.extend(value.items().chain([value]).filter_map(Value::string).flatten());
        self.0.push(part);
    }

    /// `None` if the model had said nothing.
    pub fn into_entry(self) -> Option<Entry> {
        let block = |Part { kind, tool, body, .. }| match kind {
            Kind::Text => Block::Text(decode_string(&body)),
            Kind::Reasoning => Block::Reasoning(decode_string(&body)),
            Kind::ToolCall => Block::ToolCall { tool, arguments: decode_string(&body) },
        };
        let blocks: Vec<_> =
            self.0.into_iter().filter(|it| !it.body.is_empty()).map(block).collect();
        (!blocks.is_empty()).then_some(Entry::PartialReply(blocks))
    }
}
