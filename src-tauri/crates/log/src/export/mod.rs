//! Reads the conversation out of a log of any format, also out of a damaged or refused one.
//!
//! Nothing is validated here: whatever looks like a message is passed on, in the order of the file.

mod entry;
mod events;
mod partial_reply;

use std::io;

use memchr::memmem;

pub use self::entry::{Block, Entry, Gap};
use self::events::EventReader;
use crate::frames::{lines, prefetch};
use crate::json::Scanner;
use crate::salvage::{self, FileMap, Source};
use crate::{Blocks, Encoding, Error, MAX_TITLE_CHARS};

/// How far the decoding runs ahead of the parsing. It is little, since a block may be a huge line.
const BLOCKS_AHEAD: usize = 2;

/// A log that has been read once, to find its title and its damage.
pub struct Conversation<S> {
    source: S,
    encoding: Encoding,
    map: FileMap,
    /// The last one that can be read.
    pub title: Option<String>,
}

impl<S: Source> Conversation<S> {
    pub fn open(mut source: S, encoding: Encoding) -> Result<Self, Error> {
        let mut title = None;
        let whole = Blocks::new(&mut source, encoding)
            .try_for_each(|text| text.map(|text| find_title(&text, &mut title)));
        let map = match whole {
            Ok(()) => FileMap::whole(source.stream_position().map_err(Error::Read)?),
            Err(Error::Fault(_)) => {
                let map = FileMap::find(&mut source, encoding)?;
                for block in map.blocks(&mut source, encoding) {
                    if let salvage::Block::Lines(text) = block? {
                        find_title(&text, &mut title);
                    }
                }
                map
            }
            Err(error) => return Err(error),
        };
        Ok(Self { source, encoding, map, title })
    }

    /// Shows each entry to `visit`, whose failure ends the reading as an [`Error::Write`].
    pub fn read(self, mut visit: impl FnMut(Entry) -> io::Result<()>) -> Result<(), Error> {
        let mut reader = EventReader::default();
        let mut deliver = |reader: &mut EventReader| {
            reader.entries.drain(..).try_for_each(&mut visit).map_err(Error::Write)
        };
        std::thread::scope(|scope| {
            for block in
                prefetch(Some(scope), BLOCKS_AHEAD, self.map.blocks(self.source, self.encoding))
            {
                match block? {
                    salvage::Block::Lines(text) => lines(&text).for_each(|line| reader.line(line)),
                    salvage::Block::Unreadable(damage) => reader.damage(&damage),
                }
                deliver(&mut reader)?;
            }
            reader.finish();
            deliver(&mut reader)
        })
    }
}

/// Sets `title` from the last title event in `text`, if there is one.
fn find_title(text: &[u8], title: &mut Option<String>) {
    let mut scanner = Scanner::default();
    let mut searched = 0;
    for found in memmem::find_iter(text, br#""session/title""#) {
        if found < searched {
            continue;
        }
        let start = memchr::memrchr(b'\n', &text[..found]).map_or(0, |end| end + 1);
        searched = memchr::memchr(b'\n', &text[found..]).map_or(text.len(), |end| found + end);
        let event = scanner.scan(&text[start..searched]).ok();
        let event = event.filter(|event| events::type_of(*event) == b"session/title");
        let newer =
            event.and_then(|event| event.get("data")?.get("title")?.excerpt(MAX_TITLE_CHARS));
        *title = newer.or(title.take());
    }
}
