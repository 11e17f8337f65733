//! What we store ourselves: settings, state, the journal, the list of homes and the write lock.

pub mod journal;
pub mod kept_homes;
pub mod settings;
pub(crate) mod state;
pub mod write_lock;
