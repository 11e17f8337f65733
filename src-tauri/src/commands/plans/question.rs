//! What a dialog shows of a plan: every item that it holds, and every item that it leaves.

use dsh_vacuum_engine::support::text::Explanation;
use serde::Serialize;
use ts_rs::TS;

use super::Task;

/// The question about one plan.
#[derive(Default, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Confirmation {
    /// Names the plan to execute it.
    pub number: u32,
    sections: Vec<PlanSection>,
    /// What the disk gains at once.
    freed_bytes: u64,
    has_work: bool,
    /// It cannot be undone, or loses turns.
    is_risky: bool,
}

impl Confirmation {
    pub(super) fn add(&mut self, task: &Task, mut section: PlanSection) {
        section.kind = serde_json::json!(task)["kind"].as_str().unwrap_or_default().into();
        if task.is_irreversible() || matches!(task, Task::CompressBackups { .. }) {
            self.freed_bytes += section.bytes;
        }
        self.has_work |= section.count > 0;
        self.is_risky |= section.count > 0 && (task.is_irreversible() || section.has_loss());
        self.sections.push(section);
    }
}

/// The part of a question that is about one task.
#[derive(Default, Serialize, TS)]
pub(super) struct PlanSection {
    #[ts(type = "Task[\"kind\"]")]
    kind: String,
    pub count: u64,
    pub bytes: u64,
    items: Vec<PlanItem>,
    kept: Vec<PlanItem>,
}

impl PlanSection {
    /// A section that gives figures, and names no item.
    pub fn of_figures(count: u64, bytes: u64) -> Self {
        Self { count, bytes, ..Self::default() }
    }

    /// Adds an item that the plan acts on or, if there is a `refusal`, one that it leaves.
    pub fn add(&mut self, item: PlanItem, refusal: Option<Explanation>) {
        match refusal {
            Some(refusal) => {
                let note = Some(format!("{} {}", refusal.what, refusal.next));
                self.kept.push(PlanItem { note, loss: None, ..item });
            }
            None => {
                self.count += 1;
                self.bytes += item.bytes;
                // What has a cost comes first, where it cannot be missed.
                let is_costly = item.loss.is_some() || item.needs_care;
                self.items.insert(if is_costly { 0 } else { self.items.len() }, item);
            }
        }
    }

    fn has_loss(&self) -> bool {
        self.items.iter().any(|item| item.loss.is_some() || item.needs_care)
    }
}

/// One session or file of a plan.
#[derive(Default, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub(super) struct PlanItem {
    pub name: String,
    pub bytes: u64,
    /// What is done to it, or why it stays.
    pub note: Option<String>,
    /// What `note` says has a cost, so the dialog stresses it.
    pub needs_care: bool,
    /// What a person loses by confirming.
    pub loss: Option<String>,
    /// The subagent sessions that go with it.
    pub subagents: Vec<String>,
}

impl PlanItem {
    /// An item that is named by its title if it has one, and else by `id`.
    pub fn new(title: Option<&str>, id: &str, bytes: u64) -> Self {
        Self { name: title.unwrap_or(id).into(), bytes, ..Self::default() }
    }
}
