//! A whole run: scan the home, settle what earlier runs left, clean each log, and report.
//! A preview runs the same code and writes no draft.

use std::sync::atomic::Ordering;

use parking_lot::Mutex;

use super::limit::{FileLimit, Slot};
use super::one_log::{Cleaner, Committed, Prepared, Ready, Settled};
use super::reporter::{OnLine, RunReporter};
use super::request::RunRequest;
use super::rewriter::{Rewriter, Task};
use crate::dsh::context::Context;
use crate::outcome::{Error, FileReport, Reason, RunReport};
use crate::replace::disk_budget::{DiskBudget, RESERVE_BYTES};
use crate::replace::guards::Guards;
use crate::sessions::Session;
use crate::sessions::scan::{Scan, scan_named, scan_sessions};
use crate::storage::journal::{self, JournalEvent, JournalLine};
use crate::storage::settings::Settings;
use crate::storage::write_lock::Mode;
use crate::support::disk::DiskError;
use crate::support::parallel;
use crate::support::progress::Progress;

/// These threads mostly wait for the disk, which can do many syncs in the time of one.
const COMMIT_THREADS: usize = 24;

/// `on_line` gets each journal line as it comes, from any thread.
pub(crate) fn run_clean(
    context: Context,
    request: &RunRequest,
    progress: &Progress,
    on_line: OnLine,
) -> Result<RunReport, Error> {
    let settings = &Settings::load(context.home)?;
    let request = &request.limited_by(settings)?;
    let mode = &Mode::new(context, request.dry_run)?;

    let Scan { sessions, tree, cache, state } = scan_for_run(context, request, settings)?;
    progress.expect(sessions.iter().map(|session| session.bytes).sum());
    if request.sessions.is_empty() {
        cache.keep_only(&sessions);
    }

    let files = sessions.len() + tree.unreadable.len();
    let reporter = RunReporter::start(context, request, settings, files, on_line);
    for error in tree.unreadable {
        reporter.report(unreadable_folder(context, error));
    }

    let rewriter = Rewriter::new(context, &cache, &sessions, request, settings);
    rewriter.repack_only.store(state.repack_only, Ordering::Relaxed);
    let cleaner = Cleaner {
        context,
        settings,
        progress,
        mode,
        policy: request.policy,
        guards: Guards::new(context, &request.overrides)
            .with_unseen_writer(state.unseen_writer(context).filter(|_| request.automatic)),
        rewriter,
        budget: DiskBudget::new(if request.automatic { RESERVE_BYTES } else { 0 }),
    };
    let sessions = settle_all(&cleaner, &reporter, sessions);
    clean_all(&cleaner, &reporter, &sessions, request.file_limit);

    // Saving the cache takes memory of its own.
    drop(sessions);
    cache.save(context);
    Ok(reporter.end(progress.is_cancelled()))
}

/// An automatic run passes over a named session that has gone. For a person that is an error.
fn scan_for_run(
    context: Context,
    request: &RunRequest,
    settings: &Settings,
) -> Result<Scan, Error> {
    let scan = if request.automatic {
        scan_sessions(context, &request.sessions)
    } else {
        scan_named(context, &request.sessions)
    };
    if let Err(error) = &scan
        && request.journal
    {
        let event = JournalEvent::RunError { error: error.to_string() };
        let _ = journal::append(context, settings, &JournalLine::now(context.clock, event));
    }
    scan
}

fn unreadable_folder(context: Context, error: DiskError) -> FileReport {
    let rel = context.home.relative(&error.path);
    let file = error.path.display().to_string();
    let report = FileReport { file, session: rel.clone(), rel, ..FileReport::default() };
    report.skipped(Reason::of_read(error))
}

/// Reports the sessions that need nothing more, and returns the others as they now are.
/// The file limit does not apply here, so a small log never stays broken because of large ones.
fn settle_all(cleaner: &Cleaner, reporter: &RunReporter, sessions: Vec<Session>) -> Vec<Session> {
    let outcomes = parallel::map(&sessions, |session| cleaner.settle(session));
    let mut remaining = Vec::with_capacity(sessions.len());
    for (session, outcome) in sessions.into_iter().zip(outcomes) {
        match outcome {
            Settled::Unchanged => remaining.push(session),
            Settled::Changed(session) => remaining.push(*session),
            Settled::Done(report) => {
                cleaner.progress.skip(report.bytes_before);
                reporter.report(*report);
            }
        }
    }
    remaining
}

/// Cleans in two rounds. The second repacks the logs whose entry in DSH's cache could not be reset.
fn clean_all(
    cleaner: &Cleaner,
    reporter: &RunReporter,
    sessions: &[Session],
    limit: Option<usize>,
) {
    let tasks = sessions.iter().map(Task::new);
    let to_repack = clean_round(cleaner, reporter, tasks, &FileLimit::new(limit));
    if !to_repack.is_empty() {
        clean_round(cleaner, reporter, to_repack.into_iter(), &FileLimit::new(None));
    }
}

/// A few workers write drafts, which takes cores and memory. Many more threads sync and swap them.
/// Returns the tasks that must be done again with Repack.
fn clean_round<'a>(
    cleaner: &Cleaner,
    reporter: &RunReporter,
    tasks: impl ExactSizeIterator<Item = Task<'a>> + Send,
    limit: &FileLimit,
) -> Vec<Task<'a>> {
    let commit_threads =
        if cleaner.mode.is_preview() { 0 } else { COMMIT_THREADS.min(tasks.len()) };
    let queue = Mutex::new(tasks);
    // Slots go out in the order of the queue, so the limit leaves the same logs every time.
    let next_task = || {
        let mut queue = queue.lock();
        let task = queue.next().filter(|_| !cleaner.progress.is_cancelled())?;
        Some((task, limit.slot()?))
    };

    let postponed = Mutex::new(Vec::new());
    let to_repack = Mutex::new(Vec::new());
    let collect = |committed: Committed<'a>| match committed {
        Committed::Done(report) => reporter.report(*report),
        Committed::WaitsForCacheFile(ready) => postponed.lock().push(*ready),
        Committed::NeedsRepack(task) => to_repack.lock().push(task),
    };
    let conclude = |committed: Committed<'a>, slot: Slot| {
        if committed.counts_as_cleaned() {
            slot.spend();
        }
        collect(committed);
    };

    let (sender, receiver) = crossbeam_channel::bounded::<(Box<Ready>, Slot)>(0);
    std::thread::scope(|scope| {
        for _ in 0..commit_threads {
            scope.spawn(|| {
                for (ready, slot) in &receiver {
                    conclude(cleaner.commit(ready), slot);
                }
            });
        }
        for sender in vec![sender; parallel::workers()] {
            scope.spawn(move || {
                while let Some((task, slot)) = next_task() {
                    match cleaner.prepare(&task) {
                        Prepared::Done(report) => conclude(Committed::Done(report), slot),
                        Prepared::Ready(ready) => drop(sender.send((ready, slot))),
                    }
                }
            });
        }
    });
    let waiting = std::mem::take(&mut *postponed.lock());
    cleaner.commit_with_cache_file(waiting, collect);
    to_repack.into_inner()
}
