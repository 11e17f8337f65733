//! `check`: reads every log and says what is wrong, what that means, and what would mend it.

use std::path::Path;

use dsh_vacuum_log::Fault;

use super::diagnosis::diagnose;
use super::layout;
use super::layout::new_finding;
use crate::dsh::context::Context;
use crate::outcome::{Error, Finding, Meaning, Reason, Remedy};
use crate::sessions::Session;
use crate::sessions::scan::{reread_session, scan_named};
use crate::support::parallel;
use crate::support::progress::Progress;

/// Checks the sessions with these ids, or the whole home if there are none. Gravest first.
pub(crate) fn check_home(
    context: Context,
    ids: &[String],
    progress: &Progress,
) -> Result<Vec<Finding>, Error> {
    let scan = scan_named(context, ids)?;
    progress.expect(scan.sessions.iter().map(|session| session.bytes).sum());
    let examined = parallel::map(&scan.sessions, |session| examine(context, session, progress));
    if progress.is_cancelled() {
        return Err(Reason::Cancelled.into());
    }
    let (findings, well_placed): (Vec<_>, Vec<_>) = examined.into_iter().unzip();
    let mut findings: Vec<Finding> = findings.into_iter().flatten().collect();
    findings.extend(layout::duplicate_ids(context, &scan.sessions, &well_placed));
    findings.extend(layout::mixed_encodings(context, &scan.sessions));
    let stray = |path: &Path| {
        new_finding(context, None, path, Reason::StrayLog, Some(Remedy::SetAsidePath))
    };
    findings.extend(scan.tree.strays.iter().map(|path| stray(path)));
    for error in scan.tree.unreadable {
        findings.push(new_finding(
            context,
            None,
            &error.path.clone(),
            Reason::of_read(error),
            None,
        ));
    }
    findings.sort_by(|a, b| (a.meaning, &a.path).cmp(&(b.meaning, &b.path)));
    Ok(findings)
}

/// The session's finding, and whether its header names its folder.
pub(crate) fn examine(
    context: Context,
    session: &Session,
    progress: &Progress,
) -> (Option<Finding>, bool) {
    let meter = progress.meter(session.bytes);
    let found =
        |path, reason, remedy| Some(new_finding(context, Some(session), path, reason, remedy));
    let diagnosis =
        match session.require_readable().and_then(|()| diagnose(context, session, &meter)) {
            Ok(diagnosis) => diagnosis,
            Err(reason) => return (found(&session.log, reason, None), false),
        };
    let header = diagnosis.outline.header.as_ref();
    if let Some(reason) = header.and_then(|header| layout::misplacement(context, session, header)) {
        return (found(&session.folder, reason, Some(Remedy::SetAsidePath)), false);
    }
    let is_being_written = |reason: &Reason| {
        matches!(reason, Reason::Fault(Fault::TornTail { .. }))
            && reread_session(context, session).is_ok_and(|now| now.stamp() != session.stamp())
    };
    let damage = diagnosis.problem.clone().filter(|reason| !is_being_written(reason));
    let finding = match (damage, diagnosis.outline.refusal.clone()) {
        (Some(reason), _) => found(&session.log, reason, diagnosis.remedy().cloned()),
        (None, refusal) => refusal.and_then(|it| found(&session.log, Reason::Refusal(it), None)),
    };
    // Hosts that write v4 pass over such a log. Older ones give up on all.
    let stops_listing = diagnosis.outline.has_bad_first_frame && session.format < 4;
    let completed = |it: Finding| Finding {
        title: diagnosis.outline.title.clone().or(it.title),
        meaning: if stops_listing { Meaning::DshWillNotStart } else { it.meaning },
        ..it
    };
    (finding.map(completed), header.is_some())
}
