//! The command line's tests, which run the real program. One test program, so it is linked once.

mod agents;
mod clean;
mod export;
mod help;
mod hosts;
mod interruptions;
mod list;
mod model;
mod recovery;
mod space;
#[cfg(target_os = "linux")]
mod system;
mod user;
mod verdicts;
