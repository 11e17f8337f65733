//! The known reasons for which a newer DSH refuses to upgrade a log that its own host loads.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::json::Value;
use crate::obstacle::excerpt;
use crate::rows::{Body, ChunkRole, Event, Row, vocabulary};
use crate::{Header, has_rows};

const UPGRADABLE_DESCRIPTOR: u64 = 3;

/// Why a newer DSH will not upgrade a log.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(tag = "reason", rename_all = "kebab-case", rename_all_fields = "camelCase")]
pub enum Refusal {
    OldSubagentDescriptor {
        row: u64,
    },
    PluginEvent {
        row: u64,
        name: String,
    },
    UnexpectedKey {
        row: u64,
        name: String,
    },
    /// A packed tool call with an empty `id` or `name`.
    IrregularPackedRow {
        row: u64,
    },
}

pub(super) fn refusal_of_header(header: &Header) -> Option<Refusal> {
    let name = header.unknown_key.clone().filter(|_| has_rows(header.version))?;
    Some(Refusal::UnexpectedKey { row: 1, name })
}

pub(super) fn refusal_of_row(row: &Row, version: u32) -> Option<Refusal> {
    let unexpected = |name| Refusal::UnexpectedKey { row: row.number, name: excerpt(name) };
    let event = match &row.body {
        Body::Deltas(_) => return None,
        Body::Chunk(chunk) if matches!(chunk.role, ChunkRole::IrregularPacked) => {
            return Some(Refusal::IrregularPackedRow { row: row.number });
        }
        Body::Chunk(chunk) => return chunk.unknown_key.map(unexpected),
        Body::Event(event) => event,
    };
    let keys = vocabulary::data_keys(event.kind);
    let is_known = keys.is_some()
        || match version {
            0 => vocabulary::is_prerelease(event.kind),
            1 => false,
            2 => vocabulary::came_with_streams(event.kind),
            3 => vocabulary::came_with_streams(event.kind) || event.is_ignorable(),
            _ => true,
        };
    if !is_known {
        return Some(Refusal::PluginEvent { row: row.number, name: excerpt(event.kind) });
    }
    if version == 0
        && event.kind == b"subagent/descriptor"
        && event.field("version").and_then(Value::count) != Some(UPGRADABLE_DESCRIPTOR)
    {
        return Some(Refusal::OldSubagentDescriptor { row: row.number });
    }
    let keys = keys.filter(|_| has_rows(version))?;
    event.unknown_key.or_else(|| unexpected_data_key(event, keys)).map(unexpected)
}

fn unexpected_data_key<'a>(event: &Event<'a>, keys: &str) -> Option<&'a [u8]> {
    // DSH converts the shapes from before its first release, and v1 added one key.
    if event.is_surface() && event.message().is_none() {
        return None;
    }
    let also = match event.kind {
        b"turn/start" => "trigger",
        b"session-log-deepseek/delivery-accepted" => "sessionFormatVersion",
        _ => "",
    };
    let is_expected = |key: &[u8]| keys.split(' ').chain([also]).any(|it| it.as_bytes() == key);
    event.data?.members().map(|(key, _)| key).find(|key| !is_expected(key))
}
