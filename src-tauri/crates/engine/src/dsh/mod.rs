//! What belongs to DSH: its homes, patch files, running hosts, write lease, stores and cache.

pub(crate) mod attachments;
pub(crate) mod cache;
pub(crate) mod context;
pub mod encoding;
pub mod environment;
pub mod home;
pub mod hosts;
pub mod lease;
pub mod patches;
pub(crate) mod plugin_stores;
pub(crate) mod stores;
pub mod suggestions;
pub mod tool_row;
pub(crate) mod workspace_rules;
