//! `check`: reads the logs and says what is wrong, what that means, and what would fix it.

use std::collections::HashSet;
use std::io::BufReader;

use dsh_vacuum_log::read_header;

use super::cure::Diagnosed;
use super::diagnosis::diagnose;
use super::layout::{Place, misplaced, mixed_encodings};
use crate::dsh::context::Context;
use crate::outcome::{Error, FileReport, Finding, Meaning, Reason, Remedy};
use crate::sessions::Session;
use crate::sessions::read::read_outline;
use crate::sessions::scan::{Scan, scan_named, scan_sessions};
use crate::support::parallel;
use crate::support::progress::Progress;

/// Checks the sessions with these ids, or the whole home if there are none.
pub(crate) fn check_home(
    context: Context,
    ids: &[String],
    progress: &Progress,
) -> Result<Vec<Finding>, Error> {
    let diagnosed = examine_scan(context, &scan_named(context, ids)?, &|_| true, progress)?;
    Ok(diagnosed.into_iter().map(|it| it.finding).collect())
}

/// As [`check_home`] for the whole home. It skips reading the logs in which `preview` found nothing.
pub(crate) fn check_after_preview(
    context: Context,
    preview: &[FileReport],
    progress: &Progress,
) -> Result<Vec<Finding>, Error> {
    let troubled = preview.iter().filter(|file| file.status.needs_attention());
    let troubled: HashSet<&String> = troubled.map(|file| &file.rel).collect();
    let should_read = |session: &Session| troubled.contains(&session.rel);
    let diagnosed = examine_scan(context, &scan_sessions(context, &[])?, &should_read, progress)?;
    Ok(diagnosed.into_iter().map(|it| it.finding).collect())
}

/// Whether to read all of a session's log. Of the others only the header is read.
pub(super) type ShouldRead<'a> = &'a (dyn Fn(&Session) -> bool + Sync);

/// Everything that is wrong in `scan`, the worst first.
pub(super) fn examine_scan(
    context: Context,
    scan: &Scan,
    should_read: ShouldRead,
    progress: &Progress,
) -> Result<Vec<Diagnosed>, Error> {
    let mut found = examine_sessions(context, &scan.sessions, should_read, progress);
    if progress.is_cancelled() {
        return Err(Reason::Cancelled.into());
    }
    for path in &scan.tree.strays {
        let stray = Diagnosed::new(context.home, None, path, Reason::StrayLog);
        found.push(stray.with_remedy(Remedy::SetAsidePath, None));
    }
    for error in &scan.tree.unreadable {
        let path = error.path.display().to_string();
        let reason = Reason::ReadFailed { path, cause: error.source.to_string() };
        found.push(Diagnosed::new(context.home, None, &error.path, reason));
    }
    found.sort_by(|a, b| {
        (a.finding.meaning, &a.finding.path).cmp(&(b.finding.meaning, &b.finding.path))
    });
    Ok(found)
}

pub(super) fn examine_sessions(
    context: Context,
    sessions: &[Session],
    should_read: ShouldRead,
    progress: &Progress,
) -> Vec<Diagnosed> {
    progress.expect(sessions.iter().filter(|it| should_read(it)).map(|it| it.bytes).sum());
    let examined = parallel::map(sessions, |session| {
        if should_read(session) {
            examine(context, session, progress)
        } else {
            Examined { place: read_place(context, session), problem: None }
        }
    });

    let mut found = Vec::new();
    let mut placed = Vec::new();
    for (session, Examined { place, problem }) in sessions.iter().zip(examined) {
        found.extend(problem.map(|boxed| *boxed));
        placed.extend(place.map(|place| (session, place)));
    }
    found.extend(misplaced(context, &placed));
    found.extend(mixed_encodings(context, sessions));
    found
}

/// What reading one log has shown.
struct Examined {
    /// `None` if its header cannot be read.
    place: Option<Place>,
    problem: Option<Box<Diagnosed>>,
}

fn read_place(context: Context, session: &Session) -> Option<Place> {
    session.require_readable().ok()?;
    let file = BufReader::with_capacity(1024, context.disk.open(&session.log).ok()?);
    Some(Place::of(session, &read_header(file, session.encoding()).ok()?))
}

fn examine(context: Context, session: &Session, progress: &Progress) -> Examined {
    let meter = progress.meter(session.bytes);
    let unreadable = |reason| Diagnosed::new(context.home, Some(session), &session.log, reason);
    let read =
        session.require_readable().and_then(|()| read_outline(context, session.current(), &meter));
    let outline = match read {
        Ok(outline) => outline,
        Err(reason) => return Examined { place: None, problem: Some(unreadable(reason).into()) },
    };
    let place = outline.header.as_ref().map(|header| Place::of(session, header));
    // A log in the wrong place is looked at again once it has been moved.
    if place.as_ref().is_some_and(|place| !place.holds(session)) {
        return Examined { place, problem: None };
    }

    let diagnosed = diagnose(context, session, &outline, progress);
    let mut problem = diagnosed.unwrap_or_else(|reason| Some(unreadable(reason))).map(Box::new);
    if let Some(Diagnosed { finding, .. }) = problem.as_deref_mut() {
        finding.title = outline.title.or(finding.title.take());
        // Hosts that write v4 pass over such a log. Older ones give up on all.
        if outline.has_bad_first_frame && session.format < 4 {
            finding.meaning = Meaning::DshWillNotStart;
        }
    }
    Examined { place, problem }
}
