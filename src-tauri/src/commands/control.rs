//! Refreshing, cancelling, and holding automatic runs back.

use crate::app::App;
use crate::error::AppResult;
use crate::state::Activity;
use crate::state::home_view::Stage;
use crate::system::now_ms;

/// The page says so once, and the first preview waits for it.
pub fn list_drawn(app: &App) -> AppResult<()> {
    app.update(|state| state.window.as_mut().map(|window| window.has_drawn_list = true));
    Ok(())
}

pub fn refresh(app: &App) -> AppResult<()> {
    app.update(|state| {
        if let Some(view) = state.view_mut() {
            view.forget_refusals();
        }
        state.reload_view();
    });
    Ok(())
}

pub fn cancel(app: &App) -> AppResult<()> {
    app.update(|state| {
        let is_preview = state.job.as_ref().is_some_and(|job| job.activity == Activity::Preview);
        if let Some(view) = state.view_mut().filter(|_| is_preview) {
            view.stage = Stage::Stopped;
        }
        state.cancel_job();
    });
    Ok(())
}

/// For every home: a person who says so expects nothing to be cleaned.
pub fn not_now(app: &App) -> AppResult<()> {
    app.remember(|saved| saved.schedules.values_mut().for_each(|it| it.hold_back(now_ms())));
    Ok(())
}
