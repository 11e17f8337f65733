//! A `workspace.json` that keeps DSH from starting: its finding, and its repair.

use std::collections::HashMap;
use std::path::PathBuf;

use dsh_vacuum_log::json::Scanner;

use super::cure::Diagnosed;
use crate::dsh::context::Context;
use crate::dsh::stores::workspace_store_paths;
use crate::dsh::workspace_rules::{Judgement, judge};
use crate::outcome::{Reason, Remedy};
use crate::replace::guards::Guards;
use crate::sessions::Session;
use crate::support::clock::milliseconds;
use crate::support::text_file;

/// Replaces or removes one store, and keeps a copy of it.
pub(super) struct StoreCure {
    path: PathBuf,
    old: Vec<u8>,
    /// Without one, DSH makes a new store from the sessions' headers.
    new: Option<String>,
}

/// `sessions` are all those of the home.
pub(super) fn diagnose_workspace_stores(context: Context, sessions: &[Session]) -> Vec<Diagnosed> {
    let projects =
        sessions.iter().filter_map(|it| Some((it.id.as_str(), it.project.as_deref()?))).collect();
    let diagnose = |path: PathBuf| {
        let found = |reason| Diagnosed::new(context.home, None, &path, reason);
        let old = match context.disk.read(&path) {
            Ok(bytes) => bytes?,
            Err(error) => return Some(found(Reason::of_read(error))),
        };
        let (mut diagnosed, new) = match judge_file(&old, &projects) {
            Judgement::Accepted => return None,
            Judgement::Malformed => (
                found(Reason::WorkspaceStoreUnreadable).with_remedy(Remedy::SetStoreAside, None),
                None,
            ),
            Judgement::Inconsistent(json) => (
                found(Reason::WorkspaceStoreInconsistent).with_remedy(Remedy::RewriteStore, None),
                Some(format!("{json:#}\n")),
            ),
        };
        diagnosed.store_cure = Some(StoreCure { path, old, new });
        Some(diagnosed)
    };
    workspace_store_paths(context.home).filter_map(diagnose).collect()
}

fn judge_file(bytes: &[u8], projects: &HashMap<&str, &str>) -> Judgement {
    let is_json_to_dsh = Scanner::default().scan(bytes).is_ok();
    match serde_json::from_str(&text_file::decode(bytes)) {
        // DSH reads half a character in a title, which we could not write back.
        Err(_) if is_json_to_dsh => Judgement::Accepted,
        Err(_) => Judgement::Malformed,
        Ok(json) => match judge(&json, projects) {
            // An editor has saved it as UTF-16, or with a byte order mark.
            Judgement::Accepted if !is_json_to_dsh => Judgement::Inconsistent(json),
            judgement => judgement,
        },
    }
}

impl StoreCure {
    /// Returns where the old file is kept, from the home.
    pub fn apply(&self, context: Context, guards: &Guards) -> Result<String, Reason> {
        let Context { home, disk, clock, .. } = context;
        // A running host would write its own copy back.
        guards.require_dsh_stopped()?;
        if disk.read(&self.path)?.as_ref() != Some(&self.old) {
            return Err(Reason::ChangedMeanwhile);
        }
        let folder = home.own_dir().join("replaced");
        let names =
            (milliseconds(clock())..).map(|time| folder.join(format!("workspace-{time}.json")));
        let kept = names.into_iter().find(|path| !path.exists()).unwrap_or_default();
        disk.create_folder(&folder)?;
        disk.replace(&kept, &self.old)?;
        match &self.new {
            Some(text) => disk.replace(&self.path, text.as_bytes())?,
            None => disk.remove_file(&self.path)?,
        }
        Ok(home.relative(&kept))
    }
}
