//! What Slim preserves of one model call: its blocks as DSH assembles them, and two times.

use std::collections::BTreeMap;
use std::ops::Range;

use super::ContentHashes;
use crate::hasher::RunningHash;
use crate::rows::{Block, Chunk, ChunkRole, DeltaKind, Deltas, Row, Step, push_span};

/// Assembles and hashes the fragments of one model call.
#[derive(Default)]
pub(super) struct ReplyHasher {
    /// `None` between attempts.
    pub step: Option<Step>,
    seqs: Vec<Range<u64>>,
    /// In the order of their first mention.
    blocks: Vec<AssembledBlock>,
    block_places: BTreeMap<u64, usize>,
    token_time: Option<i64>,
    last_time: i64,
    /// How many other events came before its first and its last fragment.
    between: Option<(u64, u64)>,
}

/// One block of a reply, as far as it has been read.
#[derive(Default)]
struct AssembledBlock {
    index: u64,
    kind: Option<DeltaKind>,
    id: Vec<u8>,
    name: Vec<u8>,
    joined: RunningHash,
    /// The digest of its first `block-end`, which overrules the deltas.
    ended: Option<u128>,
}

impl ReplyHasher {
    pub fn deltas(&mut self, row: &Row, deltas: &Deltas, events_before: u64) {
        let members = &deltas.members;
        let key = deltas.key;
        self.fragment(row, members.token.map(|it| it.time), members.last.time, events_before);
        let block = self.block(key.index);
        block.kind.get_or_insert(key.kind);
        block.joined.stream(deltas.joined);
        for (kept, given) in [(&mut block.id, key.id), (&mut block.name, key.name)] {
            if !given.is_empty() && kept != given {
                given.clone_into(kept);
            }
        }
    }

    pub fn chunk(
        &mut self,
        row: &Row,
        chunk: &Chunk,
        events_before: u64,
        hashes: &mut ContentHashes,
    ) {
        self.fragment(row, chunk.token_time, chunk.last_time, events_before);
        match (&chunk.role, chunk.index.map(|index| self.block(index))) {
            (ChunkRole::Start(kind), Some(block)) => {
                block.kind.get_or_insert(*kind);
            }
            (ChunkRole::End(Block { kind, id, name, text }), Some(block)) => {
                let mut joined = RunningHash::default();
                joined.stream(text);
                block.ended.get_or_insert(block_digest(Some(*kind), id, name, &joined));
            }
            _ => {
                let seq = row.seq_value.span();
                hashes.replies.field(&row.line[..seq.start]);
                hashes.replies.field(&row.line[seq.end..]);
            }
        }
    }

    /// Hashes the reply, forgets it, and returns the seqs of its fragments.
    pub fn close(&mut self, step: Step, hashes: &mut ContentHashes) -> Vec<Range<u64>> {
        let reply = std::mem::take(self);
        let (first, last) = reply.between.unwrap_or_default();
        for number in [step.turn, step.step, first, last, reply.blocks.len() as u64] {
            hashes.replies.number(number);
        }
        for block in &reply.blocks {
            let from_deltas = block_digest(block.kind, &block.id, &block.name, &block.joined);
            hashes.replies.number(block.index);
            hashes.replies.stream(&from_deltas.to_le_bytes());
            hashes.replies.stream(&block.ended.unwrap_or(from_deltas).to_le_bytes());
        }
        hashes.times.time(reply.token_time.unwrap_or(i64::MIN));
        hashes.times.time(reply.last_time);
        reply.seqs
    }

    fn fragment(&mut self, row: &Row, token_time: Option<i64>, last_time: i64, events_before: u64) {
        push_span(&mut self.seqs, row.seq..row.seq + row.events);
        self.token_time = self.token_time.or(token_time);
        self.last_time = last_time;
        self.between.get_or_insert((events_before, 0)).1 = events_before;
    }

    fn block(&mut self, index: u64) -> &mut AssembledBlock {
        let place = *self.block_places.entry(index).or_insert(self.blocks.len());
        if place == self.blocks.len() {
            self.blocks.push(AssembledBlock { index, ..AssembledBlock::default() });
        }
        &mut self.blocks[place]
    }
}

fn block_digest(kind: Option<DeltaKind>, id: &[u8], name: &[u8], text: &RunningHash) -> u128 {
    let mut digest = RunningHash::default();
    digest.optional(kind.map(DeltaKind::block_name));
    digest.field(id);
    digest.field(name);
    digest.stream(&text.finish().to_le_bytes());
    digest.finish()
}
