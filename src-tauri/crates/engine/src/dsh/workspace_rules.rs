//! What DSH demands of `workspace.json` when it starts, and how to make a file meet that.

use std::collections::{BTreeMap, HashMap, HashSet};

use serde::Deserialize;
use serde_json::{Value, json};

const KNOWN_VERSION: u64 = 2;

/// What DSH makes of a store.
pub(crate) enum Judgement {
    /// Also for a version that we do not know.
    Accepted,
    /// It lacks what DSH needs.
    Malformed,
    /// It contradicts itself. This is the nearest store that does not.
    Inconsistent(Value),
}

/// The parts of the file that the rules are about.
#[derive(Deserialize)]
struct Store {
    global: Option<Global>,
    tables: Tables,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Global {
    initialized: bool,
    workspace_ids: Vec<String>,
    pending_mutation: Option<Pending>,
}

/// A workspace that DSH was creating or deleting. It deletes the record when it starts.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Pending {
    workspace_id: String,
}

#[derive(Deserialize)]
struct Tables {
    #[serde(default)]
    workspaces: BTreeMap<String, Workspace>,
}

#[derive(Clone, PartialEq, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Workspace {
    path: String,
    session_ids: Vec<String>,
    title: String,
    created_at: String,
    updated_at: String,
}

/// `projects` has the project folder of each session, by id.
pub(crate) fn judge(json: &Value, projects: &HashMap<&str, &str>) -> Judgement {
    match (json["unit"]["name"].as_str(), json["unit"]["version"].as_u64()) {
        (Some("workspace"), Some(KNOWN_VERSION)) => {}
        (Some("workspace"), Some(_)) => return Judgement::Accepted,
        _ => return Judgement::Malformed,
    }
    let Ok(Store { global, tables }) = Store::deserialize(json) else {
        return Judgement::Malformed;
    };
    let global = global.unwrap_or_default();
    let mut workspaces = tables.workspaces;
    let mut mended = json.clone();

    if let Some(Pending { workspace_id }) = &global.pending_mutation {
        if global.workspace_ids.contains(workspace_id) {
            mended["global"].as_object_mut().map(|it| it.remove("pendingMutation"));
        } else {
            workspaces.remove(workspace_id);
        }
    }

    // The listed workspaces come first. Of two with the same path, the first takes the other's sessions.
    let mut kept: Vec<(&String, Workspace)> = Vec::new();
    let mut places: HashMap<&str, usize> = HashMap::new();
    let mut seen = HashSet::new();
    for id in global.workspace_ids.iter().chain(workspaces.keys()).filter(|id| seen.insert(*id)) {
        let Some(workspace) = workspaces.get(id) else { continue };
        let place = *places.entry(&workspace.path).or_insert(kept.len());
        if let Some((_, first)) = kept.get_mut(place) {
            first.session_ids.extend(workspace.session_ids.iter().cloned());
            mended["tables"]["workspaces"].as_object_mut().map(|it| it.remove(id));
        } else {
            kept.push((id, workspace.clone()));
        }
    }

    let listed: HashSet<&String> = global.workspace_ids.iter().collect();
    let order: Vec<&String> = kept
        .iter()
        .map(|(id, _)| *id)
        .filter(|id| global.initialized || listed.contains(id))
        .collect();
    if !order.iter().copied().eq(&global.workspace_ids) {
        mended["global"]["workspaceIds"] = json!(order);
    }

    let mut owners = owners(&kept, projects);
    for (id, workspace) in &kept {
        let is_first_mention = |session: &&String| {
            owners.get(session.as_str()) == Some(id) && owners.remove(session.as_str()).is_some()
        };
        let sessions: Vec<&String> =
            workspace.session_ids.iter().filter(is_first_mention).collect();
        mended["tables"]["workspaces"][id]["sessionIds"] = json!(sessions);
    }
    if mended == *json { Judgement::Accepted } else { Judgement::Inconsistent(mended) }
}

/// The workspace of each session: the one of its project folder if that lists it, or else the first.
fn owners<'a>(
    workspaces: &'a [(&'a String, Workspace)],
    projects: &HashMap<&str, &str>,
) -> HashMap<&'a str, &'a String> {
    let mut owners = HashMap::new();
    for (id, workspace) in workspaces {
        for session in &workspace.session_ids {
            let owner = owners.entry(session.as_str()).or_insert(*id);
            if projects.get(session.as_str()) == Some(&workspace.path.as_str()) {
                *owner = id;
            }
        }
    }
    owners
}
