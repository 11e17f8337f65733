//! `check`: reads the logs and says what is wrong, what that means, and what would fix it.

use std::collections::{HashMap, HashSet};
use std::io::BufReader;

use dsh_vacuum_log::{Verdict, read_header};

use super::cure::Diagnosed;
use super::diagnosis::diagnose;
use super::edits::{UpgradeFixes, diagnose_verdict};
use super::layout::{Place, misplaced, missing_projects, mixed_encodings};
use super::workspaces::diagnose_workspace_stores;
use crate::aside::families::Families;
use crate::dsh::context::Context;
use crate::outcome::{Error, FileReport, Finding, Meaning, Reason, Remedy, Status};
use crate::sessions::Session;
use crate::sessions::read::read_outline;
use crate::sessions::scan::{Scan, scan_sessions};
use crate::support::parallel;
use crate::support::progress::Progress;

/// Checks the sessions with these ids and their subagents, or the whole home if there are none.
pub(crate) fn check_home(
    context: Context,
    ids: &[String],
    upgrade: UpgradeFixes,
    progress: &Progress,
) -> Result<Vec<Finding>, Error> {
    let scan = scan_sessions(context, &[])?;
    let found = Examiner::new(context, &scan, upgrade).named(&scan, ids, progress)?;
    Ok(found.into_iter().map(|it| it.finding).collect())
}

/// As [`check_home`] for the whole home. It does not read again what `preview` has just read.
pub(crate) fn check_after_preview(
    context: Context,
    preview: &[FileReport],
    upgrade: UpgradeFixes,
    progress: &Progress,
) -> Result<Vec<Finding>, Error> {
    let scan = scan_sessions(context, &[])?;
    let statuses: HashMap<&String, Status> =
        preview.iter().map(|it| (&it.rel, it.status)).collect();
    let depth = |session: &Session| match (statuses.get(&session.rel), scan.cache.verdict(session))
    {
        (Some(status), _) if status.needs_attention() => Depth::Whole,
        (_, Some(verdict)) => Depth::Known(verdict),
        (None | Some(Status::SkippedLive), None) => Depth::Header,
        (Some(_), None) => Depth::Whole,
    };
    let found = Examiner::new(context, &scan, upgrade).home(&scan, &depth, progress)?;
    Ok(found.into_iter().map(|it| it.finding).collect())
}

/// How much of a session's log to read.
#[derive(PartialEq)]
pub(super) enum Depth {
    Whole,
    /// Only the header, since the log is known to be intact and to have this verdict.
    Known(Verdict),
    Header,
}

type DepthOf<'a> = &'a (dyn Fn(&Session) -> Depth + Sync);

/// Finds what is wrong with sessions, and with the home around them.
#[derive(Clone, Copy)]
pub(super) struct Examiner<'a> {
    pub context: Context<'a>,
    /// Whether remedies include the edits that only a newer DSH needs.
    pub for_upgrade: bool,
}

/// What reading one log has shown.
struct Examined {
    /// `None` if its header cannot be read.
    place: Option<Place>,
    problem: Option<Box<Diagnosed>>,
}

impl<'a> Examiner<'a> {
    /// `scan` is of the whole home.
    pub fn new(context: Context<'a>, scan: &Scan, upgrade: UpgradeFixes) -> Self {
        Self { context, for_upgrade: upgrade.apply_to(&scan.sessions) }
    }

    /// What is wrong with these sessions and their subagents, or in the whole home if there are none.
    pub fn named(
        self,
        scan: &Scan,
        ids: &[String],
        progress: &Progress,
    ) -> Result<Vec<Diagnosed>, Error> {
        if ids.is_empty() {
            return self.home(scan, &|_| Depth::Whole, progress);
        }
        let families = Families::of(&scan.sessions);
        if let Some(id) = ids.iter().find(|id| families.with_id(id).is_empty()) {
            return Err(Error::NoSuchSession { id: id.clone() });
        }
        let logs = logs_of_families(&families, ids.iter());
        let sessions: Vec<Session> =
            scan.sessions.iter().filter(|it| logs.contains(&it.rel)).cloned().collect();
        self.complete(self.sessions(&sessions, &|_| Depth::Whole, progress), scan, progress)
    }

