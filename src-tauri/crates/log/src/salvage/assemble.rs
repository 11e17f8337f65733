//! Writes a log from chains of rows, for repairs and restores. It is read back while it is
//! written: it must hold exactly those rows, and be sound.

use std::io::{self, Read};

use super::chain::Part;
use super::contents::{Collector, SegmentCounter};
use super::file_map::BatchedPiece;
use super::{Chain, Contents, Source};
use crate::frames::{Encoder, FRAME_TEXT_BYTES, Level, lines};
use crate::hasher::RunningHash;
use crate::inspect::inspect_rows;
use crate::json::Splice;
use crate::rows::renumber::renumber;
use crate::rows::{Row, RowParser, SeqMap};
use crate::{Encoding, Error, Fault, Mismatch, Outline, Sink};

/// A file, and the rows to take from it.
pub struct Input<'a> {
    pub source: Box<dyn Source + 'a>,
    pub contents: &'a Contents,
    pub chain: &'a Chain,
}

/// The log that was written.
pub struct Assembled {
    pub bytes: u64,
    pub outline: Outline,
    pub contents: Contents,
}

/// Writes the header and rows of `start`, and then the rows of `tail`. An intact `start` is copied
/// byte for byte. If `seed_length` is given, it replaces the one in the header.
pub fn assemble<'a>(
    mut start: Input<'a>,
    tail: Option<Input<'a>>,
    seed_length: Option<u64>,
    encoding: Encoding,
    sink: Sink,
) -> Result<Assembled, Error> {
    let contents = start.contents;
    let header = contents.header.as_ref().ok_or(Fault::NoHeader)?;
    let is_copy = contents.is_intact() && contents.is_all_in(start.chain) && seed_length.is_none();

    let mut inputs = Vec::from_iter(tail);
    let copied: Box<dyn Read + Send> = if is_copy {
        start.source.rewind().map_err(Error::Read)?;
        Box::new(start.source)
    } else {
        inputs.insert(0, start);
        Box::new(io::empty())
    };
    let copied_lines = if is_copy { 1 + contents.rows } else { 1 };

    let mut given = RunningHash::default();
    let rows = inputs.into_iter().flat_map(|input| selected_rows(input, encoding));
    let rows = rows.inspect(|text| {
        text.iter().flat_map(|text| lines(text)).for_each(|line| given.field(line));
    });
    let texts = (!is_copy).then(|| Ok(header.text(seed_length))).into_iter().chain(rows);

    let mut found = RunningHash::default();
    let mut collector = Collector::new(header.version);
    let encoder = Encoder { encoding, level: Level::Fast, width: 1 };
    let (outline, bytes) = encoder.write_checked(copied, texts, sink, |written| {
        inspect_rows(written, encoding, |row| {
            collector.add_row(row);
            if row.number > copied_lines {
                found.field(row.line);
            }
        })
    })?;

    if let Some(fault) = outline.faults.first() {
        return Err(Error::Mismatch(Mismatch::Unsound(fault.clone())));
    }
    if found.finish() != given.finish() {
        return Err(Error::Mismatch(Mismatch::Events));
    }
    let header = outline.header.clone().ok_or(Fault::NoHeader)?;
    Ok(Assembled { bytes, outline, contents: collector.finish_undamaged(header, bytes) })
}

/// The text of frames that hold the rows of the input's chain.
fn selected_rows(input: Input, encoding: Encoding) -> impl Iterator<Item = Result<Vec<u8>, Error>> {
    let mut blocks = input.contents.map.blocks(input.source, encoding);
    let mut parser = RowParser::new(input.contents.version);
    let mut counter = SegmentCounter::default();
    let mut parts = &input.chain.parts[..];
    std::iter::from_fn(move || {
        let mut text = Vec::new();
        while text.len() < FRAME_TEXT_BYTES && !parts.is_empty() {
            let block = match blocks.next() {
                None => break,
                Some(Err(error)) => return Some(Err(error)),
                Some(Ok(BatchedPiece::Unreadable(_))) => continue,
                Some(Ok(BatchedPiece::Lines(block))) => block,
            };
            for line in lines(&block) {
                let Ok(row) = parser.next_at_any_seq(line) else { continue };
                let segment = counter.segment_of(&row);
                let Some(part) = parts.first() else { break };
                if part.segment != segment || !part.seqs.contains(&row.seq) {
                    continue;
                }
                if write_row(&row, part, &mut text).is_none() {
                    // The row refers to an event whose new seq is unknown, so the log ends here.
                    parts = &[];
                } else if row.seq + row.events >= part.seqs.end {
                    parts = &parts[1..];
                }
            }
        }
        (!text.is_empty()).then_some(Ok(text))
    })
}

fn write_row(row: &Row, part: &Part, text: &mut Vec<u8>) -> Option<()> {
    if part.new_start == part.seqs.start {
        Splice::new(row.line, text).finish();
        return Some(());
    }
    let mut map = SeqMap::default();
    map.insert_range(part.seqs.start, part.new_start, part.seqs.end - part.seqs.start);
    renumber(row, map.get(row.seq)?, &map, text)
}
