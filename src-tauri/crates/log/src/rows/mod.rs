//! The lines after the header, as typed views of their bytes.

mod chunk;
mod event;
mod members;
pub(crate) mod plugin_events;
pub(crate) mod references;
pub(crate) mod renumber;
mod seq_map;
mod stream;
pub(crate) mod surface;
pub(crate) mod vocabulary;

pub(crate) use chunk::{Block, Chunk, ChunkRole, DeltaKey, DeltaKind, Deltas, Step};
pub(crate) use event::{Event, push_span};
pub(crate) use members::Members;
pub(crate) use seq_map::SeqMap;
pub(crate) use stream::{RunField, Stream, StreamRun};

use crate::json::{Scanner, Value};
use crate::{Fault, has_rows};

/// One parsed line.
pub(crate) struct Row<'a> {
    /// The line's place in the log, counted from 1.
    pub number: u64,
    pub line: &'a [u8],
    pub root: Value<'a>,
    pub seq: u64,
    pub seq_value: Value<'a>,
    /// More than one for a packed row.
    pub events: u64,
    pub body: Body<'a>,
}

/// What a line holds.
pub(crate) enum Body<'a> {
    /// Regular deltas: one `assistant/chunk`, or a packed row.
    Deltas(Deltas<'a>),
    /// Any other fragment of a row log.
    Chunk(Chunk<'a>),
    Event(Event<'a>),
}

/// A line whose seq has not been checked yet.
struct ParsedLine<'a> {
    seq: Value<'a>,
    events: u64,
    body: Body<'a>,
}

/// Parses lines one after another, and counts them and their events.
pub(crate) struct RowParser {
    has_rows: bool,
    scanner: Scanner,
    joined: Vec<u8>,
    scratch: event::Scratch,
    number: u64,
    next_seq: u64,
}

impl RowParser {
    pub fn new(version: u32) -> Self {
        Self {
            has_rows: has_rows(version),
            scanner: Scanner::default(),
            joined: Vec::new(),
            scratch: event::Scratch::default(),
            number: 1,
            next_seq: 0,
        }
    }

    /// Lines parsed, the header aside.
    pub fn count(&self) -> u64 {
        self.number - 1
    }

    pub fn next_seq(&self) -> u64 {
        self.next_seq
    }

    /// Parses the next line, whose seq must follow the one before.
    #[inline(always)]
    pub fn next<'a>(&'a mut self, line: &'a [u8]) -> Result<Row<'a>, Fault> {
        let expected = self.next_seq;
        let row = self.next_at_any_seq(line)?;
        row.seq_fault(expected).map_or(Ok(row), Err)
    }

    pub fn next_at_any_seq<'a>(&'a mut self, line: &'a [u8]) -> Result<Row<'a>, Fault> {
        self.number += 1;
        let number = self.number;
        let root = self.scanner.scan(line).map_err(|error| Fault::of_json(error, number))?;
        self.joined.clear();
        let parsed = parse(root, self.has_rows, &mut self.joined, &mut self.scratch);
        let ParsedLine { seq: seq_value, events, body } =
            parsed.ok_or(Fault::NotAnEvent { row: number })?;
        let seq = seq_value.count().ok_or(Fault::NotAnEvent { row: number })?;
        self.next_seq = seq + events;
        Ok(Row { number, line, root, seq, seq_value, events, body })
    }
}

impl Row<'_> {
    pub fn seq_fault(&self, expected: u64) -> Option<Fault> {
        let row = self.number;
        let found = self.seq;
        match found.cmp(&expected) {
            std::cmp::Ordering::Equal => None,
            std::cmp::Ordering::Greater => Some(Fault::SeqGap { row, expected, found }),
            std::cmp::Ordering::Less => Some(Fault::SeqStepsBack { row, expected, found }),
        }
    }
}

#[inline(always)]
fn parse<'a>(
    root: Value<'a>,
    has_rows: bool,
    joined: &'a mut Vec<u8>,
    scratch: &'a mut event::Scratch,
) -> Option<ParsedLine<'a>> {
    // DSH writes the type first, which saves a search on nearly every line.
    let first = root.members().next().filter(|(key, _)| *key == b"type");
    let kind = first.map(|(_, kind)| kind).or_else(|| root.get("type"))?.string()?;
    if has_rows && let Some(kind) = DeltaKind::of_packed(kind) {
        return chunk::parse_packed(root, kind, joined);
    }
    let (seq, event) = Event::parse(root, has_rows, joined, scratch)?;
    let is_chunk = has_rows && event.kind == b"assistant/chunk";
    let body = if is_chunk { chunk::parse_single(event) } else { Body::Event(event) };
    Some(ParsedLine { seq, events: 1, body })
}
