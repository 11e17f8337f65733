//! The fragments of a row log. The upgrade folds them into the message that cites them.

use std::ops::Range;

use super::Cause;
use super::nesting::Nesting;
use super::reply::Reply;
use super::report::Report;
use crate::has_rows;
use crate::rows::{Chunk, ChunkRole, Deltas, Event, Row, Step, push_span};

/// The model call whose fragments are being read, and the seqs of all fragments so far.
pub(super) struct Citations {
    seed_length: u64,
    attempt: Option<Attempt>,
    earlier_fragments: Vec<Range<u64>>,
}

struct Attempt {
    step: Option<Step>,
    seqs: Vec<Range<u64>>,
    is_finished: bool,
    /// The row of its last fragment, if that lay outside its step.
    outside_at: Option<u64>,
    reply: Reply,
}

impl Citations {
    pub fn new(seed_length: Option<u64>) -> Self {
        Self { seed_length: seed_length.unwrap_or(0), attempt: None, earlier_fragments: Vec::new() }
    }

    #[inline]
    pub fn deltas(
        &mut self,
        row: &Row,
        deltas: &Deltas,
        nesting: &mut Nesting,
        report: &mut Report,
    ) {
        let reply = &mut self.fragment(row, Some(deltas.step), nesting, report).reply;
        reply.add_deltas(deltas.key, deltas.joined);
        if report.keeps_edits {
            reply.note_row(row, deltas.key.index);
        }
    }

    pub fn chunk(&mut self, row: &Row, chunk: &Chunk, nesting: &mut Nesting, report: &mut Report) {
        let attempt = self.fragment(row, chunk.step, nesting, report);
        attempt.is_finished = matches!(chunk.role, ChunkRole::Finish);
        let Some(data) = row.root.get("data") else { return };
        match data.get("chunk") {
            Some(chunk) => attempt.reply.add_chunk(chunk, report),
            None => attempt.reply.add_irregular_run(data, report),
        }
    }

    #[inline]
    fn fragment(
        &mut self,
        row: &Row,
        step: Option<Step>,
        nesting: &mut Nesting,
        report: &mut Report,
    ) -> &mut Attempt {
        if self.attempt.as_ref().is_some_and(|it| it.is_finished || it.step != step) {
            self.close(report);
        }
        let attempt = self.attempt.get_or_insert_with(|| Attempt {
            step,
            seqs: Vec::new(),
            is_finished: false,
            outside_at: None,
            reply: Reply::default(),
        });
        push_span(&mut attempt.seqs, row.seq..row.seq + row.events);
        attempt.outside_at = (!nesting.is_open(step)).then_some(row.number);
        nesting.pass_over();
        attempt
    }

    /// Ends an attempt that no message cites. The upgrade makes an event of it, inside its step.
    pub fn close(&mut self, report: &mut Report) {
        if let Some(row) = self.take(report).and_then(|attempt| attempt.outside_at) {
            report.add_at(row, Cause::OutsideStep, report.strict(), b"assistant/chunk", None);
        }
    }

    fn take(&mut self, report: &mut Report) -> Option<Attempt> {
        let attempt = self.attempt.take()?;
        let whole = attempt.seqs.first()?.start + 1..attempt.seqs.last()?.end;
        if whole.contains(&self.seed_length) {
            report.refuse_strictly(Cause::WrongForkMarker, b"seedLength");
        }
        self.earlier_fragments.extend(attempt.seqs.iter().cloned());
        Some(attempt)
    }

    /// Returns the reply that `event` cites, if it is a message that cites one.
    pub fn event(&mut self, event: &Event, report: &mut Report) -> Option<Reply> {
        if !has_rows(report.version) {
            return None;
        }
        let cited = event.sources.map(|sources| sources.spans.unwrap_or_default());
        if event.kind != b"assistant/message" {
            if event.ends_attempt() {
                self.close(report);
            }
            if cited.is_some_and(|spans| spans.iter().any(|span| self.has_fragment_in(span))) {
                report.refuse_strictly(Cause::WrongReference, event.kind);
            }
            return None;
        }
        match (&self.attempt, cited) {
            (Some(attempt), _) if attempt.step != event.step() => {}
            (Some(attempt), Some(spans)) if spans == attempt.seqs => {
                return Some(self.take(report)?.reply);
            }
            (_, Some([])) | (None, None) => {}
            _ => report.refuse_strictly(Cause::WrongCitation, event.kind),
        }
        self.close(report);
        None
    }

    fn has_fragment_in(&self, span: &Range<u64>) -> bool {
        let next = self.earlier_fragments.partition_point(|it| it.end <= span.start);
        self.earlier_fragments.get(next).is_some_and(|it| it.start < span.end)
    }
}
