//! A running hash. It guards against our own mistakes, not against an attacker.

use xxhash_rust::xxh3::Xxh3Default;

#[derive(Default)]
pub(crate) struct Digest(Xxh3Default);

impl Digest {
    /// Adds bytes that run on: how they are cut into calls makes no difference.
    pub fn stream(&mut self, bytes: &[u8]) {
        self.0.update(bytes);
    }

    /// Adds bytes whose start and end matter.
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
