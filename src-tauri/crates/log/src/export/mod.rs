//! Reads the conversation out of a log of any format, also out of a damaged or refused one.
//!
//! Nothing is validated here: whatever looks like a message is passed on, in the order of the file.

mod entry;
mod events;
mod partial_reply;

use std::io::{self, BufRead};

pub use self::entry::{Block, Entry, Gap};
use self::events::EventReader;
use crate::frames::{lines, prefetch_blocks};
use crate::json::Scanner;
use crate::salvage::{self, FileMap, Source};
use crate::{Blocks, Encoding, Error, MAX_TITLE_CHARS};

/// DSH gives a session its title during the first turn, which this much text nearly always holds.
const TITLE_SEARCH_BYTES: usize = 1 << 20;

/// The last title near the start of the log.
pub fn early_title(source: impl BufRead, encoding: Encoding) -> Option<String> {
    let mut scanner = Scanner::default();
    let mut title = None;
    let mut searched = 0;
    for text in Blocks::new(source, encoding).map_while(Result::ok) {
        for line in lines(&text) {
            let event =
                scanner.scan(line).ok().filter(|it| events::type_of(*it) == b"session/title");
            let newer = event.and_then(|it| it.get("data")?.get("title")?.excerpt(MAX_TITLE_CHARS));
            title = newer.or(title);
        }
        searched += text.len();
        if searched >= TITLE_SEARCH_BYTES {
            break;
        }
    }
    title
}

/// Shows each entry to `visit`, whose failure ends the reading as an [`Error::Write`].
///
/// A sound log is decoded once. Only after a fault is the file searched for what lies past it.
pub fn read_conversation(
    mut source: impl Source,
    encoding: Encoding,
    mut visit: impl FnMut(Entry) -> io::Result<()>,
) -> Result<(), Error> {
    let mut reader = EventReader::default();
    let mut deliver = |reader: &mut EventReader| {
        reader.entries.drain(..).try_for_each(&mut visit).map_err(Error::Write)
    };
    let mut bytes_read = 0;
    let until_fault = std::thread::scope(|scope| {
        prefetch_blocks(Some(scope), Blocks::new(&mut source, encoding)).try_for_each(|text| {
            let text = text?;
            bytes_read += text.len();
            lines(&text).for_each(|line| reader.line(line));
            deliver(&mut reader)
        })
    });
    if let Err(Error::Fault(_)) = until_fault {
        let mut to_skip = bytes_read;
        for block in FileMap::find(&mut source, encoding)?.blocks(source, encoding) {
            match block? {
                salvage::BatchedPiece::Lines(text) => {
                    let skipped = to_skip.min(text.len());
                    to_skip -= skipped;
                    lines(&text[skipped..]).for_each(|line| reader.line(line));
                }
                // A large frame gives out text before it turns out to be bad. The map omits that.
                salvage::BatchedPiece::Unreadable(damage) if std::mem::take(&mut to_skip) > 0 => {
                    reader.gap(Gap::Unverified(damage.bytes))
                }
                salvage::BatchedPiece::Unreadable(damage) => reader.gap(Gap::Bytes(damage.bytes)),
            }
            deliver(&mut reader)?;
        }
    } else {
        until_fault?;
    }
    reader.finish();
    deliver(&mut reader)
}
