//! Where the space goes, and which ways to get some back the Space page offers.

use dsh_vacuum_engine::Reason;
use dsh_vacuum_engine::aside::AsideEntry;
use dsh_vacuum_engine::space::{Part, Space};
use dsh_vacuum_engine::support::text::Explanation;
use serde::Serialize;
use ts_rs::TS;

use super::plans::Task;
use crate::app::App;
use crate::error::AppResult;
use crate::state::Activity;
use crate::text::explain;
use crate::work::jobs;

/// All that the Space page shows.
#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Measured {
    space: Space,
    checklist: Vec<ChecklistItem>,
    aside: Vec<AsideEntry>,
    spill_notes: Vec<Explanation>,
}

/// One line of the checklist.
#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
struct ChecklistItem {
    part: Part,
    task: Task,
    /// The most that the task can free.
    bytes: u64,
    /// It takes no conversation away from DSH or from the disk, so it is ticked in advance.
    is_safe: bool,
}

pub fn measure(app: &App) -> AppResult<Measured> {
    let engine = app.engine()?;
    let space = jobs::run(app, Activity::Measure, |progress| {
        let preview = app.read(|state| state.view().map(|view| view.reports())).unwrap_or_default();
        let space = engine.space(&app.platform.spill_scope(), &preview, progress)?;
        if progress.is_cancelled() { Err(Reason::Cancelled.into()) } else { Ok(space) }
    })?;
    let language = app.language();
    let stop = space.spill.stopped.iter().map(|stop| explain(stop, language));
    let warnings = space.spill.warnings.iter().map(|warning| explain(warning, language));
    Ok(Measured {
        spill_notes: stop.chain(warnings).collect(),
        checklist: checklist(&space),
        aside: engine.aside()?,
        space,
    })
}

/// In the order in which to execute them: a clean would change the backups that are to go.
fn checklist(space: &Space) -> Vec<ChecklistItem> {
    let freeable = |part| space.parts.iter().find(|it| it.part == part).map(|it| it.freeable_bytes);
    let item = |part, task, is_safe| ChecklistItem {
        part,
        task,
        bytes: freeable(part).unwrap_or(0),
        is_safe,
    };
    let mut items = vec![
        item(Part::Backups, Task::DeleteBackups { sessions: Vec::new() }, true),
        item(Part::Superseded, Task::Reclaim, true),
        // One sweep deletes both tool output and command output.
        ChecklistItem { bytes: space.spill.swept_bytes, ..item(Part::Spill, Task::Sweep, true) },
        item(Part::Cache, Task::SetCacheAside, true),
        item(Part::Aside, Task::DeleteAside { names: Vec::new() }, false),
        item(Part::Archived, Task::SetArchivedAside, false),
        item(Part::Empty, Task::SetEmptyAside, false),
        item(Part::Fragments, Task::Clean, true),
    ];
    items.retain(|item| item.bytes > 0);
    items
}
