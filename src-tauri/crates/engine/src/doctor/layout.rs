//! Faults in where logs lie. Each of them stops DSH from listing any session.

use std::collections::HashMap;
use std::path::Path;

use dsh_vacuum_log::{Encoding, Header};

use super::{Finding, Remedy};
use crate::encoding::{encode_segment, project_key};
use crate::home::same_place;
use crate::sessions::Session;
use crate::{Engine, Reason};

fn root_of(session: &Session) -> &Path {
    session.folder.ancestors().nth(2).unwrap_or(&session.folder)
}

pub(super) fn misplacement(engine: &Engine, session: &Session, header: &Header) -> Option<Reason> {
    let project = header.cwd.as_deref().map_or_else(|| "_no-cwd".into(), project_key);
    let expected = root_of(session).join(project).join(encode_segment(&header.id));
    if expected != session.folder && !same_place(&expected, &session.folder) {
        return Some(Reason::CopiedFolder { expected: engine.relative(&expected) });
    }
    (header.version != session.format).then_some(Reason::WrongVersion)
}

/// Of sessions with one id under several projects, all but the largest.
pub(super) fn duplicate_ids(
    engine: &Engine,
    sessions: &[Session],
    well_placed: &[bool],
) -> Vec<Finding> {
    let mut first: HashMap<(&Path, &str), &Session> = HashMap::new();
    let listed = sessions.iter().zip(well_placed).filter(|(_, placed)| **placed);
    let duplicate = |(session, _)| {
        let other = *first.entry((root_of(session), &session.id)).or_insert(session);
        let reason = Reason::DuplicateId { other: engine.relative(&other.folder) };
        let remedy = Some(Remedy::SetAsidePath);
        (other.folder != session.folder)
            .then(|| engine.finding(Some(session), &session.folder, reason, remedy))
    };
    listed.filter_map(duplicate).collect()
}

/// The logs whose encoding is the rarer one in their root. A tie goes to DSH's default, zstd.
pub(super) fn mixed_encodings(engine: &Engine, sessions: &[Session]) -> Vec<Finding> {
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
        let finding = |path| {
            engine.finding(Some(session), path, Reason::MixedEncoding, Some(Remedy::SetAsidePath))
        };
        findings.extend(paths.into_iter().map(finding));
    }
    findings
}
