//! Hashing for verification. It finds our own mistakes; it does not resist an attacker.

use xxhash_rust::xxh3::Xxh3Default;

/// A 128-bit hash of all that has been added so far.
#[derive(Default)]
pub(crate) struct RunningHash(Xxh3Default);

impl RunningHash {
    /// Adds bytes to one continuous string: how they are split between calls does not matter.
    pub fn stream(&mut self, bytes: &[u8]) {
        self.0.update(bytes);
    }

    /// Adds bytes as a separate value, so that `ab`, `c` differs from `a`, `bc`.
    pub fn field(&mut self, bytes: &[u8]) {
        self.number(bytes.len() as u64);
        self.stream(bytes);
    }

    pub fn optional(&mut self, bytes: Option<&[u8]>) {
        match bytes {
            Some(bytes) => self.field(bytes),
            None => self.number(u64::MAX),
        }
    }

    pub fn number(&mut self, number: u64) {
        self.stream(&number.to_le_bytes());
    }

    pub fn time(&mut self, time: i64) {
        self.number(time.cast_unsigned());
    }

    pub fn finish(&self) -> u128 {
        self.0.digest128()
    }
}
