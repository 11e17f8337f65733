//! Which method a log gets.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::has_rows;

/// A way to rewrite a log. `docs/formats.md` describes each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Method {
    Slim,
    Repack,
    Collapse,
    /// The same lines in large frames.
    Recompress,
}

/// What to do with a log. The format picks the method that does it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strategy {
    /// Slim or collapse. A row log that cannot be renumbered ends in [`crate::Error::Obstacle`].
    Clean,
    /// As `Clean`, but assumes that plugins' events keep seqs only under the keys that DSH uses.
    ForceSlim,
    /// Repack or collapse: no seq changes.
    KeepSeqs,
    /// Repack or recompress, more tightly: no fragment is lost.
    KeepFragments,
}

impl Strategy {
    pub fn method(self, version: u32) -> Method {
        match (self, has_rows(version)) {
            (Self::Clean | Self::ForceSlim, true) => Method::Slim,
            (_, true) => Method::Repack,
            (Self::KeepFragments, false) => Method::Recompress,
            (_, false) => Method::Collapse,
        }
    }
}
