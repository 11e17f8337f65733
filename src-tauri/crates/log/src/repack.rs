//! Repack, for row logs: every event and seq stays, and each run of deltas becomes one row.

use crate::json::{MAX_SAFE_INTEGER, Splice, push_integer};
use crate::pass::RowRewriter;
use crate::rows::{Body, DeltaKey, DeltaKind, Deltas, Row, Step};
use crate::{Error, Tally};

/// DSH packs no shorter run, since the packed row would be no smaller.
const SHORTEST_PACKED: u64 = 3;

/// The rewriter that packs runs of deltas.
#[derive(Default)]
pub(crate) struct Repack {
    seed_length: Option<u64>,
    run: OpenRun,
    rows_written: u64,
}

/// The run of deltas that is being collected.
#[derive(Default)]
struct OpenRun {
    step: Step,
    key: DeltaKey<Vec<u8>>,
    seq: u64,
    first_time: i64,
    last_time: i64,
    events: u64,
    rows: u64,
    strings: Vec<u8>,
    delays: Vec<u8>,
    /// The original rows, kept while the run may still be too short to pack.
    lines: Vec<u8>,
}

impl Repack {
    pub fn new(seed_length: Option<u64>) -> Self {
        Self { seed_length, ..Self::default() }
    }

    fn continues_run(&self, row: &Row, deltas: &Deltas) -> bool {
        let run = &self.run;
        let crosses_seed = |seed| (run.seq + 1..row.seq + row.events).contains(&seed);
        run.rows > 0
            && (run.step, run.key.borrowed()) == (deltas.step, deltas.key)
            && (deltas.members.first_time - run.last_time).abs() <= MAX_SAFE_INTEGER
            && !self.seed_length.is_some_and(crosses_seed)
    }

    fn close_run(&mut self, out: &mut Vec<u8>) {
        let run = &mut self.run;
        if run.stays_unchanged() {
            out.extend_from_slice(&run.lines);
            self.rows_written += run.rows;
        } else {
            run.write_packed(out);
            self.rows_written += 1;
        }
        run.rows = 0;
        run.events = 0;
        for buffer in [&mut run.strings, &mut run.delays, &mut run.lines] {
            buffer.clear();
        }
    }
}

impl OpenRun {
    fn stays_unchanged(&self) -> bool {
        self.rows == 1 || self.events < SHORTEST_PACKED
    }

    /// Each string and delay is stored with a comma before it.
    fn push(&mut self, row: &Row, deltas: &Deltas) {
        if self.rows == 0 {
            self.step = deltas.step;
            self.key = deltas.key.owned();
            self.seq = row.seq;
            self.first_time = deltas.members.first_time;
        } else {
            self.delays.push(b',');
            push_integer(&mut self.delays, deltas.members.first_time - self.last_time);
        }
        for (list, raw) in
            [(&mut self.strings, deltas.strings_raw), (&mut self.delays, deltas.delays_raw)]
        {
            if !raw.is_empty() {
                list.push(b',');
                list.extend_from_slice(raw);
            }
        }
        self.last_time = deltas.members.last.time;
        self.rows += 1;
        self.events += row.events;
        if self.stays_unchanged() {
            Splice::new(row.line, &mut self.lines).finish();
        }
    }

    fn write_packed(&self, out: &mut Vec<u8>) {
        let key = self.key.borrowed();
        out.extend_from_slice(br#"{"type":""#);
        out.extend_from_slice(key.kind.block_name());
        out.extend_from_slice(br#"-chunks","seq0":"#);
        push_integer(out, self.seq);
        out.extend_from_slice(br#","time0":"#);
        push_integer(out, self.first_time);
        self.step.write(out);
        key.write(out);
        out.extend_from_slice(br#","dt":["#);
        out.extend_from_slice(&self.delays[1..]);
        out.push(b']');
        key.write_call(out);
        let is_call = key.kind == DeltaKind::ToolCall;
        out.extend_from_slice(if is_call { br#","args":["# } else { br#","texts":["# });
        out.extend_from_slice(&self.strings[1..]);
        out.extend_from_slice(b"]}}\n");
    }
}

impl RowRewriter for Repack {
    fn row(&mut self, row: &Row, out: &mut Vec<u8>) -> Result<(), Error> {
        let Body::Deltas(deltas) = &row.body else {
            self.close_run(out);
            Splice::new(row.line, out).finish();
            self.rows_written += 1;
            return Ok(());
        };
        if !self.continues_run(row, deltas) {
            self.close_run(out);
        }
        self.run.push(row, deltas);
        Ok(())
    }

    fn finish(&mut self, rows: u64, out: &mut Vec<u8>) -> Result<Tally, Error> {
        self.close_run(out);
        Ok(Tally::of_rows(rows, self.rows_written))
    }
}
