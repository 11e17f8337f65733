//! The facade that front ends call. Each method hands its work to one of the layers.

use std::io::Write;
use std::path::Path;
use std::sync::Arc;
use std::time::SystemTime;

use serde::Serialize;

use crate::aside::entries::{delete_aside, list_aside};
use crate::aside::plan::plan_set_aside;
use crate::aside::put_back::put_back_entries;
use crate::aside::set_aside::set_aside;
use crate::aside::{AsideEntry, AsideResults, AsideSelection, PutBack, SetAsidePlan};
use crate::clean::rescue::{plan_rescue, rescue_session};
use crate::clean::run::run_clean;
use crate::clean::watch::{Notice, Watcher};
use crate::clean::{OnLine, Rescue, RunRequest};
use crate::dsh::context::Context;
use crate::dsh::environment::Environment;
use crate::dsh::home::Home;
use crate::dsh::hosts::{ProcessSource, SystemProcesses};
use crate::export::{self, ExportRequest, ExportSource, Exported, Overview};
use crate::outcome::{Error, FileReport, Finding, RunReport};
use crate::repair::check::{check_after_preview, check_home};
use crate::repair::fix::{Timing, carry_out_fixes, plan_fix, plan_fix_of};
use crate::repair::restore::{plan_restore, restore_backup};
use crate::repair::{FixPlan, FixResult, Restoration, RestorePlan, UpgradeFixes};
use crate::replace::backups::{Backup, list_backups};
use crate::replace::guards::Overrides;
use crate::replace::recovery::finish_interrupted_swaps;
use crate::replace::savings::{Savings, read_savings};
use crate::sessions::Session;
use crate::sessions::scan::{all_sessions, find_session, named_sessions};
use crate::space::delete_backups::{delete_backups, delete_expired_backups, plan_backup_deletion};
use crate::space::reclaim::{plan_reclaim, reclaim_generations};
use crate::space::shrink_backups::shrink_backups;
use crate::space::spill::request::{execute_sweep, plan_sweep, sweep_spill};
use crate::space::spill::{SpillScope, SweepPlan, SweepReport, SweepRequest};
use crate::space::usage::{measure_space, preview_and_measure, session_states};
use crate::space::{
    BackupDeletionPlan, Freed, Reclaim, ReclaimPlan, Selection, SessionSpace, Space,
};
use crate::storage::host_finder::HostFinder;
use crate::storage::journal::{self, JournalLine};
use crate::storage::settings::Settings;
use crate::storage::state::{
    State, UnseenWriter, allow_slim, forget_unseen_writer, is_repack_only, set_never_clean,
};
use crate::storage::write_lock::{WriteLock, lock_for_writing};
use crate::support::clock::Clock;
use crate::support::disk::Disk;
use crate::support::progress::Progress;

/// One home, with the disk, clock and process list to use for it.
#[derive(Clone)]
pub struct Engine {
    pub home: Home,
    pub disk: Disk,
    pub clock: Clock,
    pub processes: Arc<dyn ProcessSource>,
    pub environment: Environment,
    pub upgrade_fixes: UpgradeFixes,
}

impl Engine {
    /// An engine on the real disk, clock and processes, with an empty environment.
    pub fn new(home: Home) -> Self {
        Self {
            home,
            disk: Disk::default(),
            clock: Arc::new(SystemTime::now),
            processes: Arc::new(SystemProcesses),
            environment: Environment::default(),
            upgrade_fixes: UpgradeFixes::default(),
        }
    }

    /// An engine in `environment`, on the home that `flag` names or else the one that DSH would use.
    pub fn locate(flag: Option<&Path>, environment: &Environment) -> Result<Self, Error> {
        Ok(Self { environment: environment.clone(), ..Self::new(Home::locate(flag, environment)?) })
    }

