//! DSH's spill files and saved command output, which pile up in the temp folder.

mod folder;
mod names;
mod report;
pub(crate) mod request;
mod scope;
mod store;
mod sweep;

pub use self::report::{SpillGroup, SpillKind, SweepReport, SweepStop, SweepWarning};
pub use self::request::{SweepPlan, SweepRequest};
pub use self::scope::SpillScope;
pub use self::store::{Saved, SpillStore, StoreError};
pub use self::sweep::{FileSet, OwnFiles, Sweep, Swept};
