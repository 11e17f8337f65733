//! What we store ourselves: settings, state, the journal, the list of homes and the write lock.

pub mod host_finder;
pub mod journal;
pub mod kept_homes;
pub mod settings;
pub mod state;
pub mod write_lock;
