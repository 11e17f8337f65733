//! Where a run's results go: to the caller as they come, to the journal, and into the report.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU32, Ordering};

use parking_lot::Mutex;

use super::{OnLine, RunRequest};
use crate::journal::{Entry, JournalLine, Writer};
use crate::report::{FileReport, RunReport, Status};
use crate::settings::Settings;
use crate::text::ascii_json;
use crate::{Engine, Reason};

static RUNS_STARTED: AtomicU32 = AtomicU32::new(0);

pub(super) struct Outlet<'a> {
    engine: &'a Engine,
    on_line: OnLine<'a>,
    id: String,
    files: usize,
    journal: Option<Mutex<Writer>>,
    report: Mutex<RunReport>,
    /// What mending added to the disk before the one log of a rescue was cleaned.
    pub mended_bytes: OnceLock<u64>,
}

impl<'a> Outlet<'a> {
    pub fn start(
        engine: &'a Engine,
        (request, settings): (&RunRequest, &Settings),
        files: usize,
        on_line: OnLine<'a>,
    ) -> Self {
        let (trigger, dry_run) = (request.trigger, request.dry_run);
        let outlet = Self {
            engine,
            on_line,
            id: format!("{}-{}", std::process::id(), RUNS_STARTED.fetch_add(1, Ordering::Relaxed)),
            files,
            journal: request.journal.then(|| Mutex::new(Writer::open(engine, settings))),
            report: Mutex::new(RunReport {
                trigger,
                dry_run,
                files: Vec::with_capacity(files),
                ..RunReport::default()
            }),
            mended_bytes: OnceLock::new(),
        };
        let line = outlet.emit(Entry::RunStart { files: files as u64, dry_run, trigger }, true);
        outlet.report.lock().started_at = line.t;
        outlet
    }

    /// A log whose reading was cancelled counts as not scanned.
    pub fn report(&self, mut file: FileReport) {
        if file.reason == Some(Reason::Cancelled) {
            return;
        }
        if let Some(bytes) = self.mended_bytes.get() {
            file.mended = true;
            file.disk_change_bytes += bytes.cast_signed();
        }
        let changed_a_log = matches!(file.status, Status::Vacuumed | Status::Healed);
        let line = self.emit(Entry::File(Box::new(file.with_plugin_fields())), changed_a_log);
        if let Entry::File(file) = line.entry {
            self.report.lock().files.push(*file);
        }
    }

    pub fn end(self, cancelled: bool) -> RunReport {
        let mut report = RunReport { cancelled, ..std::mem::take(&mut *self.report.lock()) };
        report.sum_up((self.files - report.files.len()) as u64);
        self.emit(
            Entry::RunEnd { counters: report.counters, totals: report.totals, cancelled },
            true,
        );
        let journal = self.journal.map(Mutex::into_inner);
        report.journal_error = journal.and_then(|journal| journal.close().err()).map(Reason::from);
        report
    }

    fn emit(&self, entry: Entry, at_once: bool) -> JournalLine {
        let line =
            JournalLine { run: Some(self.id.clone()), ..JournalLine::now(self.engine, entry) };
        if let Some(journal) = &self.journal {
            let (json, mut journal) = (ascii_json(&line), journal.lock());
            journal.push(&json);
            if at_once {
                journal.flush();
            }
        }
        (self.on_line)(&line);
        line
    }
}
