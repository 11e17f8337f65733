//! Puts a log together from whole lines, for repairs and restores. No line is changed but for
//! the header's `seedLength`, and the result is read back: it must hold those lines and be sound.

use std::io::{self, BufRead, Read};
use std::ops::Range;

use crate::frames::{Encoder, FRAME_TEXT_BYTES, Level, lines};
use crate::hasher::RunningHash;
use crate::inspect::inspect_rows;
use crate::json::{Scanner, Splice};
use crate::{Blocks, Encoding, Error, Mismatch, Outline, Sink};

/// What a mended log leaves out or changes, besides anything after the last whole line.
#[derive(Clone, Debug, Default)]
pub struct Mending {
    pub dropped_rows: Vec<Range<u64>>,
    pub seed_length: Option<u64>,
}

/// Where the later part of a log starts.
#[derive(Clone, Copy, Debug)]
pub enum Tail {
    None,
    FromRow(u64),
    FromSeq(u64),
}

/// How a backup and the later part of a log join.
#[derive(Clone, Copy, Debug)]
pub struct Joint {
    /// The backup's lines, its header included.
    pub backup_rows: u64,
    pub tail: Tail,
}

/// Writes the whole lines of `log` in frames that DSH accepts.
pub fn mend(
    log: impl BufRead + Send,
    encoding: Encoding,
    mending: &Mending,
    sink: Sink,
) -> Result<Outline, Error> {
    let mut blocks = Blocks::new(log, encoding);
    let header = blocks.header()?.text(mending.seed_length);
    let keep = |row, _: &[u8]| !mending.dropped_rows.iter().any(|rows| rows.contains(&row));
    let mut kept = RunningHash::default();
    let texts = std::iter::once(Ok(header)).chain(selected(blocks, keep, &mut kept));
    confirm(write(io::empty(), texts, (encoding, 1), sink)?, &kept)
}

/// Writes `backup` byte for byte, and then the tail of `log`.
pub fn graft(
    backup: impl Read + Send,
    (log, joint): (impl BufRead + Send, Joint),
    encoding: Encoding,
    sink: Sink,
) -> Result<Outline, Error> {
    let (mut blocks, mut kept) = (Blocks::new(log, encoding), RunningHash::default());
    let tail = match joint.tail {
        Tail::None => None,
        tail => blocks.header().map(|_| Some(selected(blocks, is_in(tail), &mut kept)))?,
    };
    let texts = tail.into_iter().flatten();
    confirm(write(backup, texts, (encoding, joint.backup_rows), sink)?, &kept)
}

/// Returns what the written bytes hold, and a digest of their lines after the first `skipped_rows`.
fn write(
    copied: impl Read + Send,
    texts: impl Iterator<Item = Result<Vec<u8>, Error>> + Send,
    (encoding, skipped_rows): (Encoding, u64),
    sink: Sink,
) -> Result<(Outline, RunningHash), Error> {
    let mut found = RunningHash::default();
    let encoder = Encoder { encoding, level: Level::Fast, width: 1 };
    let (outline, _) = encoder.write_checked(copied, texts, sink, |written| {
        inspect_rows(written, encoding, |row| {
            if row.number > skipped_rows {
                found.field(row.line);
            }
        })
    })?;
    Ok((outline, found))
}

fn is_in(tail: Tail) -> impl FnMut(u64, &[u8]) -> bool {
    let (mut scanner, mut reached) = (Scanner::default(), false);
    move |row, line| {
        reached = reached
            || match tail {
                Tail::None => false,
                Tail::FromRow(first) => row >= first,
                Tail::FromSeq(first) => scanner.scan(line).is_ok_and(|root| {
                    root.get("seq").or(root.get("seq0")).and_then(|seq| seq.count()) >= Some(first)
                }),
            };
        reached
    }
}

/// The text of frames that hold the lines which `keep` accepts, given their row and bytes.
fn selected(
    mut blocks: Blocks<impl BufRead>,
    mut keep: impl FnMut(u64, &[u8]) -> bool,
    kept: &mut RunningHash,
) -> impl Iterator<Item = Result<Vec<u8>, Error>> {
    let mut row = 1;
    std::iter::from_fn(move || {
        let mut text = Vec::new();
        while text.len() < FRAME_TEXT_BYTES {
            let block = match blocks.next() {
                None => break,
                Some(Err(Error::Fault(fault))) if fault.is_at_tail() => break,
                Some(Err(error)) => return Some(Err(error)),
                Some(Ok(block)) => block,
            };
            for line in lines(&block) {
                row += 1;
                if keep(row, line) {
                    Splice::new(line, &mut text).finish();
                    kept.field(line);
                }
            }
        }

        (!text.is_empty()).then_some(Ok(text))
    })
}

fn confirm((outline, found): (Outline, RunningHash), kept: &RunningHash) -> Result<Outline, Error> {
    match outline.faults.first() {
        Some(fault) => Err(Error::Mismatch(Mismatch::Unsound(fault.clone()))),
        None if found.finish() != kept.finish() => Err(Error::Mismatch(Mismatch::Events)),
        None => Ok(outline),
    }
}
