//! Rewrites a log and verifies the result, in one pass and in memory that does not follow its size.
//!
//! Four stages pull on each other: decode; parse, witness and rewrite; encode; write and verify.

use std::io::{BufRead, Seek};
use std::sync::Mutex;
use std::thread::Scope;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::collapse::Collapse;
use crate::frames::{Encoder, FRAME_TEXT_BYTES, Level, ahead, blocks_ahead, lines, root_cause};
use crate::json::Splice;
use crate::repack::Repack;
use crate::rows::{Body, Row, Rows};
use crate::slim::Slim;
use crate::verify::{Testimony, Witness};
use crate::{Blocks, Encoding, Error, Fault, Header, Obstacle, Sink, Tally, has_rows};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Method {
    Slim,
    Repack,
    Collapse,
    /// The same lines in large frames.
    Recompress,
}

/// What to do with a log. The format picks the method that does it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Plan {
    /// Slim or collapse. A row log that cannot be renumbered ends in [`Error::Obstacle`].
    Clean,
    /// As `Clean`, on a person's word that a plugin's events use DSH's names for seqs.
    ForceSlim,
    /// Repack or collapse: no seq changes.
    KeepSeqs,
    /// Repack or recompress, more tightly: no fragment is lost.
    KeepFragments,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Summary {
    pub version: u32,
    pub method: Method,
    pub tally: Tally,
    pub events: u64,
    pub turns: u64,
    pub title: Option<String>,
    /// `None` if the tally was not worth it. What was written by then is of no use.
    pub result: Option<Shrunk>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shrunk {
    pub bytes: u64,
    pub events: u64,
}

pub(crate) trait Rewriter: Send {
    fn row(&mut self, row: &Row, out: &mut Vec<u8>) -> Result<(), Error>;
    /// Writes what is held back. `rows` came in.
    fn finish(&mut self, rows: u64, out: &mut Vec<u8>) -> Result<Tally, Error>;
}

type IsWorth<'a> = &'a (dyn Fn(&Tally) -> bool + Sync);

/// Below this size, starting threads costs more than they save.
const THREADED_BYTES: u64 = 1 << 20;
/// From this size a log takes long enough to leave cores idle, unless it encodes two frames at once.
const WIDE_BYTES: u64 = 32 << 20;
/// That takes 20 MiB more, so one log at a time may.
static WIDE_TURN: Mutex<()> = Mutex::new(());

/// Writes the shrunk `source` to `sink`. Only a summary with a result vouches for those bytes.
/// The same source and plan always give the same bytes.
pub fn shrink(
    mut source: impl BufRead + Seek + Send,
    (encoding, plan): (Encoding, Plan),
    is_worth: IsWorth,
    sink: Sink,
) -> Result<Summary, Error> {
    let length = source.seek(std::io::SeekFrom::End(0)).map_err(Error::Read)?;
    source.rewind().map_err(Error::Read)?;
    let mut blocks = Blocks::new(&mut source, encoding);
    let header = blocks.sound_header()?;
    let (method, forced) = (plan.method(header.version), plan == Plan::ForceSlim);
    let mut seed_length = header.seed_length;
    if method == Method::Slim && seed_length.is_some_and(|length| length > 0) {
        let found = Slim::new(&header, forced)?.new_seed_length(&header, &mut blocks);
        seed_length = Some(found.map_err(|error| root_cause(error, &mut blocks))?);
        source.rewind().map_err(Error::Read)?;
        blocks = Blocks::new(&mut source, encoding);
        blocks.header()?;
    }
    let rewriter: Box<dyn Rewriter> = match method {
        Method::Slim => Box::new(Slim::new(&header, forced)?),
        Method::Repack => Box::new(Repack::new(seed_length)),
        Method::Collapse => Box::new(Collapse::default()),
        Method::Recompress => Box::new(Recompress),
    };
    let mut pass = Pass::new(&header, method, rewriter);
    let level = match (plan, method) {
        (Plan::KeepFragments, _) => Level::Backup,
        (_, Method::Slim) => Level::Slim,
        _ => Level::Fast,
    };
    let wide_turn = (length >= WIDE_BYTES).then(|| WIDE_TURN.try_lock().ok()).flatten();
    let encoder = Encoder { encoding, level, width: if wide_turn.is_some() { 2 } else { 1 } };
    let written = std::thread::scope(|scope| {
        let threads: Option<&Scope> = (length >= THREADED_BYTES).then_some(scope);
        let body = pass.texts(blocks_ahead(threads, &mut blocks), is_worth);
        let texts = std::iter::once(Ok(header.text(seed_length))).chain(ahead(threads, 0, body));
        encoder.write_checked(std::io::empty(), texts, sink, |result| {
            Testimony::read(result, encoding, method)
        })
    });
    match (pass.ended, written) {
        (Some((tally, _)), _) if !is_worth(&tally) => {}
        (_, Err(error)) => return Err(error),
        (Some((_, source)), Ok((result, bytes))) => {
            source.confirm(&result, method).map_err(Error::Mismatch)?;
            pass.summary.result = Some(Shrunk { bytes, events: result.events });
        }
        (None, Ok(_)) => unreachable!("the verifier reads to the end"),
    }
    Ok(pass.summary)
}

impl Plan {
    pub fn method(self, version: u32) -> Method {
        match (self, has_rows(version)) {
            (Self::Clean | Self::ForceSlim, true) => Method::Slim,
            (_, true) => Method::Repack,
            (Self::KeepFragments, false) => Method::Recompress,
            (_, false) => Method::Collapse,
        }
    }
}

/// The middle stage: each source row goes to the witness and to the rewriter.
struct Pass {
    rows: Rows,
    witness: Option<Witness>,
    rewriter: Box<dyn Rewriter>,
    summary: Summary,
    ended: Option<(Tally, Testimony)>,
}

impl Pass {
    fn new(header: &Header, method: Method, rewriter: Box<dyn Rewriter>) -> Self {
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
    fn texts(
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

struct Recompress;

impl Rewriter for Recompress {
    fn row(&mut self, row: &Row, out: &mut Vec<u8>) -> Result<(), Error> {
        Splice::new(row.line, out).finish();
        Ok(())
    }

    fn finish(&mut self, rows: u64, _out: &mut Vec<u8>) -> Result<Tally, Error> {
        Ok(Tally::of_rows(rows, rows))
    }
}
