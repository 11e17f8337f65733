//! How sure we are that a process is DSH.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// Why a process counts as DSH, from the surest to the least sure.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS,
)]
#[serde(rename_all = "kebab-case")]
pub enum Certainty {
    /// It is one of DSH's own programs, or runs one of its scripts.
    #[default]
    Known,
    /// Its name or its script's path suggests DSH.
    Guessed,
    /// It is a JavaScript runtime, and we may not read what it runs.
    Uninspectable,
}
