//! Moves sessions and stray files to a folder where DSH does not see them, and back again.
//! The logs do not have to be readable.

pub(crate) mod entries;
pub(crate) mod families;
pub(crate) mod folder;
pub(crate) mod plan;
pub(crate) mod put_back;
mod report;
pub(crate) mod set_aside;
pub(crate) mod stale_cache;

pub use self::plan::{AsideSelection, PlannedAside, SetAsidePlan};
pub use self::report::{AsideEntry, AsideKind, AsideResults, PutBack, SessionName};
