//! What DSH's stores say about sessions: their workspace, whether they are archived or scheduled,
//! and which cache entries have outlived them.

mod stale_cache;

use std::collections::HashSet;
use std::path::PathBuf;

use serde_json::Value;

pub(crate) use self::stale_cache::CacheFile;
use crate::Engine;
use crate::disk::{DiskResult, Operation};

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

    pub fn save(&self, engine: &Engine) -> DiskResult<()> {
        engine.disk.replace(&self.path, format!("{:#}\n", self.json).as_bytes())
    }
}

impl Engine {
    pub(crate) fn workspace_stores(&self) -> DiskResult<Vec<Store>> {
        self.stores(WORKSPACES)
    }

    pub(crate) fn archived_sessions(&self) -> DiskResult<HashSet<String>> {
        let stores = self.workspace_stores()?;
        let ids =
            stores.iter().flat_map(|store| strings(&store.json["global"]["archivedSessionIds"]));
        Ok(ids.map(Into::into).collect())
    }

    pub(crate) fn scheduled_sessions(&self) -> DiskResult<HashSet<String>> {
        let stores = self.stores(SCHEDULE)?;
        let tasks = stores.iter().flat_map(|store| store.records("tasks")).map(|(_, task)| task);
        let active = tasks.filter(|task| task["status"] == "active");
        Ok(active.filter_map(|task| task["sessionId"].as_str()).map(Into::into).collect())
    }

    fn stores(&self, name: &str) -> DiskResult<Vec<Store>> {
        let mut stores = Vec::new();
        for path in self.home.storage_roots().iter().map(|root| root.join(name)) {
            if let Some(bytes) = self.disk.read(&path)? {
                let json = self
                    .disk
                    .perform(Operation::Read, &path, || Ok(serde_json::from_slice(&bytes)?))?;
                stores.push(Store { path, json });
            }
        }
        Ok(stores)
    }
}

fn strings(list: &Value) -> impl Iterator<Item = &str> {
    list.as_array().into_iter().flatten().filter_map(Value::as_str)
}
