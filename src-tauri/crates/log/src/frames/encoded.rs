//! Writes text as frames, and has a checker read exactly the bytes that were written.

use std::io::{self, BufRead, Read, Write};
use std::sync::Mutex;

use zstd::bulk::Compressor;
use zstd::zstd_safe::CParameter;

use super::context_pool::{ContextPool, Pooled};
use super::pipeline::parallel_ordered;
use crate::{Encoding, Error, Mismatch};

/// A match may reach back through a whole frame, which is twice what these levels do by themselves.
const WINDOW_LOG: u32 = 22;
/// A frame is cut after the first block of lines that takes it past this size.
pub(crate) const FRAME_TEXT_BYTES: usize = (1 << WINDOW_LOG) - (256 << 10);

const COPY_BYTES: u64 = 1 << 20;

/// The zstd levels in use. `docs/performance.md` compares their time and size.
#[derive(Clone, Copy)]
pub(crate) enum Level {
    Fast = 3,
    /// Slim leaves so little text that there is time for this, and for a wider search.
    Slim = 5,
    Backup = 9,
}

/// Where a new log goes.
pub type Sink<'a> = &'a mut (dyn Write + Send);

/// Compresses text into frames and writes them.
pub(crate) struct Encoder {
    pub encoding: Encoding,
    pub level: Level,
    /// How many frames are encoded at once. The bytes do not depend on it.
    pub width: usize,
}

impl Encoder {
    /// Writes `copied` unchanged, then each item of `texts` as one frame. `check` reads the same bytes.
    /// Returns its result and the number of bytes. A fault in them is our mistake: a mismatch.
    pub fn write_checked<T>(
        &self,
        mut copied: impl Read + Send,
        texts: impl Iterator<Item = Result<Vec<u8>, Error>> + Send,
        sink: Sink,
        check: impl FnOnce(&mut (dyn BufRead + Send)) -> Result<T, Error>,
    ) -> Result<(T, u64), Error> {
        let compressors: Vec<_> = (0..self.width).map(|_| Mutex::new(compressor())).collect();
        let texts = texts.filter(|text| !text.as_ref().is_ok_and(Vec::is_empty));
        let jobs = texts.zip(compressors.iter().cycle()).map(|(text, compressor)| {
            move || match self.encoding {
                Encoding::Plain => text,
                Encoding::Zstd => {
                    let mut compressor = compressor.lock().expect("no earlier frame has panicked");
                    encode(&mut compressor, &text?, self.level).map_err(Error::Write)
                }
            }
        });
        let copies = std::iter::from_fn(|| {
            let mut bytes = Vec::new();
            let length = copied.by_ref().take(COPY_BYTES).read_to_end(&mut bytes);
            length.map(|length| (length > 0).then_some(bytes)).map_err(Error::Read).transpose()
        });
        std::thread::scope(|scope| {
            let frames = copies.chain(parallel_ordered(scope, self.width, jobs));
            let frame = io::Cursor::default();
            let mut encoded = EncodedReader { frames, sink, frame, written: 0, error: None };
            let checked = check(&mut encoded);
            match (encoded.error, checked) {
                (None, Err(Error::Fault(fault))) => Err(Error::Mismatch(Mismatch::Unsound(fault))),
                (Some(error), _) | (None, Err(error)) => Err(error),
                (None, Ok(found)) => Ok((found, encoded.written)),
            }
        })
    }
}

fn compressor() -> Pooled<Compressor<'static>> {
    thread_local!(static POOL: ContextPool<Compressor<'static>> = const { ContextPool::new(Vec::new()) });
    Pooled::from(&POOL)
}

fn encode(compressor: &mut Compressor, text: &[u8], level: Level) -> io::Result<Vec<u8>> {
    compressor.set_compression_level(level as i32)?;
    // 0 is the level's own.
    let (hash_log, search_log) = if matches!(level, Level::Slim) { (21, 5) } else { (0, 0) };
    compressor.set_parameter(CParameter::HashLog(hash_log))?;
    compressor.set_parameter(CParameter::SearchLog(search_log))?;
    compressor.window_log(WINDOW_LOG)?;
    compressor.include_checksum(true)?;
    compressor.compress(text)
}

/// Writes each frame to the sink as it is read, so the reader sees exactly what was written.
struct EncodedReader<'a, I> {
    frames: I,
    sink: Sink<'a>,
    frame: io::Cursor<Vec<u8>>,
    written: u64,
    error: Option<Error>,
}

impl<I: Iterator<Item = Result<Vec<u8>, Error>>> EncodedReader<'_, I> {
    fn next_frame(&mut self) -> Result<(), Error> {
        let Some(frame) = self.frames.next().transpose()? else { return Ok(()) };
        self.sink.write_all(&frame).map_err(Error::Write)?;
        self.written += frame.len() as u64;
        self.frame = io::Cursor::new(frame);
        Ok(())
    }
}

impl<I: Iterator<Item = Result<Vec<u8>, Error>>> BufRead for EncodedReader<'_, I> {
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

impl<I: Iterator<Item = Result<Vec<u8>, Error>>> Read for EncodedReader<'_, I> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.fill_buf()?;
        self.frame.read(buffer)
    }
}
