//! What the app asks of the operating system and the desktop. Nothing here knows the app's state.

pub mod autostart;
pub mod diagnostic_log;
#[cfg(target_os = "linux")]
pub mod memory;
pub mod notification;
pub mod priority;
pub mod project_page;

use std::time::UNIX_EPOCH;

/// Milliseconds since 1970.
pub fn now_ms() -> u64 {
    UNIX_EPOCH.elapsed().map_or(0, |since| since.as_millis() as u64)
}

/// Whether the desktop has a place for a tray icon now.
#[cfg(target_os = "linux")]
pub fn has_tray() -> bool {
    let ask = || {
        let bus = zbus::blocking::Connection::session()?;
        let watcher = "org.kde.StatusNotifierWatcher".try_into()?;
        zbus::Result::Ok(zbus::blocking::fdo::DBusProxy::new(&bus)?.name_has_owner(watcher)?)
    };
    ask().unwrap_or(false)
}

/// Whether the desktop has a place for a tray icon now.
#[cfg(not(target_os = "linux"))]
pub fn has_tray() -> bool {
    true
}
