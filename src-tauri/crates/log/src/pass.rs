//! The middle stage of a shrink: each source row goes to the hasher and to the rewriter.

use crate::frames::{FRAME_TEXT_BYTES, lines, root_cause};
use crate::json::Splice;
use crate::rows::{Body, Row, RowParser};
use crate::verdict::Checker;
use crate::verify::{ContentDigest, ContentHasher};
use crate::{Error, Fault, Header, Method, Obstacle, Summary, Tally, Verdict};

/// Turns the rows of a log into the text of the new log.
pub(crate) trait RowRewriter: Send {
    fn row(&mut self, row: &Row, out: &mut Vec<u8>) -> Result<(), Error>;
    /// Writes any rows that are still buffered. `rows` is the number of rows that were read.
    fn finish(&mut self, rows: u64, out: &mut Vec<u8>) -> Result<Tally, Error>;
}

/// Decides from the tally whether the rewritten log is worth keeping.
pub(crate) type IsWorth<'a> = &'a (dyn Fn(&Tally) -> bool + Sync);

/// Parses the source, and gives each row to the rewriter, the hasher and the checker.
pub(crate) struct RewritePass {
    rows: RowParser,
    hasher: Option<ContentHasher>,
    rewriter: Box<dyn RowRewriter>,
    pub checker: Checker,
    pub summary: Summary,
    /// Set once the last row has been read.
    pub source_digest: Option<ContentDigest>,
}

impl RewritePass {
    pub fn new(header: &Header, method: Method, rewriter: Box<dyn RowRewriter>) -> Self {
        let tally = Tally::default();
        Self {
            rows: RowParser::new(header.version),
            hasher: Some(ContentHasher::new(header, method)),
            rewriter,
            checker: Checker::new(header),
            summary: Summary {
                version: header.version,
                method,
                tally,
                events: 0,
                turns: 0,
                title: None,
                verdict: Verdict::default(),
                result: None,
            },
            source_digest: None,
        }
    }

    /// Yields the text of each frame. The last is left out if the log is not worth rewriting.
    /// Most logs have only one frame, so those cost no encoding.
    pub fn texts(
        &mut self,
        mut blocks: impl Iterator<Item = Result<Vec<u8>, Error>> + Send,
        is_worth: IsWorth,
    ) -> impl Iterator<Item = Result<Vec<u8>, Error>> + Send {
        std::iter::from_fn(move || {
            let hasher = self.hasher.take()?;
            let text = self.next_text(hasher, &mut blocks);
            let text = text.map_err(|error| root_cause(error, &mut blocks));
            let declined = self.source_digest.is_some() && !is_worth(&self.summary.tally);
            (!declined).then_some(text)
        })
    }

    fn next_text(
        &mut self,
        mut hasher: ContentHasher,
        blocks: &mut impl Iterator<Item = Result<Vec<u8>, Error>>,
    ) -> Result<Vec<u8>, Error> {
        let mut text = Vec::with_capacity(FRAME_TEXT_BYTES + FRAME_TEXT_BYTES / 8);
        for block in blocks {
            for line in lines(&block?) {
                let row = self.rows.next(line)?;
                self.rewriter.row(&row, &mut text)?;
                hasher.row(&row).map_err(|_: Fault| Obstacle::OddReference { row: row.number })?;
                self.checker.row(&row);
                if let Body::Event(event) = &row.body {
                    self.summary.turns += u64::from(event.kind == b"turn/start");
                    self.summary.title = event.title().or(self.summary.title.take());
                }
            }
            if text.len() >= FRAME_TEXT_BYTES {
                self.hasher = Some(hasher);
                return Ok(text);
            }
        }
        self.summary.events = self.rows.next_seq();
        self.summary.tally = self.rewriter.finish(self.rows.count(), &mut text)?;
        self.source_digest = Some(hasher.finish(self.summary.events)?);
        Ok(text)
    }
}

/// The rewriter that copies every line.
pub(crate) struct Recompress;

impl RowRewriter for Recompress {
    fn row(&mut self, row: &Row, out: &mut Vec<u8>) -> Result<(), Error> {
        Splice::new(row.line, out).finish();
        Ok(())
    }

    fn finish(&mut self, rows: u64, _out: &mut Vec<u8>) -> Result<Tally, Error> {
        Ok(Tally::of_rows(rows, rows))
    }
}
