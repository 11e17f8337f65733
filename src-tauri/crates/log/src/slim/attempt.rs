//! The fragments of one model call, held until it ends. This is all the memory Slim needs.

use std::ops::Range;

use crate::rows::{
    Block, Body, Chunk, ChunkRole, DeltaKey, DeltaKind, Deltas, Row, Step, push_span,
};

/// The buffered rows of one model call.
#[derive(Default)]
pub(super) struct Attempt {
    /// `None` between attempts.
    pub step: Option<Step>,
    pub parts: Vec<AttemptPart>,
    /// The old seqs of its fragments.
    pub seqs: Vec<Range<u64>>,
    /// The rows that may be copied.
    pub lines: Vec<u8>,
    /// The payloads of all deltas, in order.
    pub payloads: Vec<u8>,
}

/// One or more consecutive rows of an attempt.
pub(super) enum AttemptPart {
    DeltaRun(DeltaRun),
    Chunk {
        copy: CopiedRow,
        index: Option<u64>,
        edge: Option<BlockEdge>,
    },
    /// An event between fragments, which keeps its place.
    Event {
        number: u64,
        line: Range<usize>,
    },
    Dropped,
}

/// A row that needs only a new seq.
#[derive(Clone)]
pub(super) struct CopiedRow {
    pub line: Range<usize>,
    pub seq_span: Range<usize>,
    pub seq: u64,
    pub events: u64,
}

/// The start or the end of a block.
pub(super) enum BlockEdge {
    Start(DeltaKind),
    End(Block<Range<usize>>),
}

/// Consecutive deltas of one block, which become one delta.
pub(super) struct DeltaRun {
    pub key: DeltaKey<Vec<u8>>,
    pub events: u64,
    pub payload: Range<usize>,
    pub first_time: i64,
    /// The place in the run, and the time, of its first token.
    pub token: Option<(u64, i64)>,
    pub last: LastDelta,
}

/// The last delta of a run. If it also ends the attempt, it must stay a separate event.
pub(super) struct LastDelta {
    pub time: i64,
    pub payload_start: usize,
    /// Its row, unless that was a packed one.
    pub copy: Option<CopiedRow>,
}

impl DeltaRun {
    /// Takes in the run that follows it directly.
    pub fn extend(
        &mut self,
        events: u64,
        payload_end: usize,
        token: Option<(u64, i64)>,
        last: LastDelta,
    ) {
        self.token = self.token.or(token.map(|(place, time)| (self.events + place, time)));
        self.events += events;
        self.payload.end = payload_end;
        self.last = last;
    }
}

impl Attempt {
    pub fn clear(&mut self) {
        self.step = None;
        self.parts.clear();
        self.seqs.clear();
        self.lines.clear();
        self.payloads.clear();
    }

    pub fn push_deltas(&mut self, row: &Row, deltas: &Deltas) {
        push_span(&mut self.seqs, row.seq..row.seq + row.events);
        let start = self.payloads.len();
        self.payloads.extend_from_slice(deltas.joined);
        let open_run = match self.parts.last_mut() {
            Some(AttemptPart::DeltaRun(run)) if run.key.borrowed() == deltas.key => Some(run),
            _ => None,
        };
        if let Some(superseded) = open_run.as_ref().and_then(|run| run.last.copy.as_ref()) {
            self.lines.truncate(superseded.line.start);
        }
        let members = &deltas.members;
        let token = members.token.map(|token| (token.position, token.time));
        let last = LastDelta {
            time: members.last.time,
            payload_start: start + members.last.offset,
            copy: (!deltas.packed).then(|| copy(&mut self.lines, row)),
        };
        match open_run {
            Some(run) => run.extend(row.events, self.payloads.len(), token, last),
            None => self.parts.push(AttemptPart::DeltaRun(DeltaRun {
                key: deltas.key.owned(),
                events: row.events,
                payload: start..self.payloads.len(),
                first_time: members.first_time,
                token,
                last,
            })),
        }
    }

    pub fn push_chunk(&mut self, row: &Row, chunk: &Chunk) {
        push_span(&mut self.seqs, row.seq..row.seq + row.events);
        let copy = copy(&mut self.lines, row);
        let in_copy = |part: &[u8]| {
            let start = part.first().and_then(|first| row.line.element_offset(first)).unwrap_or(0);
            copy.line.start + start..copy.line.start + start + part.len()
        };
        let edge = match &chunk.role {
            ChunkRole::Start(kind) => Some(BlockEdge::Start(*kind)),
            ChunkRole::End(Block { kind, id, name, text }) => Some(BlockEdge::End(Block {
                kind: *kind,
                id: in_copy(id),
                name: in_copy(name),
                text: in_copy(text),
            })),
            _ => None,
        };
        self.parts.push(AttemptPart::Chunk { copy, index: chunk.index, edge });
    }

    pub fn push_event(&mut self, row: &Row) {
        debug_assert!(matches!(row.body, Body::Event(_)));
        let line = copy(&mut self.lines, row).line;
        self.parts.push(AttemptPart::Event { number: row.number, line });
    }
}

fn copy(lines: &mut Vec<u8>, row: &Row) -> CopiedRow {
    let start = lines.len();
    lines.extend_from_slice(row.line);
    CopiedRow {
        line: start..lines.len(),
        seq_span: row.seq_value.span(),
        seq: row.seq,
        events: row.events,
    }
}
