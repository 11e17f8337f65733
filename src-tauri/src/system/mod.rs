//! What the app asks of the operating system and the desktop.

pub mod autostart;
#[cfg(target_os = "linux")]
pub mod memory;
pub mod notification;
pub mod priority;