    fn context(&self) -> Context<'_> {
        Context {
            home: &self.home,
            disk: &self.disk,
            clock: &self.clock,
            processes: &*self.processes,
            environment: &self.environment,
        }
    }

    /// Milliseconds since 1970.
    pub fn now_ms(&self) -> u64 {
        self.context().now_ms()
    }

    /// Fails at once if another run holds the lock, or if the settings are broken.
    pub fn lock_for_writing(&self) -> Result<WriteLock, Error> {
        lock_for_writing(self.context())
    }

    /// Adds a line that belongs to no run. `event` must serialise to an object with a `mark`.
    pub fn write_to_journal(&self, event: impl Serialize) -> Result<(), Error> {
        let line = JournalLine::now(&self.clock, event);
        Ok(journal::append(self.context(), &Settings::load(&self.home)?, &line)?)
    }

    // Sessions

    /// All sessions, largest first.
    pub fn sessions(&self) -> Result<Vec<Session>, Error> {
        all_sessions(self.context())
    }

    /// The one session with this id.
    pub fn session(&self, id: &str) -> Result<Session, Error> {
        find_session(self.context(), id)
    }

    /// Largest first. Each id must name exactly one session.
    pub fn named_sessions(&self, ids: &[String]) -> Result<Vec<Session>, Error> {
        named_sessions(self.context(), ids)
    }

    /// What cleans have saved in these sessions, also once their backups are gone.
    pub fn savings(&self, sessions: &[Session]) -> Savings {
        read_savings(&self.disk, sessions)
    }

    /// Sets or removes the mark "never clean".
    pub fn set_never_clean(&self, ids: &[&str], never_clean: bool) -> Result<(), Error> {
        set_never_clean(self.context(), ids, never_clean)
    }

    // Exporting

    /// Writes a conversation to `out` as Markdown, as far as its log can be read.
    pub fn export(
        &self,
        request: &ExportRequest,
        out: &mut dyn Write,
        progress: &Progress,
    ) -> Result<Exported, Error> {
        export::export(self.context(), request, out, progress)
    }

    /// As [`Self::export`]. The file appears whole or not at all, and replaces one that is there.
    pub fn export_to_file(
        &self,
        request: &ExportRequest,
        path: &Path,
        progress: &Progress,
    ) -> Result<Exported, Error> {
        export::export_to_file(self.context(), request, path, progress)
    }

    /// The number of turns, and the first and last prompt. It reads the whole log.
    pub fn overview(&self, source: &ExportSource, progress: &Progress) -> Result<Overview, Error> {
        export::overview(self.context(), source, progress)
    }

    // Cleaning

    /// Cleans or previews. `on_line` gets each journal line as it comes, from any thread.
    pub fn run(
        &self,
        request: &RunRequest,
        progress: &Progress,
        on_line: OnLine,
    ) -> Result<RunReport, Error> {
        run_clean(self.context(), request, progress, on_line)
    }

    /// What `watcher` has not told of yet.
    pub fn poll(&self, watcher: &mut Watcher) -> Result<Vec<Notice>, Error> {
        watcher.poll(self.context())
    }

    /// Whether a healing has restricted this home to Repack.
    pub fn repack_only(&self) -> Result<bool, Error> {
        is_repack_only(self.context())
    }

    /// Lifts that restriction.
    pub fn allow_slim(&self) -> Result<(), Error> {
        allow_slim(self.context())
    }

    // Running hosts

    /// Finds the running hosts, and keeps the list of programs that are not DSH.
    pub fn host_finder(&self) -> HostFinder<'_> {
        HostFinder::new(&*self.processes, &self.environment)
    }

    /// The part of [`Self::poll`] that looks for an unseen writer. It reads no log.
    pub fn look_for_writer(&self, watcher: &mut Watcher) -> Result<(), Error> {
        watcher.look_for_writer(self.context()).map(drop)
    }

    /// The evidence that makes automatic runs leave this home's row logs alone, if there is any.
    pub fn unseen_writer(&self) -> Result<Option<UnseenWriter>, Error> {
        Ok(State::load(self.context())?.unseen_writer(self.context()))
    }

    /// Lets automatic runs go ahead, until a log grows in that way again.
    pub fn forget_unseen_writer(&self) -> Result<(), Error> {
        forget_unseen_writer(self.context())
    }

    // Repairing and restoring

    /// Checks these sessions, or the whole home if `ids` is empty. The worst findings come first.
    pub fn check(&self, ids: &[String], progress: &Progress) -> Result<Vec<Finding>, Error> {
        check_home(self.context(), ids, self.upgrade_fixes, progress)
    }

    /// As [`Self::check`] for the whole home, reading only the logs in which `preview` found trouble.
    pub fn check_after_preview(
        &self,
        preview: &[FileReport],
        progress: &Progress,
    ) -> Result<Vec<Finding>, Error> {
        check_after_preview(self.context(), preview, self.upgrade_fixes, progress)
    }

    /// Finishes what a crash left of a swap, so that a plan sees every backup.
    pub fn finish_interrupted_swaps(&self, ids: &[String]) -> Result<(), Error> {
        finish_interrupted_swaps(self.context(), ids)
    }

    /// Checks these sessions, or the whole home, and builds each repair without writing it.
    pub fn plan_fix(&self, ids: &[String], progress: &Progress) -> Result<FixPlan, Error> {
        plan_fix(self.context(), ids, self.upgrade_fixes, progress)
    }

    /// As [`Self::plan_fix`], for the places that earlier findings name.
    pub fn plan_fix_of(&self, findings: &[Finding], progress: &Progress) -> Result<FixPlan, Error> {
        plan_fix_of(self.context(), findings, self.upgrade_fixes, progress)
    }

    /// The caller must confirm, or drop, each fix whose finding needs confirmation.
    pub fn fix(
        &self,
        plan: FixPlan,
        overrides: &Overrides,
        progress: &Progress,
    ) -> Result<Vec<FixResult>, Error> {
        carry_out_fixes(self.context(), plan, overrides, Timing::WhenIdle, progress)
    }

    /// The fixes that a rescue of this session would make.
    pub fn plan_rescue(&self, id: &str, progress: &Progress) -> Result<FixPlan, Error> {
        plan_rescue(self.context(), id, self.upgrade_fixes, progress)
    }

    /// Makes those fixes now, and cleans the session whatever its age and size.
    pub fn rescue(
        &self,
        id: &str,
        plan: FixPlan,
        overrides: &Overrides,
        progress: &Progress,
        on_line: OnLine,
    ) -> Result<Rescue, Error> {
        rescue_session(self.context(), id, plan, self.upgrade_fixes, overrides, progress, on_line)
    }

    /// What restoring the backup of this name, or else the latest, would keep and lose.
    pub fn plan_restore(&self, id: &str, name: Option<&str>) -> Result<RestorePlan, Error> {
        plan_restore(self.context(), id, name)
    }

    /// Restores, and marks the session "never clean". The caller must confirm a loss first.
    pub fn restore(&self, plan: RestorePlan, overrides: &Overrides) -> Result<Restoration, Error> {
        restore_backup(self.context(), plan, overrides)
    }

    /// The backups of these sessions, or of all if `ids` is empty.
    pub fn backups(&self, ids: &[String]) -> Result<Vec<Backup>, Error> {
        list_backups(self.context(), ids)
    }

    // Setting aside

    /// What has been set aside, newest first.
    pub fn aside(&self) -> Result<Vec<AsideEntry>, Error> {
        list_aside(self.context())
    }

    /// What setting `selection` aside would move. Sessions go with their subagent sessions.
    pub fn plan_set_aside(&self, selection: &AsideSelection) -> Result<SetAsidePlan, Error> {
        plan_set_aside(self.context(), selection)
    }

    /// Moves what the plan holds.
    pub fn set_aside(
        &self,
        plan: SetAsidePlan,
        overrides: &Overrides,
    ) -> Result<AsideResults, Error> {
        set_aside(self.context(), plan, overrides)
    }

    /// Deletes these entries permanently; the caller must confirm first.
    pub fn delete_aside(&self, confirmed: &[AsideEntry]) -> Result<AsideResults, Error> {
        delete_aside(self.context(), confirmed)
    }

    /// Returns entries to where they were.
    pub fn put_back(
        &self,
        names: &[String],
        overrides: &Overrides,
    ) -> Result<AsideResults<PutBack>, Error> {
        put_back_entries(self.context(), names, overrides)
    }

    // Space

    /// Where the space goes. Cancelling is an error, so that no half measurement is shown.
    pub fn measure(&self, scope: &SpillScope, progress: &Progress) -> Result<Space, Error> {
        preview_and_measure(self.context(), scope, progress)
    }

    /// As [`Self::measure`], for a caller that already has the files of a preview.
    pub fn space(
        &self,
        scope: &SpillScope,
        preview: &[FileReport],
        progress: &Progress,
    ) -> Result<Space, Error> {
        measure_space(self.context(), scope, preview, progress)
    }

    /// Says which sessions are archived or empty, and measures nothing.
    pub fn session_states(&self) -> Result<Vec<SessionSpace>, Error> {
        session_states(self.context())
    }

    /// Recompresses backups without losing an event.
    pub fn shrink_backups(
        &self,
        selection: &Selection,
        dry_run: bool,
        progress: &Progress,
    ) -> Result<Vec<Freed>, Error> {
        shrink_backups(self.context(), selection, dry_run, progress)
    }

    /// Compares each selected backup with its session's log, and says which may go.
    pub fn plan_backup_deletion(
        &self,
        selection: &Selection,
        progress: &Progress,
    ) -> Result<BackupDeletionPlan, Error> {
        plan_backup_deletion(self.context(), selection, progress)
    }

    /// Deletes what the plan holds; the caller must confirm first.
    pub fn delete_backups(
        &self,
        plan: BackupDeletionPlan,
        progress: &Progress,
    ) -> Result<Vec<Freed>, Error> {
        delete_backups(self.context(), plan, progress)
    }

    /// Applies `deleteBackupsAfterDays`. It does nothing unless the settings allow it.
    pub fn delete_expired_backups(&self, progress: &Progress) -> Result<Vec<Freed>, Error> {
        delete_expired_backups(self.context(), progress)
    }

    /// Says which old copies from before an upgrade may go.
    pub fn plan_reclaim(
        &self,
        ids: &[String],
        overrides: &Overrides,
        progress: &Progress,
    ) -> Result<ReclaimPlan, Error> {
        plan_reclaim(self.context(), ids, overrides, progress)
    }

    /// Deletes what the plan holds; the caller must confirm first.
    pub fn reclaim(
        &self,
        plan: ReclaimPlan,
        overrides: &Overrides,
        progress: &Progress,
    ) -> Result<Vec<Reclaim>, Error> {
        reclaim_generations(self.context(), plan, overrides, progress)
    }

    /// What a sweep would delete.
    pub fn plan_sweep(
        &self,
        request: &SweepRequest,
        progress: &Progress,
    ) -> Result<SweepPlan, Error> {
        plan_sweep(self.context(), request, progress)
    }

    /// Deletes what the plan holds; the caller must confirm first.
    pub fn execute_sweep(
        &self,
        plan: SweepPlan,
        progress: &Progress,
    ) -> Result<SweepReport, Error> {
        execute_sweep(self.context(), plan, progress)
    }

    /// Deletes old spill files, for a run that asks no question.
    pub fn sweep_spill(
        &self,
        request: &SweepRequest,
        progress: &Progress,
    ) -> Result<SweepReport, Error> {
        sweep_spill(self.context(), request, progress)
    }
}
