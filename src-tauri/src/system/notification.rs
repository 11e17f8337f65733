//! Shows a desktop notification.

use std::thread;

use dsh_vacuum_engine::support::text::printable;
use notify_rust::{Notification, NotificationResponse};

use crate::text::NAME;

/// `on_click` is called from another thread. Only `lines` may hold untrusted text.
pub fn show(summary: &str, lines: &[String], on_click: impl FnOnce() + Send + 'static) {
    let body = lines.iter().map(|line| printable(line)).collect::<Vec<_>>().join("\n");
    let mut notification = Notification::new();
    notification.appname(NAME).summary(summary);
    thread::spawn(move || {
        describe(&mut notification, &body);
        let answered = notification.show().and_then(|shown| {
            shown.wait_for_response(|response: &NotificationResponse| {
                if matches!(response, NotificationResponse::Default) {
                    on_click();
                }
            })
        });
        if let Err(error) = answered {
            tracing::warn!(%error, "a notification could not be shown");
        }
    });
}

#[cfg(target_os = "linux")]
fn describe(notification: &mut Notification, body: &str) {
    let capabilities = notify_rust::get_capabilities().unwrap_or_default();
    if capabilities.iter().any(|capability| capability == "body-markup") {
        notification.body(&quick_xml::escape::partial_escape(body));
    } else {
        notification.body(body);
    }
    notification.icon(env!("CARGO_PKG_NAME")).action("default", NAME);
}

#[cfg(not(target_os = "linux"))]
fn describe(notification: &mut Notification, body: &str) {
    notification.body(body);
    #[cfg(windows)]
    notification.app_id(IDENTITY);
}

#[cfg(windows)]
const IDENTITY: &str = "app.dsh-vacuum.desktop";

/// Windows drops a toast whose sender it does not know, and the portable form has no installer.
#[cfg(windows)]
pub fn register_identity(folder: &std::path::Path) -> std::io::Result<()> {
    let icon = folder.join("icon.png");
    std::fs::create_dir_all(folder)?;
    std::fs::write(&icon, include_bytes!("../../../icons/128x128.png"))?;
    let key = windows_registry::CURRENT_USER
        .create(format!(r"Software\Classes\AppUserModelId\{IDENTITY}"))?;
    key.set_string("DisplayName", NAME)?;
    Ok(key.set_string("IconUri", icon.to_string_lossy())?)
}
