//! The middle stage of a shrink: each source row goes to the witness and to the rewriter.

use crate::frames::{FRAME_TEXT_BYTES, lines, root_cause};
use crate::json::Splice;
use crate::rows::{Body, Row, Rows};
use crate::verify::{Testimony, Witness};
use crate::{Error, Fault, Header, Method, Obstacle, Summary, Tally};

pub(crate) trait Rewriter: Send {
    fn row(&mut self, row: &Row, out: &mut Vec<u8>) -> Result<(), Error>;
    /// Writes what is held back. `rows` came in.
    fn finish(&mut self, rows: u64, out: &mut Vec<u8>) -> Result<Tally, Error>;
}

pub(crate) type IsWorth<'a> = &'a (dyn Fn(&Tally) -> bool + Sync);

pub(crate) struct Pass {
    rows: Rows,
    witness: Option<Witness>,
    rewriter: Box<dyn Rewriter>,
    pub summary: Summary,
    pub ended: Option<(Tally, Testimony)>,
}

impl Pass {
    pub fn new(header: &Header, method: Method, rewriter: Box<dyn Rewriter>) -> Self {
        let tally = Tally::default();
        Self {
            rows: Rows::new(header.version),
            witness: Some(Witness::new(header, method)),
            rewriter,
            summary: Summary {
                version: header.version,
                method,
                tally,
                events: 0,
                turns: 0,
                title: None,
                result: None,
            },
            ended: None,
        }
    }

    /// The text of each frame. The last is withheld if the log is not worth it, which for most
    /// logs is the only one, so they cost no encoding.
    pub fn texts(
        &mut self,
        mut blocks: impl Iterator<Item = Result<Vec<u8>, Error>> + Send,
        is_worth: IsWorth,
    ) -> impl Iterator<Item = Result<Vec<u8>, Error>> + Send {
        std::iter::from_fn(move || {
            let witness = self.witness.take()?;
            let text = self.next_text(witness, &mut blocks);
            let text = text.map_err(|error| root_cause(error, &mut blocks));
            let declined = self.ended.as_ref().is_some_and(|(tally, _)| !is_worth(tally));
            (!declined).then_some(text)
        })
    }

    fn next_text(
        &mut self,
        mut witness: Witness,
        blocks: &mut impl Iterator<Item = Result<Vec<u8>, Error>>,
    ) -> Result<Vec<u8>, Error> {
        let mut text = Vec::with_capacity(FRAME_TEXT_BYTES + FRAME_TEXT_BYTES / 8);
        for block in blocks {
            for line in lines(&block?) {
                let row = self.rows.next(line)?;
                self.rewriter.row(&row, &mut text)?;
                witness.row(&row).map_err(|_: Fault| Obstacle::OddReference { row: row.number })?;
                if let Body::Event(event) = &row.body {
                    self.summary.turns += u64::from(event.kind == b"turn/start");
                    self.summary.title = event.title().or(self.summary.title.take());
                }
            }
            if text.len() >= FRAME_TEXT_BYTES {
                self.witness = Some(witness);
                return Ok(text);
            }
        }
        self.summary.events = self.rows.next_seq();
        self.summary.tally = self.rewriter.finish(self.rows.count(), &mut text)?;
        self.ended = Some((self.summary.tally, witness.finish(self.summary.events)?));
        Ok(text)
    }
}

pub(crate) struct Recompress;

impl Rewriter for Recompress {
    fn row(&mut self, row: &Row, out: &mut Vec<u8>) -> Result<(), Error> {
        Splice::new(row.line, out).finish();
        Ok(())
    }

    fn finish(&mut self, rows: u64, _out: &mut Vec<u8>) -> Result<Tally, Error> {
        Ok(Tally::of_rows(rows, rows))
    }
}
