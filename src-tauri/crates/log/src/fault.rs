//! What can be wrong with a log.

use std::io;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::json::{JsonError, MAX_NESTING, MAX_VALUES};
use crate::{Mismatch, Obstacle};

/// Damage to the bytes, lines or numbering of a log.
///
/// A `row` is a line of the decoded log, counted from 1. An `offset` counts bytes of the file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(tag = "reason", rename_all = "kebab-case", rename_all_fields = "camelCase")]
pub enum Fault {
    EmptyFile,
    BadMagic {
        offset: u64,
    },
    BadChecksum {
        offset: u64,
    },
    BadFrame {
        offset: u64,
    },
    /// The file ends inside a frame or, if plain, inside a line.
    TornTail {
        trailing_bytes: u64,
    },
    /// Zeros at the end: the file system had reserved the space when the power failed.
    TrailingZeros {
        offset: u64,
    },
    /// The frames are complete, but the last one ends inside a line.
    UnfinishedLine,
    ByteOrderMark,
    NoHeader,
    HeaderNotAlone,
    NewerFormat {
        version: u32,
    },
    NotJson {
        row: u64,
    },
    NotAnEvent {
        row: u64,
    },
    SeqGap {
        row: u64,
        expected: u64,
        found: u64,
    },
    SeqStepsBack {
        row: u64,
        expected: u64,
        found: u64,
    },
    SeedPastEnd {
        seed_length: u64,
        events: u64,
    },
    BrokenReference {
        row: u64,
        rule: Rule,
    },
    LineTooLong {
        limit_bytes: u64,
    },
    TooManyValues {
        row: u64,
        limit: u64,
    },
    NestingTooDeep {
        row: u64,
        limit: u64,
    },
}

/// The rules about references that DSH enforces when it loads a row log.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub enum Rule {
    /// Messages, and only they, say how they join the conversation.
    #[serde(rename = "surfaceOp")]
    SurfaceOp,
    /// Sources are earlier events, each named once.
    #[serde(rename = "sourceEventSeqs")]
    Sources,
    /// A replacement names a span of the conversation, and cites all of it.
    #[serde(rename = "replace")]
    Replacement,
}

impl Fault {
    pub(crate) fn of_json(error: JsonError, row: u64) -> Self {
        match error {
            JsonError::Invalid => Self::NotJson { row },
            JsonError::TooManyValues => Self::TooManyValues { row, limit: MAX_VALUES as u64 },
            JsonError::TooDeep => Self::NestingTooDeep { row, limit: MAX_NESTING as u64 },
        }
    }

    /// Whether all that is wrong comes after the last whole line.
    pub fn is_at_tail(&self) -> bool {
        matches!(self, Self::TornTail { .. } | Self::TrailingZeros { .. } | Self::UnfinishedLine)
    }
}

/// Why reading or rewriting a log failed.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("the log is damaged: {0:?}")]
    Fault(Fault),
    #[error("the log cannot be renumbered: {0:?}")]
    Obstacle(Obstacle),
    #[error("the new log failed verification: {0}")]
    Mismatch(Mismatch),
    #[error("reading failed: {0}")]
    Read(io::Error),
    #[error("writing failed: {0}")]
    Write(io::Error),
}

impl From<Fault> for Error {
    fn from(fault: Fault) -> Self {
        Self::Fault(fault)
    }
}

impl From<Obstacle> for Error {
    fn from(obstacle: Obstacle) -> Self {
        Self::Obstacle(obstacle)
    }
}
