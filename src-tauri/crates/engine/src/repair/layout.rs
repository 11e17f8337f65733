//! Faults in where logs lie. Each of them stops DSH from listing any session.

use std::collections::HashMap;
use std::path::Path;

use dsh_vacuum_log::{Encoding, Header};

use crate::dsh::context::Context;
use crate::dsh::encoding::encode_segment;
use crate::dsh::encoding::project_key;
use crate::outcome::{Finding, Meaning, Reason, Remedy};
use crate::sessions::Session;
use crate::support::paths::same_place;

fn root_of(session: &Session) -> &Path {
    session.folder.ancestors().nth(2).unwrap_or(&session.folder)
}

pub(super) fn misplacement(context: Context, session: &Session, header: &Header) -> Option<Reason> {
    let project = header.cwd.as_deref().map_or_else(|| "_no-cwd".into(), project_key);
    let expected = root_of(session).join(project).join(encode_segment(&header.id));
    if expected != session.folder && !same_place(&expected, &session.folder) {
        return Some(Reason::CopiedFolder { expected: context.home.relative(&expected) });
    }
    (header.version != session.format).then_some(Reason::WrongVersion)
}

/// Of sessions with one id under several projects, all but the largest.
pub(super) fn duplicate_ids(
    context: Context,
    sessions: &[Session],
    well_placed: &[bool],
) -> Vec<Finding> {
    let mut first: HashMap<(&Path, &str), &Session> = HashMap::new();
    let listed = sessions.iter().zip(well_placed).filter(|(_, placed)| **placed);
    let duplicate = |(session, _)| {
        let other = *first.entry((root_of(session), &session.id)).or_insert(session);
        let reason = Reason::DuplicateId { other: context.home.relative(&other.folder) };
        let remedy = Some(Remedy::SetAsidePath);
        (other.folder != session.folder)
            .then(|| new_finding(context, Some(session), &session.folder, reason, remedy))
    };
    listed.filter_map(duplicate).collect()
}

/// The logs whose encoding is the rarer one in their root. A tie goes to DSH's default, zstd.
pub(super) fn mixed_encodings(context: Context, sessions: &[Session]) -> Vec<Finding> {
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
            new_finding(
                context,
                Some(session),
                path,
                Reason::MixedEncoding,
                Some(Remedy::SetAsidePath),
            )
        };
        findings.extend(paths.into_iter().map(finding));
    }
    findings
}

pub(super) fn new_finding(
    context: Context,
    session: Option<&Session>,
    path: &Path,
    reason: Reason,
    remedy: Option<Remedy>,
) -> Finding {
    Finding {
        session: session.map(|session| session.id.clone()),
        title: session.and_then(|session| session.title.clone()),
        path: context.home.relative(path),
        meaning: Meaning::of(&reason),
        reason,
        remedy,
    }
}
