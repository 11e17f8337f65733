//! The physical format: zstd frames of JSON lines, or the plain lines.

mod blocks;
mod context_pool;
mod encoded;
mod pipeline;

pub use blocks::{Blocks, MAX_LINE_BYTES};
pub(crate) use blocks::{lines, root_cause};
pub use encoded::Sink;
pub(crate) use encoded::{Encoder, FRAME_TEXT_BYTES, Level};
pub(crate) use pipeline::{prefetch, prefetch_blocks, prefetch_blocks_if_long};

/// How the lines of a log are stored: `.jsonl.zstd` or `.jsonl`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Encoding {
    Zstd,
    Plain,
}
