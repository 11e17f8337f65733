//! Finding out what is wrong with a session, fixing it, and restoring a backup.
//!
//! `check.rs` finds each problem with its cure, and `fix.rs` carries cures out. A damaged log's
//! cure is a recipe: `salvage.rs` chooses it, and `rebuild.rs` swaps its result in.

pub(crate) mod check;
mod cure;
mod diagnosis;
pub(crate) mod fix;
pub(crate) mod healing;
mod layout;
mod rebuild;
mod recipe;
pub(crate) mod restore;
mod salvage;

pub use self::fix::{FixPlan, FixResult, PlannedFix, Repair};
pub use self::rebuild::Rebuilt;
pub use self::restore::{Restoration, RestorePlan};
