//! A person's word that something we took for DSH is no reason to wait.

use dsh_vacuum_engine::storage::host_finder::Dismissal;

use crate::app::App;
use crate::error::AppResult;

pub fn not_dsh(app: &App, pid: u32) -> AppResult<()> {
    reloading(app, app.platform.host_finder().dismiss(pid))
}

pub fn dismissals(app: &App) -> AppResult<Vec<Dismissal>> {
    Ok(app.platform.host_finder().dismissed()?)
}

pub fn take_back_not_dsh(app: &App, id: String) -> AppResult<()> {
    reloading(app, app.platform.host_finder().take_back(&id))
}

pub fn forget_unseen_writer(app: &App) -> AppResult<()> {
    reloading(app, app.engine()?.forget_unseen_writer())
}

pub fn allow_slim(app: &App) -> AppResult<()> {
    reloading(app, app.engine()?.allow_slim())
}

/// Each of these changes what the preview says.
fn reloading<T>(app: &App, result: Result<T, dsh_vacuum_engine::Error>) -> AppResult<()> {
    super::control::refresh(app)?;
    Ok(result.map(drop)?)
}
