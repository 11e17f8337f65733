//! Works with logs that may be damaged: reads all that can be read, compares what two files hold,
//! and builds a sound log from the readable parts.

mod assemble;
mod chain;
mod contents;
mod file_map;
mod fingerprint;
mod missing;
mod seed_length;

use std::io::{BufRead, Seek};

pub use self::assemble::{Assembled, Input, assemble};
pub use self::chain::{Chain, Jump, Score};
pub use self::contents::Contents;
pub(crate) use self::file_map::BatchedPiece;
pub use self::file_map::{FileMap, Piece, Unreadable};
pub use self::missing::Missing;

/// A log that can be read more than once.
pub trait Source: BufRead + Seek + Send {}

impl<T: BufRead + Seek + Send> Source for T {}
