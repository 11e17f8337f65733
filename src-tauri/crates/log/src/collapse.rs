//! Collapse, for stream logs: each run keeps its text and the two times that DSH reads.

use crate::json::{Splice, push_integer};
use crate::pass::RowRewriter;
use crate::rows::{Body, Row, RunField, StreamRun};
use crate::{Error, Tally};

/// The rewriter that merges the members of each run.
#[derive(Default)]
pub(crate) struct Collapse {
    tally: Tally,
}

impl RowRewriter for Collapse {
    fn row(&mut self, row: &Row, out: &mut Vec<u8>) -> Result<(), Error> {
        let mut splice = Splice::new(row.line, out);
        if let Body::Event(event) = &row.body {
            self.tally.add_stream(&event.stream);
            for run in event.stream.runs.iter().filter(|run| run.removable() > 0) {
                for (span, part) in run.parts.clone() {
                    write_part(splice.replace(span), part, run, event.stream.joined(run));
                }
            }
        }
        splice.finish();
        Ok(())
    }

    fn finish(&mut self, _rows: u64, _out: &mut Vec<u8>) -> Result<Tally, Error> {
        Ok(self.tally)
    }
}

fn write_part(out: &mut Vec<u8>, part: RunField, run: &StreamRun, joined: &[u8]) {
    match part {
        RunField::Time => push_integer(out, run.token_time),
        RunField::Delays => {
            out.push(b'[');
            if let Some(visible) = run.visible {
                push_integer(out, visible.time - run.token_time);
            }
            out.push(b']');
        }
        RunField::Strings => {
            let (blank, rest) = joined.split_at(run.visible.map_or(0, |visible| visible.offset));
            out.extend_from_slice(b"[\"");
            if !blank.is_empty() {
                out.extend_from_slice(blank);
                out.extend_from_slice(b"\",\"");
            }
            out.extend_from_slice(rest);
            out.extend_from_slice(b"\"]");
        }
    }
}
