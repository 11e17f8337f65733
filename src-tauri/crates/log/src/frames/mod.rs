//! The physical format: zstd frames of JSON lines, or the plain lines.

mod ahead;
mod blocks;
mod encoded;
mod spare;

pub(crate) use ahead::{ahead, blocks_ahead, blocks_ahead_if_long};
pub use blocks::{Blocks, MAX_LINE_BYTES};
pub(crate) use blocks::{lines, root_cause};
pub use encoded::Sink;
pub(crate) use encoded::{Encoder, FRAME_TEXT_BYTES, Level};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Encoding {
    Zstd,
    Plain,
}
