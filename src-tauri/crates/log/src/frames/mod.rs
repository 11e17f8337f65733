//! The physical format: zstd frames of JSON lines, or the plain lines.

mod ahead;
mod blocks;
mod encoded;
mod spare;

pub(crate) use ahead::{ahead, blocks_ahead};
pub(crate) use blocks::lines;
pub use blocks::{Blocks, MAX_LINE_BYTES};
pub(crate) use encoded::{FRAME_TEXT_BYTES, Level, write_checked};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Encoding {
    Zstd,
    Plain,
}
