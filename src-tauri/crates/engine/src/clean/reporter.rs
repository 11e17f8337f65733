//! Where a run's results go: to the caller as they come, to the journal, and into the report.

use std::sync::atomic::{AtomicU32, Ordering};

use parking_lot::Mutex;

use super::request::{Policy, RunRequest};
use crate::dsh::context::Context;
use crate::outcome::{FileReport, Reason, RunReport, Status};
use crate::storage::journal::{JournalEvent, JournalLine, Writer};
use crate::storage::settings::Settings;
use crate::support::text::ascii_json;

/// Receives each journal line of a run as it comes, from any thread.
pub type OnLine<'a> = &'a (dyn Fn(&JournalLine) + Sync);

static RUNS_STARTED: AtomicU32 = AtomicU32::new(0);

/// Collects the results of one run.
pub(super) struct RunReporter<'a> {
    context: Context<'a>,
    on_line: OnLine<'a>,
    id: String,
    files: usize,
    journal: Option<Mutex<Writer>>,
    report: Mutex<RunReport>,
    /// The size of the log that a rescue wrote before this run.
    repaired_bytes: Option<u64>,
}

impl<'a> RunReporter<'a> {
    pub fn start(
        context: Context<'a>,
        request: &RunRequest,
        settings: &Settings,
        files: usize,
        on_line: OnLine<'a>,
    ) -> Self {
        let trigger = request.trigger;
        let dry_run = request.dry_run;
        let reporter = Self {
            context,
            on_line,
            id: format!("{}-{}", std::process::id(), RUNS_STARTED.fetch_add(1, Ordering::Relaxed)),
            files,
            journal: request.journal.then(|| Mutex::new(Writer::open(context, settings))),
            report: Mutex::new(RunReport {
                trigger,
                dry_run,
                files: Vec::with_capacity(files),
                ..RunReport::default()
            }),
            repaired_bytes: match request.policy {
                Policy::Rescue { repaired_bytes } => repaired_bytes,
                Policy::Ordinary => None,
            },
        };
        let line =
            reporter.emit(JournalEvent::RunStart { files: files as u64, dry_run, trigger }, true);
        reporter.report.lock().started_at = line.t;
        reporter
    }

    /// A log whose reading was cancelled counts as not scanned.
    pub fn report(&self, mut file: FileReport) {
        if file.reason == Some(Reason::Cancelled) {
            return;
        }
        if let Some(bytes) = self.repaired_bytes {
            file.mended = true;
            file.disk_change_bytes += bytes.cast_signed();
        }
        let changed_a_log = matches!(file.status, Status::Vacuumed | Status::Healed);
        let line =
            self.emit(JournalEvent::File(Box::new(file.with_plugin_fields())), changed_a_log);
        if let JournalEvent::File(file) = line.entry {
            self.report.lock().files.push(*file);
        }
    }

    pub fn end(self, cancelled: bool) -> RunReport {
        let mut report = RunReport { cancelled, ..std::mem::take(&mut *self.report.lock()) };
        report.sum_up((self.files - report.files.len()) as u64);
        self.emit(
            JournalEvent::RunEnd { counters: report.counters, totals: report.totals, cancelled },
            true,
        );
        let journal = self.journal.map(Mutex::into_inner);
        report.journal_error = journal.and_then(|journal| journal.close().err()).map(Reason::from);
        report
    }

    fn emit(&self, entry: JournalEvent, at_once: bool) -> JournalLine {
        let line = JournalLine {
            run: Some(self.id.clone()),
            ..JournalLine::now(self.context.clock, entry)
        };
        if let Some(journal) = &self.journal {
            let json = ascii_json(&line);
            let mut journal = journal.lock();
            journal.push(&json);
            if at_once {
                journal.flush();
            }
        }
        (self.on_line)(&line);
        line
    }
}
