//! Validates one line and notes the position of each value near its top.

use wide::u8x16;

use super::Value;

/// How deeply arrays and objects may be nested.
pub const MAX_NESTING: usize = 1000;
/// How many values and keys of one line are noted. Each takes 12 bytes, however short it is.
/// The longest reply that a model can give has under a million.
pub const MAX_VALUES: usize = 8_000_000;

/// Nothing we read lies deeper than the size of an image in a tool result. The rest is only validated.
const NOTED_NESTING: usize = 9;

/// How many bytes of a string are looked at in one step.
const LANES: usize = 16;
const ONES: u64 = u64::from_le_bytes([1; 8]);
const HIGH_BITS: u64 = ONES * 0x80;

/// Why a line was not accepted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum JsonError {
    Invalid,
    TooDeep,
    TooManyValues,
}

/// A value, followed in the list by its children: items, or keys and values in turn.
#[derive(Clone, Copy)]
pub(super) struct Node {
    pub start: u32,
    pub end: u32,
    /// This node and all below it.
    pub size: u32,
}

/// Scans lines one at a time, and reuses its memory.
#[derive(Default)]
pub struct Scanner {
    nodes: Vec<Node>,
}

type Scanned = Result<usize, JsonError>;

impl Scanner {
    /// Accepts what `JSON.parse` accepts, up to [`MAX_NESTING`], [`MAX_VALUES`] and 4 GiB.
    pub fn scan<'a>(&'a mut self, text: &'a [u8]) -> Result<Value<'a>, JsonError> {
        u32::try_from(text.len()).map_err(|_| JsonError::Invalid)?;
        self.nodes.clear();
        let end = self.value(text, skip_space(text, 0), 0)?;
        if skip_space(text, end) != text.len() {
            return Err(JsonError::Invalid);
        }
        Ok(Value::new(text, &self.nodes))
    }

    #[inline(always)]
    fn value(&mut self, text: &[u8], start: usize, depth: usize) -> Scanned {
        let end = match byte(text, start) {
            b'"' => string_end(text, start + 1)?,
            b'0'..=b'9' => number_end(text, start)?,
            b'{' | b'[' => return self.container(text, start, depth),
            b'-' => number_end(text, start + 1)?,
            _ => literal_end(text, start)?,
        };
        self.note(start, end, depth);
        Ok(end)
    }

    #[inline(always)]
    fn note(&mut self, start: usize, end: usize, depth: usize) {
        if depth <= NOTED_NESTING {
            self.nodes.push(Node { start: start as u32, end: end as u32, size: 1 });
        }
    }

    fn container(&mut self, text: &[u8], start: usize, depth: usize) -> Scanned {
        if depth == MAX_NESTING {
            return Err(JsonError::TooDeep);
        }
        let own = self.nodes.len();
        self.note(start, start, depth);
        let first = skip_space(text, start + 1);
        let end = match (text[start], byte(text, first)) {
            (b'{', b'}') | (b'[', b']') => first + 1,
            (b'{', _) => self.members(text, first, depth + 1)?,
            _ => self.items(text, first, depth + 1)?,
        };
        if depth <= NOTED_NESTING {
            let size = (self.nodes.len() - own) as u32;
            self.nodes[own] = Node { start: start as u32, end: end as u32, size };
        }
        Ok(end)
    }

    fn items(&mut self, text: &[u8], mut at: usize, depth: usize) -> Scanned {
        loop {
            at = skip_space(text, self.value(text, at, depth)?);
            match byte(text, at) {
                b',' if self.nodes.len() > MAX_VALUES => return Err(JsonError::TooManyValues),
                b',' => at = skip_space(text, at + 1),
                b']' => return Ok(at + 1),
                _ => return Err(JsonError::Invalid),
            }
        }
    }

    fn members(&mut self, text: &[u8], mut at: usize, depth: usize) -> Scanned {
        loop {
            if byte(text, at) != b'"' {
                return Err(JsonError::Invalid);
            }
            let key_end = string_end(text, at + 1)?;
            self.note(at, key_end, depth);
            at = skip_space(text, key_end);
            if byte(text, at) != b':' {
                return Err(JsonError::Invalid);
            }
            at = skip_space(text, self.value(text, skip_space(text, at + 1), depth)?);
            match byte(text, at) {
                b',' if self.nodes.len() > MAX_VALUES => return Err(JsonError::TooManyValues),
                b',' => at = skip_space(text, at + 1),
                b'}' => return Ok(at + 1),
                _ => return Err(JsonError::Invalid),
            }
        }
    }
}

