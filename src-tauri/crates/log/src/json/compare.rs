//! Compares values by what they mean, not by how they are spelled.

use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use super::value::utf16;
use super::{Scanner, Value};

/// Whether two raw string bodies stand for the same string.
pub(crate) fn is_same_string(a: &[u8], b: &[u8]) -> bool {
    a == b || ((a.contains(&b'\\') || b.contains(&b'\\')) && utf16(a).eq(utf16(b)))
}

impl Value<'_> {
    /// Whether `json` is the same value.
    pub(crate) fn is_same_as_text(self, json: &[u8]) -> bool {
        match self.string() {
            Some(_) => is_same_string(self.raw(), json),
            None => {
                self.raw() == json
                    || Scanner::default().scan(json).is_ok_and(|it| self.is_same_as(it))
            }
        }
    }

    fn is_same_as(self, other: Value) -> bool {
        let number = |it: Value| str::from_utf8(it.raw()).ok()?.parse::<f64>().ok();
        match (self.raw()[0], other.raw()[0]) {
            _ if self.raw() == other.raw() => true,
            (b'{' | b'[', b'{' | b'[') if self.hides_children() || other.hides_children() => true,
            (b'"', b'"') => is_same_string(self.raw(), other.raw()),
            (b'[', b'[') => {
                self.items().count() == other.items().count()
                    && self.items().zip(other.items()).all(|(a, b)| a.is_same_as(b))
            }
            (b'{', b'{') => {
                let is_in_other = |(key, a): (&[u8], Value)| {
                    other.members().any(|(it, b)| it == key && a.is_same_as(b))
                };
                self.members().count() == other.members().count() && self.members().all(is_in_other)
            }
            _ => number(self).is_some() && number(self) == number(other),
        }
    }

    /// Whether it lies so deep that the scanner has not noted what it holds.
    pub(crate) fn hides_children(self) -> bool {
        self.items().next().is_none()
            && self.members().next().is_none()
            && !self.items_raw().is_empty()
    }

    /// A short stand-in for the value. The order of an object's keys makes no difference.
    pub(crate) fn fingerprint(self) -> u64 {
        let members =
            self.members().map(|(key, value)| xxh3_64_with_seed(key, value.fingerprint()));
        members.reduce(u64::wrapping_add).unwrap_or_else(|| xxh3_64(self.raw()))
    }
}
