//! Opens and closes the window. It exists only while it is open, so closing it frees its memory.

pub mod publisher;
pub mod rows;
pub mod status;

use std::thread;

use parking_lot::Mutex;
use tauri::window::Color;
use tauri::{Manager, Theme, WebviewUrl, WebviewWindowBuilder};
use tauri_plugin_dialog::DialogExt;

use crate::app::App;
use crate::error::{OwnError, because};
use crate::state::{WindowEvent, WindowState};
use crate::system::{self, now_ms};
use crate::text::NAME;
use crate::work::jobs;

/// The name by which Tauri knows the window.
pub const LABEL: &str = "main";

/// Opens the window, or raises it.
pub fn open(app: &'static App) {
    open_with(app, None);
}

/// Opens or raises the window, and passes `event` to its page.
pub fn open_with(app: &'static App, event: Option<WindowEvent>) {
    static OPENING: Mutex<()> = Mutex::new(());
    // At once, so that no automatic run can start unseen while the window is being made.
    app.update(|state| {
        state.window.get_or_insert_with(WindowState::default).events.extend(event);
        state.unused_since_ms = None;
    });
    // On Windows, making a window inside an event handler never returns.
    thread::spawn(move || {
        let _opening = OPENING.lock();
        // Tauri would answer a missing WebView2 in English, and leave an empty frame.
        let opened = match tauri::webview_version() {
            Ok(_) => raise_or_create(app).map_err(because(OwnError::NoWindow)),
            Err(_) => Err(OwnError::NoWebview.into()),
        };
        if let Err(error) = opened {
            tracing::error!(code = error.code(), "the window could not open");
            app.update(|state| {
                state.window = None;
                state.cancel_preview();
            });
            let says = error.explain(app.language());
            let text = format!("{}\n\n{}", says.what, says.next);
            app.handle.dialog().message(text).title(NAME).show(|_| {});
        }
    });
}

fn raise_or_create(app: &'static App) -> tauri::Result<()> {
    if let Some(window) = app.handle.get_webview_window(LABEL) {
        if let Err(error) = window.unminimize().and_then(|()| window.set_focus()) {
            tracing::warn!(%error, "the window could not be raised");
        }
        return Ok(());
    }
    let window = WebviewWindowBuilder::new(&app.handle, LABEL, WebviewUrl::default())
        .title(NAME)
        .inner_size(1080.0, 720.0)
        .min_inner_size(720.0, 420.0)
        .prevent_overflow()
        .center()
        .zoom_hotkeys_enabled(cfg!(windows))
        .disable_drag_drop_handler()
        .on_navigation(|url| url.scheme() == "tauri" || url.host_str() == Some("tauri.localhost"))
        .build()?;
    clear_attention(app);
    // The page's own colour, or a dark desktop would see a white flash first.
    // These calls fail only if the window has been closed already.
    if window.theme().is_ok_and(|theme| theme == Theme::Dark) {
        let _ = window.set_background_color(Some(Color(0x13, 0x18, 0x18, 0xff)));
    }
    Ok(())
}

/// Called by the event loop. A listener of the window's own would miss a very early closing.
pub fn on_event(app: &'static App, event: &tauri::WindowEvent) {
    match event {
        tauri::WindowEvent::Focused(true) => clear_attention(app),
        tauri::WindowEvent::Destroyed => on_closed(app),
        _ => {}
    }
}

fn clear_attention(app: &App) {
    if app.read(|state| state.saved.needs_attention) {
        app.remember(|saved| saved.needs_attention = false);
    }
}

fn on_closed(app: &'static App) {
    app.update(|state| {
        state.window = None;
        state.unused_since_ms = Some(now_ms());
        state.cancel_preview();
    });
    thread::spawn(move || {
        if app.platform.is_demo || !system::has_tray() {
            jobs::quit(app);
        }
    });
}
