//! Copies a line with some of its values replaced.

use std::ops::Range;

/// A copy of a line in progress.
pub(crate) struct Splice<'a> {
    line: &'a [u8],
    copied: usize,
    out: &'a mut Vec<u8>,
}

impl<'a> Splice<'a> {
    pub fn new(line: &'a [u8], out: &'a mut Vec<u8>) -> Self {
        Self { line, copied: 0, out }
    }

    /// Leaves `span` out, and returns where its replacement goes. Spans must come in order.
    pub fn replace(&mut self, span: Range<usize>) -> &mut Vec<u8> {
        self.out.extend_from_slice(&self.line[self.copied..span.start]);
        self.copied = span.end;
        self.out
    }

    /// Copies the rest and ends the line.
    pub fn finish(self) {
        self.out.extend_from_slice(&self.line[self.copied..]);
        self.out.push(b'\n');
    }
}

pub(crate) fn push_integer(out: &mut Vec<u8>, integer: impl itoa::Integer) {
    out.extend_from_slice(itoa::Buffer::new().format(integer).as_bytes());
}
