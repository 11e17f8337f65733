//! Finding out what is wrong with a session, fixing it, and restoring a backup.
//!
//! `check.rs` finds each problem with its cure, and `fix.rs` carries cures out. A damaged log's
//! cure is a recipe: `salvage.rs` chooses it, and `rebuild.rs` swaps its result in. A log that is
//! intact but that DSH refuses is cured in `edits.rs`, and `workspace.json` in `workspaces.rs`.

pub(crate) mod check;
mod cure;
mod diagnosis;
mod edits;
pub(crate) mod fix;
pub(crate) mod healing;
mod layout;
mod rebuild;
mod recipe;
pub(crate) mod restore;
mod salvage;
mod workspaces;

pub use self::edits::UpgradeFixes;
pub use self::fix::{FixPlan, FixResult, PlannedFix, Repair};
pub use self::rebuild::Rebuilt;
pub use self::restore::{Restoration, RestorePlan};
