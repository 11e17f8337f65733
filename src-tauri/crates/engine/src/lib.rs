//! Everything DSH Vacuum does to a home, without a window or a terminal.

pub mod disk;
pub mod text;

rust_i18n::i18n!("locales", fallback = "en");
