//! Finds which bytes of a file can be decoded, so that reading can go on past damage.

use std::io::{self, BufRead, Read, Seek, SeekFrom, Take};
use std::ops::Range;

use crate::frames::lines;
use crate::{Blocks, Encoding, Error, Fault};

const FRAME_MAGIC: [u8; 4] = [0x28, 0xb5, 0x2f, 0xfd];
/// After this many damaged places, the rest of the file counts as unreadable.
const MAX_REGIONS: usize = 1000;
/// A checksum may end in a zero or two by chance.
const FEWEST_TRAILING_ZEROS: u64 = 4;

/// Bytes that cannot be decoded. They may hold turns. Zeros are not counted, as they hold nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Unreadable {
    /// Where they start in the file.
    pub offset: u64,
    pub bytes: u64,
    /// They are the start of a write that did not end. Its whole lines have been read.
    pub is_torn: bool,
}

/// What [`FileMap::read`] meets, in the order of the file.
pub enum Piece<'a> {
    /// A whole line without its end. It may be the header, and may not be JSON.
    Line(&'a [u8]),
    Unreadable(&'a Unreadable),
}

/// The parts of a file that can be decoded, and the damage between them.
#[derive(Clone, Debug, Default)]
pub struct FileMap {
    regions: Vec<Region>,
    /// Where the write starts that a power cut left filled with zeros, if the file ends in one.
    pub(super) zeroed_tail: Option<u64>,
}

/// Bytes that decode, and the damage that follows them.
#[derive(Clone, Debug)]
struct Region {
    bytes: Range<u64>,
    damage: Option<Unreadable>,
}

/// As [`Piece`], with many lines at once.
pub(crate) enum BatchedPiece {
    Lines(Vec<u8>),
    Unreadable(Unreadable),
}

impl FileMap {
    /// The map of a file that is known to decode from start to end.
    pub(super) fn whole(bytes: u64) -> Self {
        Self { regions: vec![Region { bytes: 0..bytes, damage: None }], zeroed_tail: None }
    }

    /// Decodes the whole file once. A large frame gives out text before its checksum is tested,
    /// so only a second reading can leave out the text of a bad frame.
    pub fn find(source: &mut (impl BufRead + Seek), encoding: Encoding) -> Result<Self, Error> {
        let length = source.seek(SeekFrom::End(0)).map_err(Error::Read)?;
        let mut map = Self::default();
        let mut start = 0;
        while start < length {
            start = map.add_region(source, encoding, start..length)?;
        }
        Ok(map)
    }

    /// Adds the first region of `rest`, and returns where the next one starts.
    fn add_region(
        &mut self,
        source: &mut (impl BufRead + Seek),
        encoding: Encoding,
        rest: Range<u64>,
    ) -> Result<u64, Error> {
        let ending = decode(source, encoding, rest.clone())?;
        let broken = match ending.fault {
            Some(
                Fault::BadMagic { offset }
                | Fault::BadChecksum { offset }
                | Fault::BadFrame { offset }
                | Fault::TrailingZeros { offset },
            ) => rest.start + offset,
            Some(Fault::TornTail { trailing_bytes }) => rest.end - trailing_bytes,
            // Every frame is whole, but the last line may be unfinished or too long.
            fault => {
                let bytes = ending.leftover_bytes;
                let damage = fault.map(|it| Unreadable {
                    offset: rest.end,
                    bytes,
                    is_torn: it.is_at_tail(),
                });
                self.regions.push(Region { bytes: rest.clone(), damage });
                return Ok(rest.end);
            }
        };

        let next = match encoding == Encoding::Zstd && self.regions.len() < MAX_REGIONS {
            true => next_frame(source, broken + 1..rest.end).map_err(Error::Read)?,
            false => rest.end,
        };
        let end = end_without_zeros(source, broken..next).map_err(Error::Read)?;
        if next == rest.end && next - end >= FEWEST_TRAILING_ZEROS {
            self.zeroed_tail = Some(broken);
        }
        // Without what follows it, the broken frame may be a write that was only cut short.
        let is_torn =
            matches!(decode(source, encoding, broken..end)?.fault, Some(Fault::TornTail { .. }));
        self.regions.push(Region {
            bytes: rest.start..if is_torn { end } else { broken },
            damage: (end > broken).then(|| Unreadable {
                offset: broken,
                bytes: end - broken,
                is_torn,
            }),
        });
        Ok(next)
    }

    /// Shows every line that can be decoded to `visit`, and the damage between the lines.
    pub fn read(
        &self,
        source: impl BufRead + Seek,
        encoding: Encoding,
        mut visit: impl FnMut(Piece),
    ) -> Result<(), Error> {
        for block in self.blocks(source, encoding) {
            match block? {
                BatchedPiece::Lines(text) => lines(&text).for_each(|line| visit(Piece::Line(line))),
                BatchedPiece::Unreadable(damage) => visit(Piece::Unreadable(&damage)),
            }
        }
        Ok(())
    }

    pub(crate) fn blocks<R: BufRead + Seek>(
        &self,
        source: R,
        encoding: Encoding,
    ) -> impl Iterator<Item = Result<BatchedPiece, Error>> {
        let mut regions = self.regions.iter();
        let mut source = Some(source);
        let mut open: Option<(Blocks<Take<R>>, &Region)> = None;
        std::iter::from_fn(move || {
            loop {
                let Some((mut blocks, region)) = open.take() else {
                    let region = regions.next()?;
                    match part_of(source.take()?, &region.bytes) {
                        Ok(part) => open = Some((Blocks::new(part, encoding), region)),
                        Err(error) => return Some(Err(Error::Read(error))),
                    }
                    continue;
                };
                match blocks.next() {
                    Some(Ok(text)) => {
                        open = Some((blocks, region));
                        return Some(Ok(BatchedPiece::Lines(text)));
                    }
                    // The map has already noted how this region ends.
                    None | Some(Err(Error::Fault(_))) => {}
                    Some(Err(error)) => return Some(Err(error)),
                }
                source = Some(blocks.into_source().into_inner());
                if let Some(damage) = region.damage {
                    return Some(Ok(BatchedPiece::Unreadable(damage)));
                }
            }
        })
    }
}

/// How the decoding of some bytes ended.
struct Ending {
    fault: Option<Fault>,
    leftover_bytes: u64,
}

fn decode(
    source: &mut (impl BufRead + Seek),
    encoding: Encoding,
    bytes: Range<u64>,
) -> Result<Ending, Error> {
    let mut blocks = Blocks::new(part_of(source, &bytes).map_err(Error::Read)?, encoding);
    let fault = match blocks.find_map(Result::err) {
        None => None,
        Some(Error::Fault(fault)) => Some(fault),
        Some(error) => return Err(error),
    };
    Ok(Ending { fault, leftover_bytes: blocks.leftover_bytes() })
}

fn part_of<R: Read + Seek>(mut source: R, bytes: &Range<u64>) -> io::Result<Take<R>> {
    source.seek(SeekFrom::Start(bytes.start))?;
    Ok(source.take(bytes.end.saturating_sub(bytes.start)))
}

/// Where the first frame in `bytes` starts, or their end if there is none.
fn next_frame(source: &mut (impl BufRead + Seek), bytes: Range<u64>) -> io::Result<u64> {
    let mut recent = [0; 4];
    for (offset, byte) in bytes.clone().zip(part_of(source, &bytes)?.bytes()) {
        recent = [recent[1], recent[2], recent[3], byte?];
        if recent == FRAME_MAGIC {
            return Ok(offset - 3);
        }
    }
    Ok(bytes.end)
}

fn end_without_zeros(source: &mut (impl BufRead + Seek), bytes: Range<u64>) -> io::Result<u64> {
    let mut end = bytes.start;
    for (offset, byte) in bytes.clone().zip(part_of(source, &bytes)?.bytes()) {
        if byte? != 0 {
            end = offset + 1;
        }
    }
    Ok(end)
}
