//! Cleaning logs, and watching for logs that need it.
//!
//! `run.rs` is a whole run. `one_log.rs` follows a single log from its checks to its swap.

mod limit;
mod one_log;
mod reporter;
mod request;
pub(crate) mod rescue;
mod rewriter;
pub(crate) mod run;
pub mod watch;
mod writer_watch;

pub use self::reporter::OnLine;
pub use self::request::{Policy, RunRequest};
pub use self::rescue::Rescue;
