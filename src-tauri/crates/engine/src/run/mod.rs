//! A run: scan, then for each log, largest first, guard, shrink, verify and swap.
//! A preview is the same code, and stops before the write.

mod commit;
mod healing;
mod limit;
mod outlet;
mod prepare;
mod room;
mod shrinker;

use parking_lot::Mutex;

use self::commit::Ready;
use self::limit::{Limit, Ticket};
use self::outlet::Outlet;
use self::prepare::Prepared;
pub use self::room::RESERVE_BYTES;
pub(crate) use self::room::Room;
use self::shrinker::Shrinker;
pub(crate) use self::shrinker::Thresholds;
use crate::guard::{Overrides, Sentry};
use crate::journal::{self, Entry, JournalLine};
use crate::parallel;
use crate::report::{FileReport, RunReport, Trigger};
use crate::sessions::{Scan, Session};
use crate::settings::Settings;
use crate::{Engine, Error, Progress, Reason, WriteLock};

/// They mostly wait for the disk, which takes many syncs in the time of one.
const COMMITTERS: usize = 24;

#[derive(Clone, Debug, Default)]
pub struct RunRequest {
    pub trigger: Trigger,
    pub dry_run: bool,
    /// Empty for all.
    pub sessions: Vec<String>,
    /// How many logs to clean at most. Failures and skips use none of it.
    pub file_limit: Option<usize>,
    /// No person asked for it just now, so it obeys `enabled`, `dryRun` and `maxFilesPerRun`,
    /// leaves a reserve of the disk free, and lifts no guard.
    pub automatic: bool,
    /// Whether the journal gets its lines.
    pub journal: bool,
    pub overrides: Overrides,
}

pub type OnLine<'a> = &'a (dyn Fn(&JournalLine) + Sync);

struct Run<'a> {
    engine: &'a Engine,
    settings: &'a Settings,
    progress: &'a Progress,
    /// `None` in a preview.
    lock: Option<&'a WriteLock>,
    /// A person wants this session back, whatever its age and size.
    rescue: bool,
    sentry: Sentry<'a>,
    shrinker: Shrinker<'a>,
    room: &'a Room,
    outlet: &'a Outlet<'a>,
}

impl Engine {
    /// `on_line` gets each journal line as it comes, from any thread.
    pub fn run(
        &self,
        request: &RunRequest,
        progress: &Progress,
        on_line: OnLine,
    ) -> Result<RunReport, Error> {
        let settings = Settings::load(&self.home)?;
        let request = &request.under(&settings)?;
        let lock = (!request.dry_run).then(|| self.lock_for_writing()).transpose()?;
        let scan = if request.automatic {
            self.scan(&request.sessions)
        } else {
            self.scan_named(&request.sessions)
        };
        let Scan { sessions, tree, cache, state } = scan.inspect_err(|error| {
            if request.journal {
                let line = JournalLine::now(self, Entry::RunError { error: error.to_string() });
                let _ = journal::append(self, &settings, &line);
            }
        })?;
        progress.expect(sessions.iter().map(|session| session.bytes).sum());

        let outlet = Outlet::start(
            self,
            (request, &settings),
            sessions.len() + tree.unreadable.len(),
            on_line,
        );
        for error in tree.unreadable {
            let (file, rel) = (error.path.display().to_string(), self.relative(&error.path));
            let folder = FileReport { file, session: rel.clone(), rel, ..FileReport::default() };
            outlet.report(folder.skipped(Reason::of_read(error)));
        }
        let rescue = request.trigger == Trigger::Rescue;
        let mut run = Run {
            engine: self,
            settings: &settings,
            progress,
            lock: lock.as_ref(),
            rescue,
            sentry: self.sentry(&request.overrides),
            shrinker: Shrinker::new(
                self,
                &cache,
                &sessions,
                (request, &settings),
                state.repack_only,
            ),
            room: &Room::new(if request.automatic { RESERVE_BYTES } else { 0 }),
            outlet: &outlet,
        };
        if request.sessions.is_empty() {
            cache.keep_only(&sessions);
        }
        let sessions = run.recover_and_heal(sessions);
        run.clean(&sessions, &Limit::new(request.file_limit));
        // Saving the cache takes memory of its own.
        drop(sessions);
        cache.save(self);
        Ok(outlet.end(progress.is_cancelled()))
    }
}

impl RunRequest {
    /// Cleans one session now, whatever its age and size, after mending a torn tail.
    pub fn rescue(id: &str, overrides: &Overrides) -> Self {
        let sessions = vec![id.into()];
        Self {
            trigger: Trigger::Rescue,
            sessions,
            journal: true,
            overrides: *overrides,
            ..Self::default()
        }
    }

    fn under(&self, settings: &Settings) -> Result<Self, Error> {
        let mut request = self.clone();
        request.overrides.force_slim &= !self.sessions.is_empty();
        if self.automatic {
            if !settings.enabled {
                return Err(Error::Disabled);
            }
            request.dry_run |= settings.dry_run;
            request.file_limit = self.file_limit.or(Some(settings.max_files_per_run));
            request.overrides = Overrides::default();
        }
        Ok(request)
    }
}

impl<'a> Run<'a> {
    /// A few workers shrink logs, which takes cores and memory. Many committers sync and swap them.
    fn clean(&'a self, sessions: &'a [Session], limit: &'a Limit) {
        let (sender, receiver) = crossbeam_channel::bounded::<(Box<Ready>, Ticket)>(0);
        let (postponed, queue) = (Mutex::new(Vec::new()), Mutex::new(sessions.iter()));
        // Tickets go out in the order of the queue, so the limit leaves the same logs every time.
        let next_session = || {
            let mut queue = queue.lock();
            let session = queue.next().filter(|_| !self.progress.is_cancelled())?;
            Some((session, limit.ticket()?))
        };
        std::thread::scope(|scope| {
            let committers = if self.lock.is_some() { COMMITTERS.min(sessions.len()) } else { 0 };
            for _ in 0..committers {
                scope.spawn(|| {
                    for (ready, ticket) in &receiver {
                        match self.commit(ready) {
                            Prepared::Done(report) => self.conclude(*report, ticket),
                            Prepared::Ready(ready) => {
                                postponed.lock().push(*ready);
                                ticket.spend();
                            }
                        }
                    }
                });
            }
            for sender in vec![sender; parallel::workers()] {
                scope.spawn(move || {
                    while let Some((session, ticket)) = next_session() {
                        match self.prepare(session) {
                            Prepared::Done(report) => self.conclude(*report, ticket),
                            Prepared::Ready(ready) => drop(sender.send((ready, ticket))),
                        }
                    }
                });
            }
        });
        self.commit_postponed(postponed.into_inner());
    }

    fn conclude(&self, report: FileReport, ticket: Ticket) {
        if report.status.is_handled() {
            ticket.spend();
        }
        self.outlet.report(report);
    }
}
