//! What DSH's stores say about sessions: their workspace, whether they are archived or scheduled,
//! and which cache entries have outlived them.

use std::collections::HashSet;
use std::path::PathBuf;

use serde_json::Value;

use super::home::Home;
use crate::support::disk::{Disk, DiskResult, Operation};

const WORKSPACES: &str = "workspace.json";
const SCHEDULE: &str = "schedule.json";

/// One store's file in one storage root.
pub(crate) struct Store {
    path: PathBuf,
    json: Value,
}

impl Store {
    fn records(&self, table: &str) -> impl Iterator<Item = (&String, &Value)> {
        self.json["tables"][table].as_object().into_iter().flatten()
    }

    /// Of the workspaces' store.
    pub fn workspace_of(&self, session: &str) -> Option<&String> {
        let holds = |workspace: &Value| strings(&workspace["sessionIds"]).any(|id| id == session);
        self.records("workspaces").find_map(|(id, workspace)| holds(workspace).then_some(id))
    }

    /// False if the workspace is gone, or if the session has one: DSH refuses a store that lists
    /// a session twice.
    pub fn would_take_back(&self, session: &str, workspace: &str) -> bool {
        self.json["tables"]["workspaces"][workspace]["sessionIds"].is_array()
            && self.workspace_of(session).is_none()
    }

    /// In memory.
    pub fn take_back(&mut self, session: &str, workspace: &str) {
        if let Value::Array(members) =
            &mut self.json["tables"]["workspaces"][workspace]["sessionIds"]
        {
            members.push(session.into());
        }
    }

    pub fn save(&self, disk: &Disk) -> DiskResult<()> {
        disk.replace(&self.path, format!("{:#}\n", self.json).as_bytes())
    }
}

pub(crate) fn workspace_store_paths(home: &Home) -> impl Iterator<Item = PathBuf> {
    home.storage_roots().iter().map(|root| root.join(WORKSPACES))
}

pub(crate) fn workspace_stores(home: &Home, disk: &Disk) -> DiskResult<Vec<Store>> {
    read_stores(home, disk, WORKSPACES)
}

pub(crate) fn archived_sessions(home: &Home, disk: &Disk) -> DiskResult<HashSet<String>> {
    let stores = workspace_stores(home, disk)?;
    let ids = stores.iter().flat_map(|store| strings(&store.json["global"]["archivedSessionIds"]));
    Ok(ids.map(Into::into).collect())
}

pub(crate) fn scheduled_sessions(home: &Home, disk: &Disk) -> DiskResult<HashSet<String>> {
    let stores = read_stores(home, disk, SCHEDULE)?;
    let tasks = stores.iter().flat_map(|store| store.records("tasks")).map(|(_, task)| task);
    let active = tasks.filter(|task| task["status"] == "active");
    Ok(active.filter_map(|task| task["sessionId"].as_str()).map(Into::into).collect())
}

fn read_stores(home: &Home, disk: &Disk, name: &str) -> DiskResult<Vec<Store>> {
    let mut stores = Vec::new();
    for path in home.storage_roots().iter().map(|root| root.join(name)) {
        if let Some(bytes) = disk.read(&path)? {
            let json =
                disk.perform(Operation::Read, &path, || Ok(serde_json::from_slice(&bytes)?))?;
            stores.push(Store { path, json });
        }
    }
    Ok(stores)
}

fn strings(list: &Value) -> impl Iterator<Item = &str> {
    list.as_array().into_iter().flatten().filter_map(Value::as_str)
}
