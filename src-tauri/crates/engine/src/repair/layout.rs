//! Faults in where logs lie, which stop DSH from listing any session, and missing project folders.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use dsh_vacuum_log::{Encoding, Header};

use super::cure::{Cure, Diagnosed};
use crate::dsh::context::Context;
use crate::dsh::encoding::{encode_segment, project_key};
use crate::outcome::{Reason, Remedy};
use crate::replace::naming::free_displaced_suffix;
use crate::sessions::Session;
use crate::sessions::names::log_file_name;
use crate::sessions::read::read_contents;
use crate::support::paths::same_place;
use crate::support::progress::Progress;

/// Where a log's header says that it belongs.
pub(super) struct Place {
    id: String,
    folder: PathBuf,
    version: u32,
}

impl Place {
    pub fn of(session: &Session, header: &Header) -> Self {
        let project = header.cwd.as_deref().map_or_else(|| "_no-cwd".into(), project_key);
        let folder = root_of(session).join(project).join(encode_segment(&header.id));
        Self { id: header.id.clone(), folder, version: header.version }
    }

    /// Whether the session's log lies there, under the right name.
    pub fn holds(&self, session: &Session) -> bool {
        self.is_folder_of(session) && self.version == session.format
    }

    fn is_folder_of(&self, session: &Session) -> bool {
        same_place(&self.folder, &session.folder)
    }
}

fn root_of(session: &Session) -> &Path {
    session.folder.ancestors().nth(2).unwrap_or(&session.folder)
}

/// The sessions that lie in the wrong place, or share an id. `placed` has the largest first.
pub(super) fn misplaced(context: Context, placed: &[(&Session, Place)]) -> Vec<Diagnosed> {
    // Each id belongs to one folder: the largest that lies where it should, or else the largest.
    let mut owners: HashMap<(&Path, &str), &Session> = HashMap::new();
    let at_home = placed.iter().filter(|(session, place)| place.is_folder_of(session));
    for (session, place) in at_home.chain(placed) {
        owners.entry((root_of(session), &place.id)).or_insert(session);
    }

    let mut findings = Vec::new();
    for (session, place) in placed {
        let owner = owners[&(root_of(session), place.id.as_str())];
        let is_owner = owner.folder == session.folder;
        if !place.is_folder_of(session) {
            findings.push(in_wrong_folder(context, session, place, is_owner));
        } else if !is_owner {
            let reason = Reason::DuplicateId { other: context.home.relative(&owner.folder) };
            findings.push(set_aside_path(context, session, &session.folder, reason));
        } else if place.version != session.format {
            findings.push(under_wrong_name(context, session, place));
        }
    }
    findings
}

/// The only copy of a session moves back to its place. Any other is set aside.
fn in_wrong_folder(
    context: Context,
    session: &Session,
    place: &Place,
    is_owner: bool,
) -> Diagnosed {
    let expected = context.home.relative(&place.folder);
    let reason = Reason::CopiedFolder { expected: expected.clone() };
    if !is_owner || !is_free_folder(&place.folder) {
        return set_aside_path(context, session, &session.folder, reason);
    }
    let cure = Cure::Move {
        session: session.clone().into(),
        from: session.folder.clone(),
        to: place.folder.clone(),
    };
    Diagnosed::new(context.home, Some(session), &session.folder, reason)
        .with_remedy(Remedy::MoveFolder { to: expected }, Some(cure))
}

/// Whether there is nothing at `folder`, or an empty folder.
fn is_free_folder(folder: &Path) -> bool {
    folder.symlink_metadata().is_err() || folder.read_dir().is_ok_and(|mut it| it.next().is_none())
}

/// The log gets the name of its format. If another log has that name, this one becomes its backup.
fn under_wrong_name(context: Context, session: &Session, place: &Place) -> Diagnosed {
    let mut to = session.folder.join(log_file_name(place.version, session.encoding()));
    let mut loss = None;
    if let Some(other) = session.generations().find(|log| log.path == to) {
        to = to.with_added_extension(free_displaced_suffix(session));
        let read = |file| read_contents(context.disk, file, &Progress::default().meter(0));
        let missing = read(other).and_then(|other| Ok(other.lacks(&[&read(session.current())?])));
        loss = missing.map_or(Some(Reason::MayLoseTurns), Reason::of_loss);
    }
    let remedy =
        Remedy::RenameLog { to: to.file_name().unwrap_or_default().to_string_lossy().into() };
    let cure = Cure::Move { session: session.clone().into(), from: session.log.clone(), to };
    Diagnosed::new(context.home, Some(session), &session.log, Reason::WrongVersion)
        .with_remedy(remedy, Some(cure))
        .with_loss(loss)
}

/// The logs whose encoding is the rarer one in their root. A tie goes to DSH's default, zstd.
pub(super) fn mixed_encodings(context: Context, sessions: &[Session]) -> Vec<Diagnosed> {
    let logs = |session| Session::generations(session);
    let mut plain_lead: HashMap<&Path, i64> = HashMap::new();
    for session in sessions {
        let votes =
            logs(session).map(|log| if log.name.encoding == Encoding::Plain { 1 } else { -1 });
        *plain_lead.entry(root_of(session)).or_default() += votes.sum::<i64>();
    }
    let mut findings = Vec::new();
    for session in sessions {
        let usual = if plain_lead[root_of(session)] > 0 { Encoding::Plain } else { Encoding::Zstd };
        let odd: Vec<&Path> =
            logs(session).filter(|log| log.name.encoding != usual).map(|log| &*log.path).collect();
        let paths = if odd.len() == logs(session).count() { vec![&*session.folder] } else { odd };
        let finding = |path| set_aside_path(context, session, path, Reason::MixedEncoding);
        findings.extend(paths.into_iter().map(finding));
    }
    findings
}

fn set_aside_path(context: Context, session: &Session, path: &Path, reason: Reason) -> Diagnosed {
    Diagnosed::new(context.home, Some(session), path, reason)
        .with_remedy(Remedy::SetAsidePath, None)
}

/// A note for each conversation whose project folder is gone, unless `found` has more to say of it.
pub(super) fn missing_projects(
    context: Context,
    sessions: &[Session],
    found: &[Diagnosed],
) -> Vec<Diagnosed> {
    let has_finding: HashSet<&String> =
        found.iter().filter_map(|it| it.finding.session.as_ref()).collect();
    // A path of another system cannot be looked up from here.
    let is_gone =
        |folder: &Path| folder.is_absolute() && folder.try_exists().is_ok_and(|exists| !exists);
    let mut known = HashMap::new();
    let mut notes = Vec::new();
    for session in sessions.iter().filter(|it| !it.subagent && !has_finding.contains(&it.id)) {
        if let Some(folder) = session.project.as_ref().filter(|_| !context.home.is_remote())
            && *known.entry(folder).or_insert_with(|| is_gone(Path::new(folder)))
        {
            let reason = Reason::ProjectFolderGone { folder: folder.clone() };
            notes.push(Diagnosed::new(context.home, Some(session), &session.log, reason));
        }
    }
    notes
}
