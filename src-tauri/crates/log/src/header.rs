//! The first line of a log.

use std::io::BufRead;
use std::ops::Range;

use crate::json::{Scanner, Splice, Value, push_integer};
use crate::obstacle::excerpt;
use crate::{Blocks, Encoding, Error, Fault};

/// The highest format version that this crate reads.
pub const NEWEST_FORMAT: u32 = 4;

/// Formats v0 and v1 store each fragment as an event; later ones embed them in messages.
pub fn has_rows(version: u32) -> bool {
    version < 2
}

/// What the first line says about the session.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Header {
    pub version: u32,
    pub id: String,
    pub created_at: u64,
    pub cwd: Option<String>,
    pub parent: Option<String>,
    pub subagent: bool,
    /// How many events a row log inherited from the session it was forked from.
    pub seed_length: Option<u64>,
    /// Whether it was forked from another session.
    pub(crate) is_seeded: bool,
    pub(crate) unknown_key: Option<String>,
    pub(crate) line: Vec<u8>,
    seed_span: Option<Range<usize>>,
}

/// Reads no more of the log than its header, which need not be alone in its frame.
pub fn read_header(source: impl BufRead, encoding: Encoding) -> Result<Header, Error> {
    Blocks::new(source, encoding).header()
}

impl Header {
    pub(crate) fn parse(line: &[u8]) -> Result<Self, Fault> {
        let mut scanner = Scanner::default();
        let header = scanner.scan(line).map_err(|_| Fault::NoHeader)?;
        let version = header.get("version").and_then(Value::count).ok_or(Fault::NoHeader)?;
        let version = u32::try_from(version).unwrap_or(u32::MAX);
        if version > NEWEST_FORMAT {
            return Err(Fault::NewerFormat { version });
        }
        Self::of_known_format(header, version).ok_or(Fault::NoHeader)
    }

    fn of_known_format(header: Value, version: u32) -> Option<Self> {
        let ([kind, id, created_at, cwd, parent, origin, seed, ..], unknown_key) = header.fields([
            "type",
            "id",
            "createdAt",
            "cwd",
            "parentSession",
            "origin",
            "seedLength",
            "version",
            "delegationDepth",
            "agentPreset",
        ]);
        if kind?.string()? != b"session" || seed.is_some_and(|seed| seed.count().is_none()) {
            return None;
        }
        Some(Self {
            version,
            id: id?.text()?,
            created_at: created_at?.count()?,
            cwd: cwd.and_then(Value::text),
            parent: parent.and_then(Value::text),
            subagent: origin.and_then(Value::string) == Some(b"subagent"),
            seed_length: seed.and_then(Value::count),
            is_seeded: seed.is_some()
                || header.get("isSeeded").is_some_and(|it| it.raw() == b"true"),
            unknown_key: unknown_key.map(excerpt),
            line: header.line().to_vec(),
            seed_span: seed.map(Value::span),
        })
    }

    pub fn is_same_session(&self, other: &Self) -> bool {
        self.id == other.id && self.created_at == other.created_at
    }

    /// The header's line and its end, with another `seedLength` if it has one.
    pub(crate) fn text(&self, seed_length: Option<u64>) -> Vec<u8> {
        let mut text = Vec::new();
        let mut splice = Splice::new(&self.line, &mut text);
        if let (Some(span), Some(length)) = (self.seed_span.clone(), seed_length)
            && seed_length != self.seed_length
        {
            push_integer(splice.replace(span), length);
        }
        splice.finish();
        text
    }

    /// The parts of the line before and after the value of `seedLength`.
    pub(crate) fn around_seed(&self) -> [&[u8]; 2] {
        let span = self.seed_span.clone().unwrap_or(0..0);
        [&self.line[..span.start], &self.line[span.end..]]
    }
}
