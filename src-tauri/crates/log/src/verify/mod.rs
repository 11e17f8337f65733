//! Proves that a rewritten log says what its source said.
//!
//! A witness reads a log and hashes all that the method must preserve, in a form that does not
//! depend on what the method may change. One witness reads the source and another the encoded
//! result, and they must agree. Witnesses share the parser with the rewriters, and no other code.

mod collapsed;
mod repacked;
mod replies;
mod slimmed;

use std::io::BufRead;

use crate::digest::Digest;
use crate::frames::lines;
use crate::rows::{Row, Rows};
use crate::{Blocks, Encoding, Error, Fault, Header, Method};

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
}

/// Checks that `result` is a faithful rewrite of `source`, as [`crate::shrink`] does in passing.
pub fn verify(
    source: impl BufRead,
    result: impl BufRead,
    encoding: Encoding,
    method: Method,
) -> Result<(), Error> {
    let source = Testimony::read(source, encoding, method)?;
    match Testimony::read(result, encoding, method) {
        Err(Error::Fault(fault)) => Err(Error::Mismatch(Mismatch::Unsound(fault))),
        result => source.confirm(&result?, method).map_err(Error::Mismatch),
    }
}

#[derive(Default)]
struct Aspects {
    events: Digest,
    references: Digest,
    replies: Digest,
    times: Digest,
    /// Something was seen that a source may hold but a result must not.
    has_source_form: bool,
}

pub(crate) struct Witness {
    header: Header,
    aspects: Aspects,
    kind: Kind,
}

enum Kind {
    Slimmed(slimmed::Slimmed),
    Repacked(repacked::Repacked),
    Collapsed,
    Copied,
}

impl Witness {
    pub fn new(header: &Header, method: Method) -> Self {
        let kind = match method {
            Method::Slim => Kind::Slimmed(slimmed::Slimmed::new(header.seed_length)),
            Method::Repack => Kind::Repacked(repacked::Repacked::default()),
            Method::Collapse => Kind::Collapsed,
            Method::Recompress => Kind::Copied,
        };
        Self { header: header.clone(), aspects: Aspects::default(), kind }
    }

    pub fn row(&mut self, row: &Row) -> Result<(), Fault> {
        match &mut self.kind {
            Kind::Slimmed(witness) => witness.row(row, &mut self.aspects)?,
            Kind::Repacked(witness) => witness.row(row, &mut self.aspects),
            Kind::Collapsed => collapsed::row(row, &mut self.aspects),
            Kind::Copied => self.aspects.events.field(row.line),
        }
        Ok(())
    }

    pub fn finish(mut self, events: u64) -> Result<Testimony, Fault> {
        if let Some(seed_length) = self.header.seed_length.filter(|&length| length > events) {
            return Err(Fault::SeedPastEnd { seed_length, events });
        }
        if let Kind::Slimmed(witness) = &mut self.kind {
            witness.finish(&mut self.aspects);
        }
        Ok(Testimony { header: self.header, aspects: self.aspects, events })
    }
}

pub(crate) struct Testimony {
    header: Header,
    aspects: Aspects,
    pub events: u64,
}

impl Testimony {
    pub fn read(log: impl BufRead, encoding: Encoding, method: Method) -> Result<Self, Error> {
        let mut blocks = Blocks::new(log, encoding);
        let header = blocks.sound_header()?;
        let (mut rows, mut witness) = (Rows::new(header.version), Witness::new(&header, method));
        for block in blocks {
            for line in lines(&block?) {
                witness.row(&rows.next(line)?)?;
            }
        }
        Ok(witness.finish(rows.next_seq())?)
    }

    pub fn confirm(&self, result: &Self, method: Method) -> Result<(), Mismatch> {
        let (old, new) = (&self.aspects, &result.aspects);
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
