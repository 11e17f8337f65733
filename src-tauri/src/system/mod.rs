//! What the app asks of the operating system and the desktop.

pub mod autostart;
pub mod notification;
pub mod priority;
#[cfg(target_os = "linux")]
pub mod relaunch;
