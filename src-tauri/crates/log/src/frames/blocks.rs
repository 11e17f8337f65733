//! Decodes a log into blocks of whole lines, and says exactly where and how it is broken.

use std::io::BufRead;

use zstd::zstd_safe::zstd_sys::ZSTD_ErrorCode;
use zstd::zstd_safe::{DCtx, InBuffer, OutBuffer, ResetDirective};

use super::context_pool::{ContextPool, Pooled};
use crate::{Encoding, Error, Fault, Header};

/// Half of the longest string that Node can hold.
pub const MAX_LINE_BYTES: usize = 256 << 20;

/// Small enough to stay in a core's cache while it is scanned.
const BLOCK_BYTES: usize = 192 << 10;
/// With room for a whole frame, zstd decodes it in place, which saves a copy.
const HEADROOM: usize = 64 << 10;
const FIRST_MAGIC_BYTE: u8 = 0x28;

/// Yields every whole line that can be trusted, then the error if there is one.
pub struct Blocks<R> {
    source: R,
    decoder: Option<Pooled<DCtx<'static>>>,
    text: Vec<u8>,
    offset: u64,
    /// The frame being decoded: where it starts in the file, and in `text`.
    frame: Option<(u64, usize)>,
    whole_frames: u64,
    /// Known once the header has been asked for.
    pub(crate) first_line_shares_frame: bool,
    ended: bool,
    error: Option<Error>,
}

/// The lines of a block, without their ends.
pub(crate) fn lines(block: &[u8]) -> impl Iterator<Item = &[u8]> {
    let mut start = 0;
    memchr::memchr_iter(b'\n', block)
        .map(move |end| &block[std::mem::replace(&mut start, end + 1)..end])
}

/// A large frame gives out text before its checksum is tested, so a bad line may be the first sign
/// of a bad frame. Returns the fault of a frame in the `rest` of the log if there is one.
pub(crate) fn root_cause(
    error: Error,
    mut rest: impl Iterator<Item = Result<Vec<u8>, Error>>,
) -> Error {
    match matches!(error, Error::Fault(_)).then(|| rest.find_map(Result::err)).flatten() {
        Some(cause @ Error::Fault(Fault::BadChecksum { .. } | Fault::BadFrame { .. })) => cause,
        _ => error,
    }
}

impl<R: BufRead> Blocks<R> {
    /// `source` must stand at the start of a frame or, if plain, of a line.
    pub fn new(source: R, encoding: Encoding) -> Self {
        Self {
            source,
            decoder: (encoding == Encoding::Zstd).then(decoder),
            text: Vec::new(),
            offset: 0,
            frame: None,
            whole_frames: 0,
            first_line_shares_frame: false,
            ended: false,
            error: None,
        }
    }

    /// The decoded bytes after the last whole line, once all blocks have been taken.
    pub(crate) fn leftover_bytes(&self) -> u64 {
        self.text.len() as u64
    }

    pub(crate) fn into_source(self) -> R {
        self.source
    }

    /// Takes the first line, however it is framed.
    pub(crate) fn header(&mut self) -> Result<Header, Error> {
        let mut end = self.fill(1).and_then(|_| memchr::memchr(b'\n', &self.text));
        while !self.ended && self.frame.is_some() && end.map(|end| end + 1) == Some(self.text.len())
        {
            self.advance();
            end = end.filter(|&end| end < self.text.len());
        }
        let marks: [&[u8]; 3] = [b"\xef\xbb\xbf", b"\xff\xfe", b"\xfe\xff"];
        if marks.iter().any(|mark| self.text.starts_with(mark)) {
            return Err(Fault::ByteOrderMark.into());
        }
        let Some(end) = end else {
            return Err(match self.error.take() {
                None if self.offset == 0 => Fault::EmptyFile.into(),
                Some(Error::Fault(fault)) if fault.is_at_tail() => Fault::NoHeader.into(),
                error => error.unwrap_or(Fault::NoHeader.into()),
            });
        };
        self.first_line_shares_frame =
            self.decoder.is_some() && (self.whole_frames != 1 || end + 1 != self.text.len());
        let header = Header::parse(&self.text[..end])?;
        self.text.drain(..=end);
        self.note_drained(end + 1);
        Ok(header)
    }

    /// The header of a log that DSH can list.
    pub(crate) fn sound_header(&mut self) -> Result<Header, Error> {
        let header = self.header()?;
        if self.first_line_shares_frame { Err(Fault::HeaderNotAlone.into()) } else { Ok(header) }
    }

