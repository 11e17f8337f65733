//! Where a home's space goes, and each way to get some back.

pub(crate) mod delete_backups;
mod deletion;
mod freeing;
pub(crate) mod reclaim;
mod report;
pub(crate) mod shrink_backups;
pub mod spill;
pub(crate) mod usage;

pub use self::delete_backups::BackupDeletionPlan;
pub use self::freeing::{Freed, Selection};
pub use self::reclaim::{Reclaim, ReclaimPlan, ReclaimRefusal};
pub use self::report::{LargeFile, Part, PartSize, ProjectSpace, SessionSpace, Space, StaleCache};