/// Past the end there are zeros, which are valid nowhere in JSON.
#[inline(always)]
fn byte(text: &[u8], at: usize) -> u8 {
    text.get(at).copied().unwrap_or(0)
}

/// Eight bytes at once: most numbers end within them, so no branch depends on length.
#[inline(always)]
pub(super) fn word(text: &[u8], at: usize) -> u64 {
    match text.get(at..at + 8).and_then(|bytes| bytes.first_chunk()) {
        Some(bytes) => u64::from_le_bytes(*bytes),
        None => u64::from_le_bytes(last_bytes(text, at)),
    }
}

/// The rest of the text, filled up with zeros.
#[cold]
fn last_bytes<const N: usize>(text: &[u8], at: usize) -> [u8; N] {
    std::array::from_fn(|offset| byte(text, at + offset))
}

/// How many of the word's bytes are digits before the first that is not.
#[inline(always)]
pub(super) fn leading_digits(word: u64) -> usize {
    let values = word ^ (ONES * 0x30);
    let above_nine = (values.wrapping_add(ONES * 0x76) | values) & HIGH_BITS;
    above_nine.trailing_zeros() as usize / 8
}

#[inline(always)]
fn skip_space(text: &[u8], mut at: usize) -> usize {
    while matches!(byte(text, at), b' ' | b'\t' | b'\r' | b'\n') {
        at += 1;
    }
    at
}

#[inline(always)]
fn string_end(text: &[u8], mut at: usize) -> Scanned {
    loop {
        let special = special_bytes(text, at);
        if special == 0 {
            at += LANES;
            continue;
        }
        at += special.trailing_zeros() as usize;
        match byte(text, at) {
            b'"' => return Ok(at + 1),
            b'\\' => at = escape_end(text, at + 1)?,
            _ => return Err(JsonError::Invalid),
        }
    }
}

/// A bit for each of the next bytes that is a quote, a backslash or a control character.
#[inline(always)]
fn special_bytes(text: &[u8], at: usize) -> u32 {
    let bytes = u8x16::from_array(match text.get(at..).and_then(<[u8]>::first_chunk) {
        Some(bytes) => *bytes,
        None => last_bytes(text, at),
    });
    let is = |byte| bytes.simd_eq(u8x16::splat(byte));
    let is_control = bytes.simd_eq(bytes.min(u8x16::splat(0x1f)));
    (is(b'"') | is(b'\\') | is_control).to_bitmask()
}

#[inline(always)]
fn escape_end(text: &[u8], at: usize) -> Scanned {
    let is_hex = |digits: &[u8]| digits.iter().all(u8::is_ascii_hexdigit);
    match byte(text, at) {
        b'"' | b'\\' | b'/' | b'b' | b'f' | b'n' | b'r' | b't' => Ok(at + 1),
        b'u' if text.get(at + 1..at + 5).is_some_and(is_hex) => Ok(at + 5),
        _ => Err(JsonError::Invalid),
    }
}

#[inline(always)]
fn digits_end(text: &[u8], start: usize) -> Scanned {
    let mut at = start;
    loop {
        let digits = leading_digits(word(text, at));
        at += digits;
        if digits < 8 {
            return if at > start { Ok(at) } else { Err(JsonError::Invalid) };
        }
    }
}

#[inline(always)]
fn number_end(text: &[u8], start: usize) -> Scanned {
    let end = digits_end(text, start)?;
    // As arithmetic, because whether a delay is 0 cannot be predicted.
    if usize::from(byte(text, start) == b'0') * (end - start) > 1 {
        return Err(JsonError::Invalid);
    }
    match byte(text, end) {
        b'.' | b'e' | b'E' => fraction_end(text, end),
        _ => Ok(end),
    }
}

#[cold]
fn fraction_end(text: &[u8], mut at: usize) -> Scanned {
    if byte(text, at) == b'.' {
        at = digits_end(text, at + 1)?;
    }
    if matches!(byte(text, at), b'e' | b'E') {
        let signed = matches!(byte(text, at + 1), b'+' | b'-');
        at = digits_end(text, at + 1 + usize::from(signed))?;
    }
    Ok(at)
}

fn literal_end(text: &[u8], start: usize) -> Scanned {
    let rest = text.get(start..).unwrap_or_default();
    let literal = ["true", "false", "null"].into_iter().find(|it| rest.starts_with(it.as_bytes()));
    literal.map(|literal| start + literal.len()).ok_or(JsonError::Invalid)
}
