//! Reads the small files that people edit by hand.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

const LARGEST_MIB: u64 = 1;

/// The text of UTF-8 or UTF-16, with U+FFFD for other bytes.
pub(crate) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

/// `None` if there is no file.
pub(crate) fn read(path: &Path) -> io::Result<Option<String>> {
    let file = match File::open(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
        opened => opened?,
    };
    let limit = LARGEST_MIB << 20;
    let mut bytes = Vec::new();
    if file.take(limit + 1).read_to_end(&mut bytes)? as u64 > limit {
        let cause = format!("larger than {LARGEST_MIB} MiB");
        return Err(io::Error::new(io::ErrorKind::FileTooLarge, cause));
    }
    Ok(Some(decode(&bytes).into_owned()))
}

/// The number, from 1, of the line that holds byte `offset`.
pub(crate) fn line_at(text: &str, offset: usize) -> usize {
    text[..offset].matches('\n').count() + 1
}
