//! DSH's session logs, formats v0 to v4. Bytes in, bytes out.
//!
//! [`shrink`] rewrites a log and verifies the result in one streaming pass. [`inspect`] describes
//! a log and its faults, and [`salvage`] reads, compares and rebuilds damaged ones. `docs/formats.md`
//! has the facts about DSH that all of this relies on.

mod collapse;
pub mod edit;
pub mod export;
mod fault;
mod frames;
mod hasher;
mod header;
mod inspect;
pub mod json;
mod obstacle;
mod pass;
mod strategy;

mod repack;
mod rows;
pub mod salvage;
mod shrink;
mod slim;
mod survey;
mod tally;
mod thread_budget;
mod title;
mod verdict;
mod verify;

pub use fault::{Error, Fault, Rule};
pub use frames::{Blocks, Encoding, MAX_LINE_BYTES, Sink};
pub use header::{Header, NEWEST_FORMAT, has_rows, read_header};
pub use inspect::{Outline, inspect};
pub use obstacle::Obstacle;
pub use shrink::{Shrunk, Summary, shrink};
pub use strategy::{Method, Strategy};
pub use survey::survey;
pub use tally::Tally;
pub use title::{MAX_TITLE_CHARS, shortened};
pub use verdict::{Cause, Effect, Image, Issue, Verdict};
pub use verify::{Mismatch, verify};
