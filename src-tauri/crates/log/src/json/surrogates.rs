//! Finds escapes such as `\ud83d`, each of which is half of a character.

use std::ops::Range;
use std::sync::LazyLock;

use memchr::memmem::Finder;

use super::Value;

const ESCAPE_BYTES: usize = 6;

/// One escaped surrogate.
pub(crate) struct SurrogateEscape {
    pub span: Range<usize>,
    /// Whether its other half is not beside it.
    pub is_lone: bool,
}

/// The escaped surrogates in all strings of `value`, with their spans in its line.
pub(crate) fn surrogate_escapes(value: Value<'_>) -> impl Iterator<Item = SurrogateEscape> {
    let offset = value.span().start;
    surrogate_escapes_in(value.raw())
        .map(move |it| SurrogateEscape { span: it.span.start + offset..it.span.end + offset, ..it })
}

/// `json` is valid JSON, or the raw body of a string.
pub(crate) fn surrogate_escapes_in(json: &[u8]) -> impl Iterator<Item = SurrogateEscape> {
    static FINDER: LazyLock<Finder> = LazyLock::new(|| Finder::new(b"\\u"));
    let mut paired_low = None;
    FINDER.find_iter(json).filter_map(move |start| {
        let unit = unit_at(json, start).filter(|unit| (0xd800..0xe000).contains(unit))?;
        let backslashes_before = json[..start].iter().rev().take_while(|&&it| it == b'\\').count();
        if backslashes_before % 2 == 1 {
            return None;
        }
        let end = start + ESCAPE_BYTES;
        let starts_pair = unit < 0xdc00
            && unit_at(json, end).is_some_and(|next| (0xdc00..0xe000).contains(&next));
        let ends_pair =
            std::mem::replace(&mut paired_low, starts_pair.then_some(end)) == Some(start);
        Some(SurrogateEscape { span: start..end, is_lone: !starts_pair && !ends_pair })
    })
}

fn unit_at(json: &[u8], start: usize) -> Option<u16> {
    let digits = json.get(start..start + ESCAPE_BYTES)?.strip_prefix(b"\\u")?;
    u16::from_str_radix(str::from_utf8(digits).ok()?, 16).ok()
}
