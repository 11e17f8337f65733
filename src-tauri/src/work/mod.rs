//! The work that the window, the tray and the scheduler have the engine do.

pub mod homes;
pub mod jobs;
pub mod preview;
pub mod runs;
