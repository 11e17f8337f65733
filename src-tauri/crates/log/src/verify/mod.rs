//! Proves that a rewritten log says what its source said.
//!
//! A [`ContentHasher`] hashes all that the method must preserve, in a form that does not depend on
//! what the method may change. One reads the source and another the encoded result, and their
//! digests must agree. The hashers share the parser with the rewriters, and no other code.

mod collapsed;
mod repacked;
mod replies;
mod slimmed;

use std::io::BufRead;

use crate::frames::lines;
use crate::hasher::RunningHash;
use crate::rows::{Row, RowParser};
use crate::{Blocks, Cause, Encoding, Error, Fault, Header, Method};

/// How a rewritten log differs from its source.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Mismatch {
    #[error("the header differs")]
    Header,
    #[error("the events differ")]
    Events,
    #[error("a reference names another event")]
    References,
    #[error("a reply differs")]
    Replies,
    #[error("the timing of a reply differs")]
    Times,
    #[error("fragments are left, or are cited in a form that old hosts refuse")]
    Form,
    #[error("DSH would not load it ({0:?})")]
    Unsound(Fault),
    #[error("the repair would give DSH a new reason to refuse it ({0:?})")]
    NewIssue(Cause),
    #[error("the log is not the one that the repair was planned for")]
    OtherSource,
}

/// Checks that `result` is a faithful rewrite of `source`, as [`crate::shrink`] does while it writes.
pub fn verify(
    source: impl BufRead,
    result: impl BufRead,
    encoding: Encoding,
    method: Method,
) -> Result<(), Error> {
    let source = ContentDigest::read(source, encoding, method)?;
    match ContentDigest::read(result, encoding, method) {
        Err(Error::Fault(fault)) => Err(Error::Mismatch(Mismatch::Unsound(fault))),
        result => source.confirm(&result?, method).map_err(Error::Mismatch),
    }
}

/// One hash for each kind of [`Mismatch`].
#[derive(Default)]
struct ContentHashes {
    events: RunningHash,
    references: RunningHash,
    replies: RunningHash,
    times: RunningHash,
    /// Something was seen that a source may hold but a result must not.
    has_source_form: bool,
}

/// Hashes what a method must preserve of a log, row by row.
pub(crate) struct ContentHasher {
    header: Header,
    hashes: ContentHashes,
    kind: MethodHasher,
}

/// The part of a [`ContentHasher`] that depends on the method.
enum MethodHasher {
    Slim(Box<slimmed::SlimHasher>),
    Repack(repacked::RepackHasher),
    Collapse,
    Recompress,
}

impl ContentHasher {
    pub fn new(header: &Header, method: Method) -> Self {
        let kind = match method {
            Method::Slim => {
                MethodHasher::Slim(Box::new(slimmed::SlimHasher::new(header.seed_length)))
            }
            Method::Repack => MethodHasher::Repack(repacked::RepackHasher::default()),
            Method::Collapse => MethodHasher::Collapse,
            Method::Recompress => MethodHasher::Recompress,
        };
        Self { header: header.clone(), hashes: ContentHashes::default(), kind }
    }

    pub fn row(&mut self, row: &Row) -> Result<(), Fault> {
        match &mut self.kind {
            MethodHasher::Slim(hasher) => hasher.row(row, &mut self.hashes)?,
            MethodHasher::Repack(hasher) => hasher.row(row, &mut self.hashes),
            MethodHasher::Collapse => collapsed::row(row, &mut self.hashes),
            MethodHasher::Recompress => self.hashes.events.field(row.line),
        }
        Ok(())
    }

    pub fn finish(mut self, events: u64) -> Result<ContentDigest, Fault> {
        if let Some(seed_length) = self.header.seed_length.filter(|&length| length > events) {
            return Err(Fault::SeedPastEnd { seed_length, events });
        }
        if let MethodHasher::Slim(hasher) = &mut self.kind {
            hasher.finish(&mut self.hashes);
        }
        Ok(ContentDigest { header: self.header, hashes: self.hashes, events })
    }
}

/// The result of hashing a whole log.
pub(crate) struct ContentDigest {
    header: Header,
    hashes: ContentHashes,
    pub events: u64,
}

impl ContentDigest {
    pub fn read(log: impl BufRead, encoding: Encoding, method: Method) -> Result<Self, Error> {
        let mut blocks = Blocks::new(log, encoding);
        let header = blocks.sound_header()?;
        let mut rows = RowParser::new(header.version);
        let mut hasher = ContentHasher::new(&header, method);
        for block in blocks {
            for line in lines(&block?) {
                hasher.row(&rows.next(line)?)?;
            }
        }
        Ok(hasher.finish(rows.next_seq())?)
    }

    /// Checks that `result` has the same content as this source.
    pub fn confirm(&self, result: &Self, method: Method) -> Result<(), Mismatch> {
        let (old, new) = (&self.hashes, &result.hashes);
        let same_header = match method {
            Method::Slim => self.header.around_seed() == result.header.around_seed(),
            _ => self.header.line == result.header.line,
        };
        let checks = [
            (same_header, Mismatch::Header),
            (old.events.finish() == new.events.finish(), Mismatch::Events),
            (old.replies.finish() == new.replies.finish(), Mismatch::Replies),
            (old.times.finish() == new.times.finish(), Mismatch::Times),
            (old.references.finish() == new.references.finish(), Mismatch::References),
            (!new.has_source_form, Mismatch::Form),
        ];
        checks.into_iter().find(|(holds, _)| !holds).map_or(Ok(()), |(_, mismatch)| Err(mismatch))
    }
}
