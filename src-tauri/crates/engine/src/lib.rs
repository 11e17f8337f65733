//! Everything DSH Vacuum does to a home, without a window or a terminal.

pub mod aside;
pub mod backups;
pub mod disk;
pub mod doctor;
pub mod encoding;
mod engine;
mod error;
pub mod guard;
pub mod home;
pub mod hosts;
pub mod journal;
pub mod lease;
mod parallel;
pub mod patches;
mod progress;
mod projections;
mod reason;
mod rebuild;
pub mod reclaim;
mod repack_reason;
pub mod repair;
pub mod report;
pub mod restore;
pub mod run;
mod scan_cache;
pub mod sessions;
pub mod settings;
pub mod space;
pub mod spill;
mod state;
mod stores;
mod swap;
pub mod text;
mod text_file;
pub mod watch;

pub use dsh_vacuum_log as log;
pub use engine::{Clock, Engine, WriteLock};
pub use error::Error;
pub use progress::Progress;
pub use reason::Reason;
pub use repack_reason::RepackReason;

rust_i18n::i18n!("locales", fallback = "en");
