//! Moves sessions and stray files to a folder where DSH does not see them, and back again.
//! The logs do not have to be readable.

pub(crate) mod entries;
pub(crate) mod folder;
pub(crate) mod put_back;
mod report;
pub(crate) mod set_aside;
pub(crate) mod stale_cache;

pub use self::report::{AsideEntry, AsideKind, AsideResults, PutBack};
