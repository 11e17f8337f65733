//! Everything DSH Vacuum does to a home, without a window or a terminal.

pub mod aside;
pub mod disk;
pub mod encoding;
pub mod home;
pub mod hosts;
pub mod lease;
pub mod patches;
pub mod settings;
pub mod space;
pub mod spill;
pub mod text;
mod text_file;

rust_i18n::i18n!("locales", fallback = "en");
