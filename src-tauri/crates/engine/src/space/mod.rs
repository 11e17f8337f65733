//! Where a home's space goes, and how much of it can be freed.

mod report;

pub use self::report::{Part, PartSize, ProjectSpace, SessionSpace, Space, StaleCache};
