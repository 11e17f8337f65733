//! Writes the surviving rows with new seqs, and points every reference at the same event.

use std::ops::Range;

use super::attempt::{Attempt, AttemptPart, CopiedRow, DeltaRun};
use crate::Obstacle;
use crate::json::{Splice, push_integer};
use crate::rows::renumber::renumber_citing;
use crate::rows::{Body, DeltaKind, Event, Row, RowParser, SeqMap, Step, push_span};

/// Numbers Slim's output from 0.
pub(super) struct Renumber {
    /// Old seq to new, for all events but fragments.
    map: SeqMap,
    next_seq: u64,
    rows_written: u64,
    seed_length: Option<u64>,
    new_seed_length: Option<u64>,
    /// The attempt that the next message may cite.
    reply: Option<CitableAttempt>,
}

/// The seqs of an attempt's fragments, before and after.
struct CitableAttempt {
    step: Step,
    old_seqs: Vec<Range<u64>>,
    new_seqs: Vec<Range<u64>>,
}

impl Renumber {
    pub fn new(seed_length: Option<u64>) -> Self {
        let map = SeqMap::default();
        Self { map, next_seq: 0, rows_written: 0, seed_length, new_seed_length: None, reply: None }
    }

    /// Known once an event after the inherited ones has been written.
    pub fn new_seed_length(&self) -> Option<u64> {
        self.new_seed_length
    }

    pub fn events_written(&self) -> u64 {
        self.next_seq
    }

    pub fn rows_written(&self) -> u64 {
        self.rows_written
    }

    pub fn attempt(
        &mut self,
        step: Step,
        attempt: &Attempt,
        out: &mut Vec<u8>,
    ) -> Result<(), Obstacle> {
        let (first, end) = (attempt.seqs[0].start, attempt.seqs[attempt.seqs.len() - 1].end);
        if self.seed_length.is_some_and(|seed| (first + 1..end).contains(&seed)) {
            return Err(Obstacle::SeedSplitsReply);
        }
        self.reach(first);
        let mut new_seqs = Vec::new();
        let mut rows = RowParser::new(0);
        for part in &attempt.parts {
            let seq = self.next_seq;
            match part {
                AttemptPart::Chunk { copy, .. } => self.copy(copy, attempt, out),
                AttemptPart::DeltaRun(run) => match &run.last.copy {
                    Some(copy) if run.events == 1 => self.copy(copy, attempt, out),
                    _ => self.merged_delta(step, run, attempt, out),
                },
                AttemptPart::Event { number, line } => {
                    let Ok(row) = rows.next_at_any_seq(&attempt.lines[line.clone()]) else {
                        unreachable!("the line was parsed before it was held")
                    };
                    let row = Row { number: *number, ..row };
                    if let Body::Event(event) = &row.body {
                        self.event(&row, event, out)?;
                    }
                    continue;
                }
                AttemptPart::Dropped => continue,
            }
            push_span(&mut new_seqs, seq..self.next_seq);
        }
        self.reply = Some(CitableAttempt { step, old_seqs: attempt.seqs.clone(), new_seqs });
        Ok(())
    }

    pub fn event(&mut self, row: &Row, event: &Event, out: &mut Vec<u8>) -> Result<(), Obstacle> {
        let odd = || Obstacle::OddReference { row: row.number };
        self.reach(row.seq);
        let reply = self.reply.take_if(|_| event.ends_attempt());
        let reply =
            reply.filter(|it| event.kind == b"assistant/message" && Some(it.step) == event.step());
        let citation = match (reply, event.sources) {
            (Some(reply), Some(sources)) if sources.spans == Some(&reply.old_seqs) => {
                Some(reply.new_seqs)
            }
            (Some(_), Some(sources)) if sources.spans != Some(&[]) => return Err(odd()),
            _ => None,
        };
        renumber_citing(row, self.next_seq, &self.map, citation.as_deref(), out).ok_or_else(odd)?;
        self.map.insert(row.seq, self.next_seq);
        self.wrote(1);
        Ok(())
    }

    fn reach(&mut self, old_seq: u64) {
        if self.seed_length.is_some_and(|seed| old_seq >= seed) {
            self.new_seed_length.get_or_insert(self.next_seq);
        }
    }

    fn wrote(&mut self, events: u64) {
        self.next_seq += events;
        self.rows_written += 1;
    }

    fn copy(&mut self, copy: &CopiedRow, attempt: &Attempt, out: &mut Vec<u8>) {
        let mut splice = Splice::new(&attempt.lines[copy.line.clone()], out);
        if copy.seq != self.next_seq {
            push_integer(splice.replace(copy.seq_span.clone()), self.next_seq);
        }
        splice.finish();
        self.wrote(copy.events);
    }

    fn merged_delta(&mut self, step: Step, run: &DeltaRun, attempt: &Attempt, out: &mut Vec<u8>) {
        let key = run.key.borrowed();
        out.extend_from_slice(br#"{"type":"assistant/chunk","seq":"#);
        push_integer(out, self.next_seq);
        out.extend_from_slice(br#","time":"#);
        push_integer(out, run.token.map_or(run.first_time, |(_, time)| time));
        step.write(out);
        out.extend_from_slice(br#","chunk":{"type":""#);
        out.extend_from_slice(key.kind.block_name());
        out.extend_from_slice(br#"-delta""#);
        key.write(out);
        key.write_call(out);
        let is_call = key.kind == DeltaKind::ToolCall;
        out.extend_from_slice(if is_call { br#","argumentsDelta":""# } else { br#","text":""# });
        out.extend_from_slice(&attempt.payloads[run.payload.clone()]);
        out.extend_from_slice(b"\"}}}\n");
        self.wrote(1);
    }
}
