//! The tray icon and its menu. They show our own words only, never a title or a path.

mod choices;

use std::thread;

use dsh_vacuum_engine::text::{Language, size};
use rust_i18n::t;
use tauri::include_image;
use tauri::menu::{CheckMenuItem, MenuBuilder, MenuItem};
use tauri::tray::{MouseButton, MouseButtonState, TrayIcon, TrayIconBuilder, TrayIconEvent};

use self::choices::choose;
use crate::app::{App, State};
use crate::messages::{self, say};
use crate::summary::Summary;
use crate::{NAME, window};

#[derive(Clone, Copy, PartialEq)]
enum Mood {
    Idle,
    Paused,
    Working,
    Attention,
}

#[derive(PartialEq)]
struct MenuState {
    language: Language,
    paused: bool,
    last_run: Option<Summary>,
}

pub fn install(app: &'static App) -> tauri::Result<()> {
    let tray = TrayIconBuilder::with_id(env!("CARGO_PKG_NAME"))
        .icon(include_image!("../icons/tray-idle.png"))
        .show_menu_on_left_click(false)
        .on_menu_event(move |_, event| {
            thread::spawn(move || choose(app, event.id.as_ref()));
        })
        .on_tray_icon_event(move |_, event| {
            use {MouseButton::Left, MouseButtonState::Up};
            if let TrayIconEvent::Click { button: Left, button_state: Up, .. } = event {
                window::open(app);
            }
        });
    // Only Linux keeps the title for the tooltip; macOS would write it in the menu bar.
    let tray = if cfg!(target_os = "linux") { tray.title(NAME) } else { tray };
    tauri::async_runtime::spawn(follow(app, tray.build(&app.handle)?));
    Ok(())
}

/// Whether the desktop has a place for the icon now.
#[cfg(target_os = "linux")]
pub fn is_visible() -> bool {
    let ask = || {
        let bus = zbus::blocking::Connection::session()?;
        let watcher = "org.kde.StatusNotifierWatcher".try_into()?;
        zbus::Result::Ok(zbus::blocking::fdo::DBusProxy::new(&bus)?.name_has_owner(watcher)?)
    };
    ask().unwrap_or(false)
}

#[cfg(not(target_os = "linux"))]
pub fn is_visible() -> bool {
    true
}

async fn follow(app: &'static App, tray: TrayIcon) -> tauri::Result<()> {
    let mut changes = app.changes();
    let (mut shown_mood, mut shown_menu) = (None, None);
    loop {
        let (mood, menu) = app.read(|state| {
            let (language, paused) = (state.language(), state.preferences.paused);
            let menu = MenuState { language, paused, last_run: state.memory.last_run.clone() };
            ((mood(state), language), menu)
        });
        // Replacing a menu closes it under the pointer, so only a change does.
        if shown_menu.as_ref() != Some(&menu) {
            show_menu(&tray, shown_menu.insert(menu))?;
        }
        if shown_mood.replace(mood) != Some(mood) {
            // Windows refuses while its taskbar restarts.
            shown_mood = show_mood(&tray, mood).ok().and(shown_mood);
        }
        if changes.changed().await.is_err() {
            return Ok(());
        }
    }
}

fn mood(state: &State) -> Mood {
    let is_stuck = state.homes.is_empty()
        || state.list_problem.is_some()
        || state.homes.iter().any(|it| it.problem.is_some());
    if state.job.is_some() {
        Mood::Working
    } else if is_stuck || state.memory.needs_attention {
        Mood::Attention
    } else if state.preferences.paused {
        Mood::Paused
    } else {
        Mood::Idle
    }
}

fn show_mood(tray: &TrayIcon, (mood, language): (Mood, Language)) -> tauri::Result<()> {
    let idle = include_image!("../icons/tray-idle.png");
    let (icon, key) = match mood {
        Mood::Idle => (idle, "tray.idle"),
        Mood::Paused => (idle, "tray.paused"),
        Mood::Working => (include_image!("../icons/tray-working.png"), "tray.working"),
        Mood::Attention => (include_image!("../icons/tray-attention.png"), "tray.attention"),
    };
    tray.set_icon(Some(icon))?;
    let heading = if cfg!(target_os = "linux") { String::new() } else { format!("{NAME}\n") };
    tray.set_tooltip(Some(heading + &say(key, language)))
}

fn show_menu(tray: &TrayIcon, menu: &MenuState) -> tauri::Result<()> {
    let (handle, label) = (tray.app_handle(), |key| say(key, menu.language));
    let last = menu.last_run.as_ref().map_or(label("tray.no-run"), |it| result(it, menu.language));
    let (pause, no_key) = (label("tray.pause"), None::<&str>);
    let menu = MenuBuilder::new(handle)
        .item(&MenuItem::new(handle, last, false, no_key)?)
        .separator()
        .text("clean", label("tray.clean"))
        .text("dry-run", label("tray.dry-run"))
        .separator()
        .text("open", label("tray.open"))
        .item(&CheckMenuItem::with_id(handle, "pause", pause, true, menu.paused, no_key)?)
        .separator()
        .text("quit", label("tray.quit"));
    tray.set_menu(Some(menu.build()?))
}

fn result(run: &Summary, language: Language) -> String {
    let headline = messages::of_run(run, language).headline;
    if run.handled == 0 {
        return headline;
    }
    let (before, after) = (size(run.bytes_before), size(run.bytes_after));
    t!("tray.saving", locale = language.tag(), headline = headline, before = before, after = after)
        .into()
}
