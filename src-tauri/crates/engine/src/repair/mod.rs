//! Finding out what is wrong with a session, fixing it, and restoring a backup.

pub(crate) mod check;
pub(crate) mod diagnosis;
pub(crate) mod fix;
pub(crate) mod healing;
mod layout;
pub(crate) mod rebuild;
pub(crate) mod restore;

pub use self::fix::{Repair, RepairOptions};
pub use self::rebuild::Rebuilt;
pub use self::restore::Restoration;
