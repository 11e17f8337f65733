//! Moves sessions and stray files out of DSH's sight, and back.

mod report;

pub use self::report::{AsideEntry, AsideKind, PutBack};