    /// Everything that is wrong in `scan`.
    pub fn home(
        self,
        scan: &Scan,
        depth: DepthOf,
        progress: &Progress,
    ) -> Result<Vec<Diagnosed>, Error> {
        let home = self.context.home;
        let mut found = self.sessions(&scan.sessions, depth, progress);
        for path in &scan.tree.strays {
            let stray = Diagnosed::new(home, None, path, Reason::StrayLog);
            found.push(stray.with_remedy(Remedy::SetAsidePath, None));
        }
        for error in &scan.tree.unreadable {
            let path = error.path.display().to_string();
            let reason = Reason::ReadFailed { path, cause: error.source.to_string() };
            found.push(Diagnosed::new(home, None, &error.path, reason));
        }
        self.complete(found, scan, progress)
    }

    /// Adds what keeps DSH from starting at all, and puts the worst first.
    fn complete(
        self,
        mut found: Vec<Diagnosed>,
        scan: &Scan,
        progress: &Progress,
    ) -> Result<Vec<Diagnosed>, Error> {
        if progress.is_cancelled() {
            return Err(Reason::Cancelled.into());
        }
        found.extend(diagnose_workspace_stores(self.context, &scan.sessions));
        found.sort_by(|a, b| a.finding.rank().cmp(&b.finding.rank()));
        Ok(found)
    }

    pub fn sessions(
        self,
        sessions: &[Session],
        depth: DepthOf,
        progress: &Progress,
    ) -> Vec<Diagnosed> {
        let planned: Vec<(&Session, Depth)> = sessions.iter().map(|it| (it, depth(it))).collect();
        let whole = planned.iter().filter(|(_, depth)| *depth == Depth::Whole);
        progress.expect(whole.map(|(session, _)| session.bytes).sum());
        let examined = parallel::map(&planned, |(session, depth)| match depth {
            Depth::Whole => self.read_whole(session, progress),
            Depth::Known(verdict) => self.read_header(session, verdict),
            Depth::Header => self.read_header(session, &Verdict::default()),
        });

        let mut found = Vec::new();
        let mut placed = Vec::new();
        for (session, Examined { place, problem }) in sessions.iter().zip(examined) {
            found.extend(problem.map(|boxed| *boxed));
            placed.extend(place.map(|place| (session, place)));
        }
        found.extend(misplaced(self.context, &placed));
        found.extend(mixed_encodings(self.context, sessions));
        found.extend(missing_projects(self.context, sessions, &found));
        found
    }

    fn read_header(self, session: &Session, verdict: &Verdict) -> Examined {
        let read_place = || {
            session.require_readable().ok()?;
            let file = BufReader::with_capacity(1024, self.context.disk.open(&session.log).ok()?);
            Some(Place::of(session, &read_header(file, session.encoding()).ok()?))
        };
        let place = read_place();
        let is_in_place = place.as_ref().is_some_and(|place| place.holds(session));
        let problem = is_in_place.then(|| diagnose_verdict(self, session, verdict)).flatten();
        Examined { place, problem: problem.map(Box::new) }
    }

    fn read_whole(self, session: &Session, progress: &Progress) -> Examined {
        let context = self.context;
        let meter = progress.meter(session.bytes);
        let unreadable = |reason| Diagnosed::new(context.home, Some(session), &session.log, reason);
        let read = session
            .require_readable()
            .and_then(|()| read_outline(context, session.current(), &meter));
        let outline = match read {
            Ok(outline) => outline,
            Err(reason) => {
                return Examined { place: None, problem: Some(unreadable(reason).into()) };
            }
        };
        let place = outline.header.as_ref().map(|header| Place::of(session, header));
        // A log in the wrong place is looked at again once it has been moved.
        if place.as_ref().is_some_and(|place| !place.holds(session)) {
            return Examined { place, problem: None };
        }

        let damage = diagnose(context, session, &outline, progress);
        let damage = damage.unwrap_or_else(|reason| Some(unreadable(reason)));
        let mut problem =
            damage.or_else(|| diagnose_verdict(self, session, &outline.verdict)).map(Box::new);
        if let Some(Diagnosed { finding, .. }) = problem.as_deref_mut() {
            finding.title = outline.title.or(finding.title.take());
            // Hosts that write v4 pass over such a log. Older ones give up on all.
            if outline.has_bad_first_frame && session.format < 4 {
                finding.meaning = Meaning::DshWillNotStart;
            }
        }
        Examined { place, problem }
    }
}

/// The paths, from the home, of the logs of these sessions and of their subagents.
pub(super) fn logs_of_families<'a, 'b>(
    families: &Families<'a>,
    ids: impl Iterator<Item = &'b String>,
) -> HashSet<&'a String> {
    let heads = ids.flat_map(|id| families.with_id(id));
    heads.flat_map(|head| families.members(head)).map(|session| &session.rel).collect()
}
