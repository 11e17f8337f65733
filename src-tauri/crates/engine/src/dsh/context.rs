//! The home that a job works on, and the parts of the outside world that it may use.

use super::environment::Environment;
use super::home::Home;
use super::hosts::ProcessSource;
use crate::support::clock::{Clock, milliseconds};
use crate::support::disk::Disk;

/// Handed to each job by the engine. Tests replace the disk, the clock and the processes.
#[derive(Clone, Copy)]
pub(crate) struct Context<'a> {
    pub home: &'a Home,
    pub disk: &'a Disk,
    pub clock: &'a Clock,
    pub processes: &'a dyn ProcessSource,
    pub environment: &'a Environment,
}

impl Context<'_> {
    /// Milliseconds since 1970.
    pub fn now_ms(self) -> u64 {
        milliseconds((self.clock)())
    }
}
