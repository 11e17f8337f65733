//! Lists what a file holds: every event that can be read, wherever it lies, and the damage.

use std::io::{BufRead, Seek, SeekFrom};
use std::ops::Range;

use super::fingerprint::{EventFingerprint, EventRole};
use super::{FileMap, Piece, Unreadable};
use crate::frames::{lines, prefetch_blocks_if_long};
use crate::rows::surface::Surface;
use crate::rows::{Body, Row, RowParser};
use crate::{Blocks, Encoding, Error, Header, has_rows};

/// Later segments still count for comparing files, but no repair uses them.
const MAX_SEGMENTS: usize = 1000;

/// What a log or a backup holds. It takes about 40 bytes for each event that is not a fragment.
#[derive(Default)]
pub struct Contents {
    /// `None` if the first line is missing or is no header.
    pub header: Option<Header>,
    /// The header's format or, without a header, the one in the file's name.
    pub(super) version: u32,
    pub(super) map: FileMap,
    pub(super) events: Vec<EventFingerprint>,
    pub(super) segments: Vec<Segment>,
    pub(super) holes: Vec<Hole>,
    /// The lines that are events or packed rows.
    pub(super) rows: u64,
    /// The seq of the first event whose references DSH would refuse.
    pub(super) broken_reference: Option<u64>,
    /// Whether the frames and lines are as DSH writes them.
    is_well_formed: bool,
}

/// Rows that follow each other with no break in their seqs.
pub(super) struct Segment {
    pub seqs: Range<u64>,
    /// Its places in [`Contents::events`].
    pub events: Range<usize>,
}

/// Damage, and the place in [`Contents::events`] of the first event after it.
pub(super) struct Hole {
    pub damage: Unreadable,
    pub next_event: usize,
}

/// Numbers the segments while rows are read, the same way in every reading.
#[derive(Default)]
pub(super) struct SegmentCounter {
    segments: usize,
    next_seq: Option<u64>,
}

impl SegmentCounter {
    /// The number of the segment that `row` belongs to.
    pub fn segment_of(&mut self, row: &Row) -> usize {
        self.segments += usize::from(self.next_seq != Some(row.seq));
        self.next_seq = Some(row.seq + row.events);
        self.segments - 1
    }
}

impl Contents {
    /// `version` is the format in the file's name. Fails only if the disk does.
    pub fn read(
        mut source: impl BufRead + Seek + Send,
        encoding: Encoding,
        version: u32,
    ) -> Result<Self, Error> {
        match Self::read_undamaged(&mut source, encoding) {
            Err(Error::Fault(_)) => Self::read_damaged(source, encoding, version),
            outcome => outcome,
        }
    }

    /// One pass, which stops at the first damage to a frame or a line.
    fn read_undamaged(
        mut source: impl BufRead + Seek + Send,
        encoding: Encoding,
    ) -> Result<Self, Error> {
        let length = source.seek(SeekFrom::End(0)).map_err(Error::Read)?;
        source.rewind().map_err(Error::Read)?;
        let mut blocks = Blocks::new(source, encoding);
        let header = blocks.sound_header()?;
        let mut parser = RowParser::new(header.version);
        let mut collector = Collector::new(header.version);
        std::thread::scope(|scope| {
            for block in prefetch_blocks_if_long(scope, &mut blocks) {
                for line in lines(&block?) {
                    collector.add_row(&parser.next_at_any_seq(line)?);
                }
            }
            Ok::<_, Error>(())
        })?;
        Ok(collector.finish_undamaged(header, length))
    }

    fn read_damaged(
        mut source: impl BufRead + Seek,
        encoding: Encoding,
        version: u32,
    ) -> Result<Self, Error> {
        let map = FileMap::find(&mut source, encoding)?;
        let mut header = None;
        let mut parser = RowParser::new(version);
        let mut collector = Collector::new(version);
        let mut is_first_line = true;
        map.read(source, encoding, |piece| match piece {
            Piece::Unreadable(damage) => collector.add_damage(*damage),
            Piece::Line(line) => {
                if std::mem::take(&mut is_first_line)
                    && let Ok(found) = Header::parse(line)
                {
                    parser = RowParser::new(found.version);
                    collector.contents.version = found.version;
                    header = Some(found);
                } else if let Ok(row) = parser.next_at_any_seq(line) {
                    collector.add_row(&row);
                } else {
                    collector.add_unreadable_line(line);
                }
            }
        })?;
        Ok(Self { header, map, ..collector.contents })
    }