    /// Decodes until there are `wanted` bytes and a whole line. Returns where the last line ends.
    fn fill(&mut self, wanted: usize) -> Option<usize> {
        let mut searched = 0;
        loop {
            if self.ended || self.text.len() >= wanted {
                let unsearched = self.text.get(searched..).unwrap_or_default();
                if let Some(end) = memchr::memrchr(b'\n', unsearched) {
                    return Some(searched + end + 1);
                }
                searched = self.text.len();
            }
            if self.ended {
                return None;
            }
            if self.text.len() > MAX_LINE_BYTES {
                self.end(Some(Fault::LineTooLong { limit_bytes: MAX_LINE_BYTES as u64 }.into()));
            } else {
                self.advance();
            }
        }
    }

    fn advance(&mut self) {
        if self.text.capacity() - self.text.len() < HEADROOM {
            // In eighths, so that a huge line takes little more than its length.
            self.text.reserve_exact(HEADROOM + self.text.len() / 8);
        }
        match self.decode_some() {
            Ok(true) => {}
            Ok(false) => self.end(self.tail_fault().map(Error::from)),
            Err(error) => {
                if let Some((_, start)) = self.frame {
                    self.text.truncate(start);
                }
                self.end(Some(error));
            }
        }
    }

    /// False at the end of the file.
    fn decode_some(&mut self) -> Result<bool, Error> {
        let input = self.source.fill_buf().map_err(Error::Read)?;
        let before = self.text.len();
        let used = match (&mut self.decoder, self.frame, input.first()) {
            (None, ..) => {
                let used = input.len().min(self.text.capacity() - before);
                self.text.extend_from_slice(&input[..used]);
                used
            }
            (_, None, None) => 0,
            (Some(decoder), Some(_), _) | (Some(decoder), _, Some(&FIRST_MAGIC_BYTE)) => {
                let (start, _) = *self.frame.get_or_insert((self.offset, before));
                let mut input = InBuffer::around(input);
                let mut output = OutBuffer::around_pos(&mut self.text, before);
                let decoded = decoder.decompress_stream(&mut output, &mut input);
                if decoded.map_err(|code| frame_fault(code, start))? == 0 {
                    self.frame = None;
                    self.whole_frames += 1;
                }
                input.pos()
            }
            _ => return Err(self.stray_bytes()),
        };
        self.source.consume(used);
        self.offset += used as u64;
        Ok(used > 0 || self.text.len() > before)
    }

    fn stray_bytes(&mut self) -> Error {
        let offset = self.offset;
        loop {
            let zeros = match self.source.fill_buf() {
                Err(error) => return Error::Read(error),
                Ok([]) if offset > 0 => return Fault::TrailingZeros { offset }.into(),
                Ok(bytes) if offset > 0 && bytes.iter().all(|&byte| byte == 0) => bytes.len(),
                Ok(_) => return Fault::BadMagic { offset }.into(),
            };
            self.source.consume(zeros);
        }
    }

    fn tail_fault(&self) -> Option<Fault> {
        let unfinished = self.text.iter().rev().take_while(|&&byte| byte != b'\n').count() as u64;
        match (self.frame, &self.decoder) {
            (Some((start, _)), _) => Some(Fault::TornTail { trailing_bytes: self.offset - start }),
            _ if unfinished == 0 => None,
            (_, Some(_)) => Some(Fault::UnfinishedLine),
            (_, None) => Some(Fault::TornTail { trailing_bytes: unfinished }),
        }
    }

    fn end(&mut self, error: Option<Error>) {
        self.ended = true;
        self.error = error;
    }

    /// Notes that `bytes` have left the front of `text`.
    fn note_drained(&mut self, bytes: usize) {
        if let Some((_, start)) = &mut self.frame {
            *start = start.saturating_sub(bytes);
        }
    }
}

impl<R: BufRead> Iterator for Blocks<R> {
    type Item = Result<Vec<u8>, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        if !self.ended {
            self.text.reserve_exact((BLOCK_BYTES + HEADROOM).saturating_sub(self.text.len()));
        }
        let Some(end) = self.fill(BLOCK_BYTES) else { return self.error.take().map(Err) };
        let rest = self.text.split_off(end);
        self.note_drained(end);
        Some(Ok(std::mem::replace(&mut self.text, rest)))
    }
}

fn decoder() -> Pooled<DCtx<'static>> {
    thread_local!(static POOL: ContextPool<DCtx<'static>> = const { ContextPool::new(Vec::new()) });
    let mut decoder = Pooled::from(&POOL);
    decoder.reset(ResetDirective::SessionOnly).expect("resetting the session never fails");
    decoder
}

fn frame_fault(code: usize, offset: u64) -> Fault {
    let is = |known: ZSTD_ErrorCode| code.wrapping_neg() == known as usize;
    if is(ZSTD_ErrorCode::ZSTD_error_checksum_wrong) {
        Fault::BadChecksum { offset }
    } else if is(ZSTD_ErrorCode::ZSTD_error_prefix_unknown) {
        Fault::BadMagic { offset }
    } else {
        Fault::BadFrame { offset }
    }
}
