//! Reading a scanned value. Strings and keys are their raw bodies, escapes and all.

use std::ops::Range;

use super::scanner::{Node, leading_digits, word};
use crate::shortened;

pub(crate) const MAX_SAFE_INTEGER: i64 = (1 << 53) - 1;

/// A JSON value inside a scanned line.
#[derive(Clone, Copy)]
pub struct Value<'a> {
    line: &'a [u8],
    /// Its own node, then all below it.
    nodes: &'a [Node],
}

impl<'a> Value<'a> {
    pub(super) fn new(line: &'a [u8], nodes: &'a [Node]) -> Self {
        Self { line, nodes }
    }

    /// The whole line that the value stands in.
    pub fn line(self) -> &'a [u8] {
        self.line
    }

    #[inline(always)]
    pub fn span(self) -> Range<usize> {
        self.nodes[0].start as usize..self.nodes[0].end as usize
    }

    #[inline(always)]
    pub fn raw(self) -> &'a [u8] {
        &self.line[self.span()]
    }

    pub fn is_object(self) -> bool {
        self.raw()[0] == b'{'
    }

    pub fn is_array(self) -> bool {
        self.raw()[0] == b'['
    }

    #[inline(always)]
    pub fn string(self) -> Option<&'a [u8]> {
        match self.raw() {
            [b'"', body @ .., _] => Some(body),
            _ => None,
        }
    }

    /// The string for display, with each lone surrogate replaced.
    pub fn text(self) -> Option<String> {
        self.string().map(decode_string)
    }

    /// As [`Self::text`], but it decodes at most `limit` characters. See [`shortened`].
    pub fn excerpt(self, limit: usize) -> Option<String> {
        let characters = char::decode_utf16(utf16(self.string()?));
        Some(shortened(characters.map(|it| it.unwrap_or(char::REPLACEMENT_CHARACTER)), limit))
    }

    /// A number that `Number.isSafeInteger` accepts.
    #[inline(always)]
    pub fn integer(self) -> Option<i64> {
        let span = self.span();
        let word = word(self.line, span.start);
        if leading_digits(word) == span.len() {
            return Some(eight_digits(word << (64 - 8 * span.len())));
        }
        long_integer(self.raw())
    }

    /// An integer that is not negative.
    #[inline(always)]
    pub fn count(self) -> Option<u64> {
        self.integer()?.try_into().ok()
    }

    /// The items of an array; nothing for another value.
    #[inline(always)]
    pub fn items(self) -> impl Iterator<Item = Self> {
        self.children(self.is_array())
    }

    /// The bytes from the first item of an array to its last.
    pub fn items_raw(self) -> &'a [u8] {
        let raw = self.raw();
        raw[1..raw.len() - 1].trim_ascii()
    }

    /// The keys and values of an object; nothing for another value.
    #[inline(always)]
    pub fn members(self) -> impl Iterator<Item = (&'a [u8], Self)> {
        let mut children = self.children(self.is_object());
        std::iter::from_fn(move || Some((children.next()?.string()?, children.next()?)))
    }

    /// Of repeated keys the last counts, as in JavaScript.
    pub fn get(self, key: &str) -> Option<Self> {
        self.members().filter(|(name, _)| *name == key.as_bytes()).last().map(|(_, value)| value)
    }

    /// The values of `keys`, and the first key that is not among them or is repeated.
    #[inline(always)]
    pub fn fields<const N: usize>(self, keys: [&str; N]) -> ([Option<Self>; N], Option<&'a [u8]>) {
        let mut values = [None; N];
        let mut unknown_key = None;
        for (name, value) in self.members() {
            let slot = keys.iter().position(|key| key.as_bytes() == name);
            if slot.is_none_or(|slot| values[slot].replace(value).is_some()) {
                unknown_key = unknown_key.or(Some(name));
            }
        }
        (values, unknown_key)
    }

    #[inline(always)]
    fn children(self, wanted: bool) -> impl Iterator<Item = Self> {
        let mut rest = if wanted { &self.nodes[1..] } else { &[] };
        std::iter::from_fn(move || {
            let nodes;
            (nodes, rest) = rest.split_at(rest.first()?.size as usize);
            Some(Self { line: self.line, nodes })
        })
    }
}

/// Adds up digits in pairs, fours and eights. Bytes before the number must be zero.
#[inline(always)]
fn eight_digits(word: u64) -> i64 {
    let pairs = (word & 0x0f0f_0f0f_0f0f_0f0f).wrapping_mul(10 << 8 | 1) >> 8;
    let fours = (pairs & 0x00ff_00ff_00ff_00ff).wrapping_mul(100 << 16 | 1) >> 16;
    ((fours & 0x0000_ffff_0000_ffff).wrapping_mul(10_000 << 32 | 1) >> 32) as i64
}

fn long_integer(raw: &[u8]) -> Option<i64> {
    let text = str::from_utf8(raw).ok()?;
    let whole = || text.parse().ok().filter(|it: &f64| it.fract() == 0.0).map(|it| it as i64);
    let integer = text.parse().ok().or_else(whole)?;
    (-MAX_SAFE_INTEGER..=MAX_SAFE_INTEGER).contains(&integer).then_some(integer)
}

/// Whether JavaScript's `trim` would leave nothing of the string with this raw body.
pub(crate) fn is_blank(body: &[u8]) -> bool {
    if body.first().is_some_and(|&first| first.is_ascii_graphic() && first != b'\\') {
        return false;
    }
    utf16(body).all(|unit| {
        matches!(unit, 0x09..=0x0d | 0x20 | 0xa0 | 0x1680 | 0x2000..=0x200a)
            || matches!(unit, 0x2028 | 0x2029 | 0x202f | 0x205f | 0x3000 | 0xfeff)
    })
}

/// The text of a valid raw body, with each lone surrogate and each invalid byte replaced.
pub(crate) fn decode_string(body: &[u8]) -> String {
    let quoted = [b"\"", body, b"\""].concat();
    serde_json::from_slice(&quoted)
        .unwrap_or_else(|_| String::from_utf16_lossy(&utf16(body).collect::<Vec<_>>()))
}

/// The string that a valid raw body stands for, as JavaScript holds it.
pub(super) fn utf16(body: &[u8]) -> impl Iterator<Item = u16> {
    let mut units = body.utf8_chunks().flat_map(|chunk| {
        chunk.valid().encode_utf16().chain((!chunk.invalid().is_empty()).then_some(0xfffd))
    });
    std::iter::from_fn(move || {
        let unit = units.next()?;
        if unit != u16::from(b'\\') {
            return Some(unit);
        }
        Some(match units.next()? as u8 {
            b'b' => 0x08,
            b't' => 0x09,
            b'n' => 0x0a,
            b'f' => 0x0c,
            b'r' => 0x0d,
            b'u' => units.by_ref().take(4).try_fold(0, |sum, digit| {
                Some(sum << 4 | char::from(digit as u8).to_digit(16)? as u16)
            })?,
            itself => itself.into(),
        })
    })
}
