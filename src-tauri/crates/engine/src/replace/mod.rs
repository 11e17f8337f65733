//! Replacing a log safely: the guards, the draft, the swap, and the backups with their record.

pub mod backups;
pub mod disk_budget;
pub(crate) mod draft;
pub mod guards;
pub(crate) mod naming;
pub mod plan;
pub mod record;
pub(crate) mod recovery;
pub mod savings;
pub(crate) mod swap;
