//! Puts a log together from whole lines, for repairs and restores. No line is changed but for
//! the header's `seedLength`, and the result is read back: it must hold those lines and be sound.

use std::io::{self, BufRead, Seek, Write};
use std::ops::Range;

use crate::digest::Digest;
use crate::frames::{FRAME_TEXT_BYTES, Level, lines, write_checked};
use crate::json::{Scanner, Splice};
use crate::{Blocks, Encoding, Error, Mismatch, Outline, inspect};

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

/// Writes the whole lines of `log` in frames that DSH accepts.
pub fn mend(
    log: impl BufRead,
    encoding: Encoding,
    mending: &Mending,
    sink: &mut dyn Write,
) -> Result<Outline, Error> {
    let mut blocks = Blocks::new(log, encoding);
    let header = blocks.header()?.text(mending.seed_length);
    let keep = |row, _: &[u8]| !mending.dropped_rows.iter().any(|rows| rows.contains(&row));
    let mut kept = Digest::default();
    let texts = std::iter::once(Ok(header)).chain(selected(blocks, keep, &mut kept));
    let (outline, _) =
        write_checked(texts, (encoding, Level::Fast), sink, |it| inspect(it, encoding))?;
    confirm(outline, &kept)
}

/// Writes `backup` byte for byte, and then the tail of `log`.
pub fn graft(
    mut backup: impl BufRead + Seek,
    (log, tail): (impl BufRead, Tail),
    encoding: Encoding,
    sink: &mut dyn Write,
) -> Result<Outline, Error> {
    let mut kept = Digest::default();
    let mut blocks = Blocks::new(&mut backup, encoding);
    blocks.sound_header()?;
    for block in blocks {
        kept.stream(&block?);
    }
    backup.rewind().map_err(Error::Read)?;
    let mut buffer = vec![0; 1 << 20];
    while let length @ 1.. = backup.read(&mut buffer).map_err(Error::Read)? {
        sink.write_all(&buffer[..length]).map_err(Error::Write)?;
    }
    backup.rewind().map_err(Error::Read)?;

    let mut blocks = Blocks::new(log, encoding);
    let texts: Box<dyn Iterator<Item = _>> = match tail {
        Tail::None => Box::new(std::iter::empty()),
        _ => {
            blocks.header()?;
            Box::new(selected(blocks, is_in(tail), &mut kept))
        }
    };
    let check = |tail: &mut dyn BufRead| inspect(io::Read::chain(backup, tail), encoding);
    let (outline, _) = write_checked(texts, (encoding, Level::Fast), sink, check)?;
    confirm(outline, &kept)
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
    kept: &mut Digest,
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
                }
            }
        }
        kept.stream(&text);
        (!text.is_empty()).then_some(Ok(text))
    })
}

fn confirm(outline: Outline, kept: &Digest) -> Result<Outline, Error> {
    match outline.faults.first() {
        Some(fault) => Err(Error::Mismatch(Mismatch::Unsound(fault.clone()))),
        None if outline.body_digest != kept.finish() => Err(Error::Mismatch(Mismatch::Events)),
        None => Ok(outline),
    }
}
