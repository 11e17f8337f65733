//! Where a home's space goes, and each way to get some back.

pub(crate) mod delete_backups;
mod freeing;
pub(crate) mod reclaim;
mod report;
pub(crate) mod shrink_backups;
pub mod spill;
pub(crate) mod usage;

pub use self::freeing::{Freed, Selection};
pub use self::reclaim::{Reclaim, ReclaimRefusal};
pub use self::report::{Part, PartSize, ProjectSpace, SessionSpace, Space, StaleCache};
