//! Slim, for row logs: merges the fragments of each model call and renumbers what is left.

mod attempt;
mod obstacles;
mod renumber;
mod thinning;

use std::collections::BTreeSet;
use std::io::BufRead;

use self::attempt::Attempt;
use self::renumber::Renumber;
use crate::frames::lines;
use crate::json::Value;
use crate::obstacle::excerpt;
use crate::pass::RowRewriter;
use crate::rows::{Body, ChunkRole, Event, Row, RowParser, Step, plugin_events};
use crate::{Blocks, Error, Fault, Header, Obstacle, Tally};

/// The rewriter that merges fragments and renumbers.
pub(crate) struct Slim {
    forced: bool,
    /// The seqs of the user's messages, which are all that a plugin's event may name.
    user_messages: BTreeSet<u64>,
    attempt: Attempt,
    renumber: Renumber,
}

impl Slim {
    /// With `forced`, unknown event types and keys are no obstacle.
    pub fn new(header: &Header, forced: bool) -> Result<Self, Obstacle> {
        if let Some(name) = header.unknown_key.clone().filter(|_| !forced) {
            return Err(Obstacle::UnknownKey { row: 1, name });
        }
        Ok(Self {
            forced,
            user_messages: BTreeSet::new(),
            attempt: Attempt::default(),
            renumber: Renumber::new(header.seed_length),
        })
    }

    /// The header comes first but depends on the inherited events, so those are slimmed twice.
    pub fn new_seed_length(
        mut self,
        header: &Header,
        blocks: &mut Blocks<impl BufRead>,
    ) -> Result<u64, Error> {
        let mut rows = RowParser::new(header.version);
        let mut discarded = Vec::new();
        for block in blocks {
            for line in lines(&block?) {
                self.row(&rows.next(line)?, &mut discarded)?;
            }
            if let Some(length) = self.renumber.new_seed_length() {
                return Ok(length);
            }
            discarded.clear();
        }
        self.close_attempt(&mut discarded)?;
        let seed_length = header.seed_length.unwrap_or(0);
        let events = rows.next_seq();
        if seed_length > events {
            return Err(Fault::SeedPastEnd { seed_length, events }.into());
        }
        Ok(self.renumber.new_seed_length().unwrap_or(self.renumber.events_written()))
    }

    /// A listed type whose seqs name something else is not the event that we know.
    fn check_plugin_references(&mut self, row: &Row, event: &Event) -> Result<(), Obstacle> {
        if event.kind == b"user/message" {
            self.user_messages.insert(row.seq);
        }
        let mut seqs = plugin_events::listed_message_seqs(event).into_iter().flat_map(Value::items);
        if self.forced
            || seqs.all(|it| it.count().is_some_and(|seq| self.user_messages.contains(&seq)))
        {
            return Ok(());
        }
        Err(Obstacle::UnknownType { row: row.number, name: excerpt(event.kind) })
    }

    fn enter(&mut self, step: Step, out: &mut Vec<u8>) -> Result<(), Error> {
        if self.attempt.step != Some(step) {
            self.close_attempt(out)?;
            self.attempt.step = Some(step);
        }
        Ok(())
    }

    fn close_attempt(&mut self, out: &mut Vec<u8>) -> Result<(), Error> {
        if let Some(step) = self.attempt.step {
            thinning::thin(&mut self.attempt);
            self.renumber.attempt(step, &self.attempt, out)?;
            self.attempt.clear();
        }
        Ok(())
    }
}

impl RowRewriter for Slim {
    fn row(&mut self, row: &Row, out: &mut Vec<u8>) -> Result<(), Error> {
        if let Some(obstacle) = obstacles::find(row, self.forced) {
            return Err(obstacle.into());
        }
        if let Body::Event(event) = &row.body {
            self.check_plugin_references(row, event)?;
        }
        match &row.body {
            Body::Deltas(deltas) => {
                self.enter(deltas.step, out)?;
                self.attempt.push_deltas(row, deltas);
            }
            Body::Chunk(chunk) => {
                self.enter(chunk.step.ok_or(Obstacle::OddReference { row: row.number })?, out)?;
                self.attempt.push_chunk(row, chunk);
                if matches!(chunk.role, ChunkRole::Finish) {
                    self.close_attempt(out)?;
                }
            }
            Body::Event(event) if self.attempt.step.is_some() && !event.ends_attempt() => {
                self.attempt.push_event(row);
            }
            Body::Event(event) => {
                self.close_attempt(out)?;
                self.renumber.event(row, event, out)?;
            }
        }
        Ok(())
    }

    fn finish(&mut self, rows: u64, out: &mut Vec<u8>) -> Result<Tally, Error> {
        self.close_attempt(out)?;
        Ok(Tally::of_rows(rows, self.renumber.rows_written()))
    }
}
