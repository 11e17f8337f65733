//! What Slim preserves: every other event but for its numbers, and what each number points at.

use std::collections::BTreeMap;
use std::ops::Range;

use super::ContentHashes;
use super::replies::ReplyHasher;
use crate::json::Value;
use crate::rows::surface::Surface;
use crate::rows::{Body, ChunkRole, Event, Row, SeqMap, Step, references};
use crate::{Fault, Rule};

const OWN_REPLY: u64 = u64::MAX;

/// Hashes a row log so that merging fragments and renumbering make no difference.
pub(super) struct SlimHasher {
    /// Until the first event after the inherited ones.
    seed_length: Option<u64>,
    /// From the seq of each event but fragments to its place among those, which Slim keeps.
    places: SeqMap,
    events: u64,
    /// The fingerprint of each user message, by its seq.
    user_messages: BTreeMap<u64, u64>,
    attempts: u64,
    surface: Surface,
    open: ReplyHasher,
    citable: Option<(Step, Vec<Range<u64>>)>,
}

impl SlimHasher {
    pub fn new(seed_length: Option<u64>) -> Self {
        Self {
            seed_length,
            places: SeqMap::default(),
            events: 0,
            user_messages: BTreeMap::new(),
            attempts: 0,
            surface: Surface::default(),
            open: ReplyHasher::default(),
            citable: None,
        }
    }

    pub fn row(&mut self, row: &Row, hashes: &mut ContentHashes) -> Result<(), Fault> {
        let step = match &row.body {
            Body::Deltas(deltas) => Some(deltas.step),
            Body::Chunk(chunk) => Some(chunk.step.unwrap_or_default()),
            Body::Event(event) => self.open.step.filter(|_| !event.ends_attempt()),
        };
        if step != self.open.step {
            self.close_attempt(hashes);
        }
        if self.seed_length.take_if(|length| row.seq + row.events > *length).is_some() {
            let splits_reply = self.open.step.is_some() && !matches!(row.body, Body::Event(_));
            self.note_seed(splits_reply, hashes);
        }
        self.open.step = step;
        match &row.body {
            Body::Deltas(deltas) => self.open.deltas(row, deltas, self.events),
            Body::Chunk(chunk) => {
                self.open.chunk(row, chunk, self.events, hashes);
                if matches!(chunk.role, ChunkRole::Finish) {
                    self.close_attempt(hashes);
                }
            }
            Body::Event(event) => {
                let broken = |rule| Fault::BrokenReference { row: row.number, rule };
                self.event(row, event, hashes).map_err(broken)?;
            }
        }
        Ok(())
    }

    pub fn finish(&mut self, hashes: &mut ContentHashes) {
        self.close_attempt(hashes);
        if self.seed_length.is_some() {
            self.note_seed(false, hashes);
        }
    }

    fn note_seed(&self, splits_reply: bool, hashes: &mut ContentHashes) {
        for number in [self.events, self.attempts, splits_reply.into()] {
            hashes.references.number(number);
        }
    }

    fn close_attempt(&mut self, hashes: &mut ContentHashes) {
        if let Some(step) = self.open.step {
            self.citable = Some((step, self.open.close(step, hashes)));
            self.attempts += 1;
        }
    }

    /// Hashes the messages that `messageSeqs` names, in any event. This does not use the table of
    /// references, so a plugin's field that the table overlooks still fails verification.
    fn hash_named_messages(&mut self, row: &Row, event: &Event, hashes: &mut ContentHashes) {
        if event.kind == b"user/message" {
            self.user_messages
                .insert(row.seq, event.field("id").map_or(0, Value::fingerprint) ^ self.events);
        }
        for seq in event.field("messageSeqs").into_iter().flat_map(Value::items) {
            let message = seq.count().and_then(|seq| self.user_messages.get(&seq));
            hashes.references.number(message.copied().unwrap_or_default());
        }
    }

    fn event(&mut self, row: &Row, event: &Event, hashes: &mut ContentHashes) -> Result<(), Rule> {
        self.surface.apply(row.seq, event)?;
        self.hash_named_messages(row, event, hashes);
        let reply = self.citable.take_if(|_| event.ends_attempt());
        let citation = event.sources.filter(|sources| {
            let cites = |(step, seqs): (Step, Vec<_>)| {
                Some(step) == event.step() && sources.spans == Some(&seqs)
            };
            event.kind == b"assistant/message" && reply.is_some_and(cites)
        });
        let references = references::of(event, citation.is_none());
        let targets = references::resolve(&references, &self.places).ok_or(Rule::Sources)?;
        let mut replaced: Vec<_> =
            targets.into_iter().map(|(value, to)| (value.span(), to)).collect();
        replaced.push((row.seq_value.span(), self.events));
        if let Some(sources) = citation {
            replaced.push((sources.value.span(), OWN_REPLY));
            hashes.has_source_form |= memchr::memchr(b'[', sources.value.items_raw()).is_some();
        }
        replaced.sort_unstable_by_key(|(span, _)| span.start);
        let mut hashed = 0;
        for (span, target) in replaced {
            hashes.events.field(&row.line[hashed..span.start]);
            hashes.references.number(target);
            hashed = span.end;
        }
        hashes.events.field(&row.line[hashed..]);
        self.places.insert(row.seq, self.events);
        self.events += 1;
        Ok(())
    }
}