    /// Whether it is a whole log with no break in its frames, lines, seqs or references.
    pub fn is_intact(&self) -> bool {
        let seed_length = self.header.as_ref().and_then(|header| header.seed_length);
        let events = match &self.segments[..] {
            [] => 0,
            [only] if only.seqs.start == 0 => only.seqs.end,
            _ => return false,
        };
        self.is_well_formed && self.broken_reference.is_none() && seed_length.unwrap_or(0) <= events
    }

    pub fn is_same_session(&self, other: &Self) -> bool {
        self.header.as_ref().zip(other.header.as_ref()).is_some_and(|(a, b)| a.is_same_session(b))
    }

    /// The turns that were started.
    pub fn turns(&self) -> u64 {
        self.events.iter().filter(|event| event.role == EventRole::TurnStart).count() as u64
    }

    /// The seq that would follow its last row.
    pub fn next_seq(&self) -> u64 {
        self.segments.last().map_or(0, |segment| segment.seqs.end)
    }

    /// When its last event was written, in milliseconds since 1970.
    pub fn last_time(&self) -> Option<i64> {
        self.events.last().map(|event| event.time)
    }

    /// Where the write starts that a power cut left filled with zeros, if the file ends in one.
    pub fn zeroed_tail(&self) -> Option<u64> {
        self.map.zeroed_tail
    }
}

/// Builds [`Contents`] from rows in the order of the file.
pub(super) struct Collector {
    contents: Contents,
    counter: SegmentCounter,
    surface: Surface,
}

impl Collector {
    pub fn new(version: u32) -> Self {
        let contents = Contents { version, ..Contents::default() };
        Self { contents, counter: SegmentCounter::default(), surface: Surface::default() }
    }

    pub fn add_row(&mut self, row: &Row) {
        let contents = &mut self.contents;
        let number = self.counter.segment_of(row);
        if number == contents.segments.len() && number < MAX_SEGMENTS {
            let place = contents.events.len();
            contents.segments.push(Segment { seqs: row.seq..row.seq, events: place..place });
        }
        if let Body::Event(event) = &row.body {
            contents.events.push(EventFingerprint::of(row.seq, event));
            // After a break in the seqs, references cannot be judged.
            let can_judge = has_rows(contents.version) && number == 0;
            if can_judge && self.surface.apply(row.seq, event).is_err() {
                contents.broken_reference.get_or_insert(row.seq);
            }
        }
        if let Some(segment) = contents.segments.get_mut(number) {
            segment.seqs.end = row.seq + row.events;
            segment.events.end = contents.events.len();
        }
        contents.rows += 1;
    }

    fn add_unreadable_line(&mut self, line: &[u8]) {
        let bytes = line.iter().filter(|&&byte| byte != 0).count() as u64;
        if bytes > 0 {
            // A line has no place in a compressed file, so it counts as lying past every offset.
            self.add_damage(Unreadable { offset: u64::MAX, bytes, is_torn: false });
        }
    }

    fn add_damage(&mut self, damage: Unreadable) {
        let next_event = self.contents.events.len();
        match self.contents.holes.last_mut().filter(|hole| hole.next_event == next_event) {
            Some(Hole { damage: earlier, .. }) => {
                earlier.offset = earlier.offset.max(damage.offset);
                earlier.bytes += damage.bytes;
                earlier.is_torn &= damage.is_torn;
            }
            None => self.contents.holes.push(Hole { damage, next_event }),
        }
    }

    /// For a file of `length` bytes in which every frame and line could be read.
    pub fn finish_undamaged(self, header: Header, length: u64) -> Contents {
        let map = FileMap::whole(length);
        Contents { header: Some(header), map, is_well_formed: true, ..self.contents }
    }
}
