//! Rewrites a log and verifies the result, in one pass and in memory that does not follow its size.
//!
//! It is a pipeline of four stages: decode; parse, hash and rewrite; encode; write and verify.

use std::io::{BufRead, Seek};
use std::thread::Scope;

use serde::{Deserialize, Serialize};

use crate::collapse::Collapse;
use crate::frames::{Encoder, Level, prefetch, prefetch_blocks, root_cause};
use crate::pass::{IsWorth, Recompress, RewritePass, RowRewriter};
use crate::repack::Repack;
use crate::slim::Slim;
use crate::thread_budget::ThreadBudget;
use crate::verify::ContentDigest;
use crate::{Blocks, Encoding, Error, Method, Sink, Strategy, Tally, Verdict};

/// What [`shrink`] found in a log, and what it made of it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Summary {
    pub version: u32,
    pub method: Method,
    pub tally: Tally,
    pub events: u64,
    pub turns: u64,
    pub title: Option<String>,
    /// What DSH makes of the source.
    pub verdict: Verdict,
    /// `None` if the tally was not worth it. What was written by then is of no use.
    pub result: Option<Shrunk>,
}

/// The size of a rewritten and verified log.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shrunk {
    pub bytes: u64,
    pub events: u64,
}

/// Writes the shrunk `source` to `sink`. Use those bytes only if the summary has a result.
/// The same source and strategy always give the same bytes.
pub fn shrink(
    mut source: impl BufRead + Seek + Send,
    (encoding, strategy): (Encoding, Strategy),
    is_worth: IsWorth,
    sink: Sink,
) -> Result<Summary, Error> {
    let budget =
        ThreadBudget::for_log(source.seek(std::io::SeekFrom::End(0)).map_err(Error::Read)?);
    source.rewind().map_err(Error::Read)?;
    let mut blocks = Blocks::new(&mut source, encoding);
    let header = blocks.sound_header()?;
    let method = strategy.method(header.version);
    let forced = strategy == Strategy::ForceSlim;
    let mut seed_length = header.seed_length;
    if method == Method::Slim && seed_length.is_some_and(|length| length > 0) {
        let found = Slim::new(&header, forced)?.new_seed_length(&header, &mut blocks);
        seed_length = Some(found.map_err(|error| root_cause(error, &mut blocks))?);
        source.rewind().map_err(Error::Read)?;
        blocks = Blocks::new(&mut source, encoding);
        blocks.header()?;
    }
    let rewriter: Box<dyn RowRewriter> = match method {
        Method::Slim => Box::new(Slim::new(&header, forced)?),
        Method::Repack => Box::new(Repack::new(seed_length)),
        Method::Collapse => Box::new(Collapse::default()),
        Method::Recompress => Box::new(Recompress),
    };
    let mut pass = RewritePass::new(&header, method, rewriter);
    let level = match (strategy, method) {
        (Strategy::KeepFragments, _) => Level::Backup,
        (_, Method::Slim) => Level::Slim,
        _ => Level::Fast,
    };

    let encoder = Encoder { encoding, level, width: budget.encoders };
    let written = std::thread::scope(|scope| {
        let threads: Option<&Scope> = budget.threaded.then_some(scope);
        let body = pass.texts(prefetch_blocks(threads, &mut blocks), is_worth);
        let texts = std::iter::once(Ok(header.text(seed_length))).chain(prefetch(threads, 0, body));
        encoder.write_checked(std::io::empty(), texts, sink, |result| {
            ContentDigest::read(result, encoding, method)
        })
    });
    match (pass.source_digest, written) {
        (Some(_), _) if !is_worth(&pass.summary.tally) => {}
        (_, Err(error)) => return Err(error),
        (Some(source), Ok((result, bytes))) => {
            source.confirm(&result, method).map_err(Error::Mismatch)?;
            pass.summary.result = Some(Shrunk { bytes, events: result.events });
        }
        (None, Ok(_)) => unreachable!("the verifier reads to the end"),
    }
    Ok(Summary { verdict: pass.checker.finish(), ..pass.summary })
}
