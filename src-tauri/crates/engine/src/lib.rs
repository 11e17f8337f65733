//! Everything DSH Vacuum does to a home, without a window or a terminal.
//!
//! Front ends call [`Engine`]. The folders behind it are layers, listed here from the lowest up.
//! Each imports only the ones before it, which a test enforces.

pub mod support;

pub mod outcome;

pub mod dsh;

pub mod storage;

pub mod sessions;

pub mod replace;

pub mod aside;

pub mod repair;

pub mod clean;

pub mod space;

pub mod export;

pub mod overview;

mod engine;

pub use dsh_vacuum_log as log;
pub use engine::Engine;
pub use outcome::{Error, Reason, RepackReason};
pub use support::progress::Progress;

rust_i18n::i18n!("locales", fallback = "en");
