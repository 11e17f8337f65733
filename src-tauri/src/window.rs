//! The window exists only while it is open, so that closing it gives its memory back.

use std::sync::Mutex;
use std::thread;

use tauri::window::Color;
use tauri::{Manager, Theme, WebviewUrl, WebviewWindowBuilder, WindowEvent};
use tauri_plugin_dialog::DialogExt;

use crate::app::{App, Shown, now_ms};
use crate::problem::{Trouble, because};
use crate::{NAME, jobs, tray};

pub const LABEL: &str = "main";

/// Opens or raises it.
pub fn open(app: &'static App) {
    static OPENING: Mutex<()> = Mutex::new(());
    // On Windows, making a window inside an event handler never returns.
    thread::spawn(move || {
        let _opening = OPENING.lock();
        // Tauri would answer a missing WebView2 in English, and leave an empty frame.
        let opened = match tauri::webview_version() {
            Ok(_) => raise_or_create(app).map_err(because(Trouble::NoWindow)),
            Err(_) => Err(Trouble::NoWebview.into()),
        };
        if let Err(problem) = opened {
            let says = problem.explain(app.language());
            let text = format!("{}\n\n{}", says.what, says.next);
            app.handle.dialog().message(text).title(NAME).show(|_| {});
        }
    });
}

fn raise_or_create(app: &'static App) -> tauri::Result<()> {
    if let Some(window) = app.handle.get_webview_window(LABEL) {
        return window.unminimize().and_then(|()| window.set_focus());
    }
    let first_list = Some(thread::spawn(|| Ok(app.engine()?.sessions()?)));
    let shown = Shown { first_list, ..Shown::default() };
    app.update(|state| (state.window, state.unused_since_ms) = (Some(shown), None));
    let builder = WebviewWindowBuilder::new(&app.handle, LABEL, WebviewUrl::default())
        .title(NAME)
        .inner_size(1080.0, 720.0)
        .min_inner_size(720.0, 420.0)
        .prevent_overflow()
        .center()
        .zoom_hotkeys_enabled(cfg!(windows))
        .disable_drag_drop_handler()
        .on_navigation(|url| url.scheme() == "tauri" || url.host_str() == Some("tauri.localhost"));
    let window = builder.build().inspect_err(|_| app.update(|state| state.window = None))?;
    seen(app);
    // The page's own colour, or a dark desktop would see a white flash first.
    // These fail only if it has been closed already.
    if window.theme().is_ok_and(|theme| theme == Theme::Dark) {
        let _ = window.set_background_color(Some(Color(0x13, 0x18, 0x18, 0xff)));
    }
    Ok(())
}

/// Called by the event loop. A listener of the window's own would miss a very early closing.
pub fn on_event(app: &'static App, event: &WindowEvent) {
    match event {
        WindowEvent::Focused(true) => seen(app),
        WindowEvent::Destroyed => closed(app),
        _ => {}
    }
}

fn seen(app: &App) {
    if app.read(|state| state.memory.needs_attention) {
        app.remember(|memory| memory.needs_attention = false);
    }
}

fn closed(app: &'static App) {
    app.update(|state| {
        (state.window, state.unused_since_ms) = (None, Some(now_ms()));
        jobs::cancel_preview(state);
    });
    thread::spawn(move || {
        if app.places.is_demo() || !tray::is_visible() {
            jobs::quit(app);
        }
    });
}
