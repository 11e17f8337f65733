//! Writes text as frames, and has a checker read exactly the bytes that were written.

use std::io::{self, BufRead, Read, Write};

use zstd::bulk::Compressor;

use super::spare::{Borrowed, Spares};
use crate::{Encoding, Error, Mismatch};

/// A frame is cut after the first block of lines that takes it past this size.
pub(crate) const FRAME_TEXT_BYTES: usize = (4 << 20) - (256 << 10);

/// `docs/performance.md` has the table of time against size behind these.
#[derive(Clone, Copy)]
pub(crate) enum Level {
    Fast = 3,
    /// Slim leaves so little text that there is time for this.
    Slim = 7,
    Backup = 9,
}

/// Encodes each item of `texts` as one frame and writes it to `sink`, as `check` reads on.
/// Returns what `check` found and the bytes written. A fault that it finds is ours: a mismatch.
pub(crate) fn write_checked<T>(
    texts: impl Iterator<Item = Result<Vec<u8>, Error>>,
    (encoding, level): (Encoding, Level),
    sink: &mut dyn Write,
    check: impl FnOnce(&mut dyn BufRead) -> Result<T, Error>,
) -> Result<(T, u64), Error> {
    let compressor = match encoding {
        Encoding::Plain => None,
        Encoding::Zstd => Some(compressor(level).map_err(Error::Write)?),
    };
    let frame = io::Cursor::default();
    let mut encoded = Encoded { texts, compressor, sink, frame, written: 0, error: None };
    let checked = check(&mut encoded);
    match (encoded.error, checked) {
        (None, Err(Error::Fault(fault))) => Err(Error::Mismatch(Mismatch::Unsound(fault))),
        (Some(error), _) | (None, Err(error)) => Err(error),
        (None, Ok(found)) => Ok((found, encoded.written)),
    }
}

fn compressor(level: Level) -> io::Result<Borrowed<Compressor<'static>>> {
    thread_local!(static SPARES: Spares<Compressor<'static>> = const { Spares::new(Vec::new()) });
    let mut compressor = Borrowed::from(&SPARES);
    compressor.set_compression_level(level as i32)?;
    compressor.include_checksum(true)?;
    Ok(compressor)
}

struct Encoded<'a, I> {
    texts: I,
    compressor: Option<Borrowed<Compressor<'static>>>,
    sink: &'a mut dyn Write,
    frame: io::Cursor<Vec<u8>>,
    written: u64,
    error: Option<Error>,
}

impl<I: Iterator<Item = Result<Vec<u8>, Error>>> Encoded<'_, I> {
    fn next_frame(&mut self) -> Result<(), Error> {
        let has_text = |text: &Result<Vec<u8>, Error>| !text.as_ref().is_ok_and(Vec::is_empty);
        let Some(text) = self.texts.find(has_text).transpose()? else { return Ok(()) };
        let frame = match &mut self.compressor {
            Some(compressor) => compressor.compress(&text).map_err(Error::Write)?,
            None => text,
        };
        self.sink.write_all(&frame).map_err(Error::Write)?;
        self.written += frame.len() as u64;
        self.frame = io::Cursor::new(frame);
        Ok(())
    }
}

impl<I: Iterator<Item = Result<Vec<u8>, Error>>> BufRead for Encoded<'_, I> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        if self.error.is_none() && self.frame.fill_buf()?.is_empty() {
            self.error = self.next_frame().err();
        }
        match self.error {
            Some(_) => Err(io::ErrorKind::UnexpectedEof.into()),
            None => self.frame.fill_buf(),
        }
    }

    fn consume(&mut self, amount: usize) {
        self.frame.consume(amount);
    }
}

impl<I: Iterator<Item = Result<Vec<u8>, Error>>> Read for Encoded<'_, I> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.fill_buf()?;
        self.frame.read(buffer)
    }
}
