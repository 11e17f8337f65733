//! Notices when DSH exits, but only while some session waits for that.

use dsh_vacuum_engine::storage::host_finder::HostWatch;

use crate::app::App;
use crate::state::State;

/// Follows one known DSH process, and lists all processes again only when that one has ended.
#[derive(Default)]
pub struct DshWatcher {
    known: HostWatch,
}

impl DshWatcher {
    /// Whether DSH is running. While nothing waits for it, it is assumed to be.
    pub fn poll(&mut self, app: &App) -> bool {
        if !app.read(is_awaited) {
            return true;
        }
        let is_running = app.platform.host_finder().any_running(&mut self.known);
        if !is_running && app.read(view_shows_dsh) {
            app.update(|state| {
                if let Some(view) = state.view_mut() {
                    view.facts.blockers.clear();
                    view.forget_refusals();
                }
                state.reload_view();
            });
        }
        is_running
    }
}

fn is_awaited(state: &State) -> bool {
    let waits = |home| state.schedule(home).is_some_and(|schedule| schedule.awaits_dsh_exit());
    view_shows_dsh(state) || state.homes.all.iter().any(waits)
}

fn view_shows_dsh(state: &State) -> bool {
    state.view().is_some_and(|view| !view.facts.blockers.is_empty())
}
