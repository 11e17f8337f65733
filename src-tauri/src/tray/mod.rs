//! The tray icon and its menu. They show our own words only, never a title or a path.

mod actions;

use std::thread;
use std::time::Duration;

use dsh_vacuum_engine::support::text::Language;
use tauri::include_image;
use tauri::menu::{CheckMenuItem, MenuBuilder, MenuItem};
use tauri::tray::{MouseButton, MouseButtonState, TrayIcon, TrayIconBuilder, TrayIconEvent};

use crate::app::App;
use crate::notifications::messages;
use crate::state::State;
use crate::state::run_summary::RunSummary;
use crate::text::{NAME, say};
use crate::window;

/// Windows refuses an update while its taskbar restarts.
const RETRY_AFTER: Duration = Duration::from_secs(5);

/// What the icon says about the app.
#[derive(Clone, Copy, PartialEq)]
enum Badge {
    Idle,
    Paused,
    Working,
    Attention,
}

/// All that the icon and its tooltip depend on.
#[derive(PartialEq)]
struct IconState {
    badge: Badge,
    language: Language,
}

/// All that the menu depends on.
#[derive(PartialEq)]
struct MenuState {
    language: Language,
    paused: bool,
    last_run: Option<RunSummary>,
}

/// One part of the tray, and what it shows now.
struct Displayed<T> {
    value: Option<T>,
    is_failing: bool,
}

impl<T: PartialEq> Displayed<T> {
    const NOTHING: Self = Self { value: None, is_failing: false };

    /// Shows `wanted` unless it is shown already: replacing a menu closes it under the pointer.
    /// After a failure, the next call tries again.
    fn update(&mut self, wanted: T, show: impl FnOnce(&T) -> tauri::Result<()>) {
        if self.value.as_ref() == Some(&wanted) {
            return;
        }
        let shown = show(&wanted);
        if let Some(error) = shown.as_ref().err().filter(|_| !self.is_failing) {
            tracing::warn!(%error, "the tray could not be updated");
        }
        self.is_failing = shown.is_err();
        self.value = shown.ok().map(|()| wanted);
    }
}

pub fn install(app: &'static App) -> tauri::Result<()> {
    let tray = TrayIconBuilder::with_id(env!("CARGO_PKG_NAME"))
        .icon(include_image!("../icons/tray-idle.png"))
        .show_menu_on_left_click(false)
        .on_menu_event(move |_, event| {
            thread::spawn(move || actions::perform(app, event.id.as_ref()));
        })
        .on_tray_icon_event(move |_, event| {
            use {MouseButton::Left, MouseButtonState::Up};
            if let TrayIconEvent::Click { button: Left, button_state: Up, .. } = event {
                window::open(app);
            }
        });
    // Only Linux keeps the title for the tooltip; macOS would write it in the menu bar.
    let tray = if cfg!(target_os = "linux") { tray.title(NAME) } else { tray };
    tauri::async_runtime::spawn(follow_state(app, tray.build(&app.handle)?));
    Ok(())
}

async fn follow_state(app: &'static App, tray: TrayIcon) {
    let mut changes = app.changes();
    let mut icon = Displayed::NOTHING;
    let mut menu = Displayed::NOTHING;
    loop {
        menu.update(app.read(menu_state), |wanted| show_menu(&tray, wanted));
        icon.update(app.read(icon_state), |wanted| show_icon(&tray, wanted));
        if menu.is_failing || icon.is_failing {
            tokio::time::sleep(RETRY_AFTER).await;
        } else if changes.changed().await.is_err() {
            return;
        }
    }
}

fn menu_state(state: &State) -> MenuState {
    MenuState {
        language: state.language(),
        paused: state.preferences.paused,
        last_run: state.saved.last_run.clone(),
    }
}

fn icon_state(state: &State) -> IconState {
    let homes = &state.homes;
    let cannot_work = homes.all.is_empty()
        || homes.list_problem.is_some()
        || homes.all.iter().any(|home| home.problem.is_some());
    let badge = if state.job.is_some() {
        Badge::Working
    } else if cannot_work || state.saved.needs_attention {
        Badge::Attention
    } else if state.preferences.paused {
        Badge::Paused
    } else {
        Badge::Idle
    };
    IconState { badge, language: state.language() }
}

fn show_icon(tray: &TrayIcon, state: &IconState) -> tauri::Result<()> {
    tray.set_icon(Some(match state.badge {
        Badge::Idle | Badge::Paused => include_image!("../icons/tray-idle.png"),
        Badge::Working => include_image!("../icons/tray-working.png"),
        Badge::Attention => include_image!("../icons/tray-attention.png"),
    }))?;
    let key = match state.badge {
        Badge::Idle => "tray.idle",
        Badge::Paused => "tray.paused",
        Badge::Working => "tray.working",
        Badge::Attention => "tray.attention",
    };
    let heading = if cfg!(target_os = "linux") { String::new() } else { format!("{NAME}\n") };
    tray.set_tooltip(Some(heading + &say(key, state.language)))
}

fn show_menu(tray: &TrayIcon, state: &MenuState) -> tauri::Result<()> {
    const NO_SHORTCUT: Option<&str> = None;
    let handle = tray.app_handle();
    let label = |key| say(key, state.language);
    let last_run = match &state.last_run {
        Some(run) => {
            let result = messages::of_run(run, state.language).headline;
            rust_i18n::t!("tray.last-run", locale = state.language.tag(), result = result).into()
        }
        None => label("tray.no-run"),
    };
    let pause = label("tray.pause");
    let menu = MenuBuilder::new(handle)
        .item(&MenuItem::new(handle, last_run, false, NO_SHORTCUT)?)
        .separator()
        .text("clean", label("tray.clean"))
        .text("dry-run", label("tray.dry-run"))
        .text("free", label("tray.free"))
        .separator()
        .text("open", label("tray.open"))
        .item(&CheckMenuItem::with_id(handle, "pause", pause, true, state.paused, NO_SHORTCUT)?)
        .separator()
        .text("quit", label("tray.quit"));
    tray.set_menu(Some(menu.build()?))
}

#[test]
fn a_failed_update_is_tried_again_and_a_successful_one_is_not_repeated() {
    let mut menu = Displayed::NOTHING;
    menu.update("paused", |_| Err(tauri::Error::WindowNotFound));
    assert!(menu.is_failing);
    menu.update("paused", |_| Ok(()));
    assert!(!menu.is_failing);
    menu.update("paused", |_| panic!("the same menu was shown twice"));
}
