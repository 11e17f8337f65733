//! Deletes old spill files by DSH's own rules, and old command output by the same age.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::ffi::OsStr;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use super::folder::Folder;
use super::names::{
    ROOT_PREFIX, SESSION_PREFIX, SUBPROCESS_PREFIX, command_output_pid, is_hash, is_made_by_mkdtemp,
};
use super::report::{SpillGroup, SpillKind, SweepReport, SweepStop, SweepWarning};
use crate::dsh::hosts::ProcessSource;
use crate::support::disk::{Disk, Operation};
use crate::support::progress::Progress;

const SECONDS_A_DAY: u64 = 86_400;

/// Where to sweep, and how old a file must be.
#[derive(Clone, Debug)]
pub struct Sweep {
    /// Holds the default roots, which go when they are empty, and the command output.
    pub temp: Option<PathBuf>,
    /// Configured roots, which always stay.
    pub roots: Vec<PathBuf>,
    pub period_days: Result<u32, SweepStop>,
    pub now: SystemTime,
    pub dry_run: bool,
    /// A shorter period for some sessions.
    pub own_files: Option<OwnFiles>,
    /// If set, no other file is deleted.
    pub only: Option<FileSet>,
}

/// The spill files that can only belong to the home that is being swept, and that home's period.
#[derive(Clone, Debug)]
pub struct OwnFiles {
    pub days: u32,
    /// The hashes of their sessions' ids.
    pub sessions: HashSet<String>,
}

/// Files as they were at one time: a hash of the path, size and time of each.
#[derive(Clone, Debug, Default)]
pub struct FileSet(HashSet<u64>);

/// What a sweep did, or would do.
pub struct Swept {
    pub report: SweepReport,
    /// In a dry run, the files that it would delete.
    pub(crate) files: FileSet,
    /// The real paths of the folders whose files were counted.
    pub(crate) folders: HashSet<PathBuf>,
}

impl Sweep {
    pub fn run(&self, disk: &Disk, processes: &dyn ProcessSource, progress: &Progress) -> Swept {
        let mut walk = Walk {
            sweep: self,
            disk,
            processes,
            progress,
            report: self.empty_report(),
            groups: BTreeMap::new(),
            roots: HashSet::new(),
            counted: HashSet::new(),
            due: FileSet::default(),
            is_alive: HashMap::new(),
        };
        for path in &self.roots {
            if let Some(root) = walk.attempt(path, Folder::open(path)) {
                walk.spill_root(root);
            }
        }
        if let Some(temp) = &self.temp {
            walk.temp_folder(temp);
        }
        walk.finish()
    }

    fn empty_report(&self) -> SweepReport {
        let mut report = SweepReport { dry_run: self.dry_run, ..SweepReport::default() };
        match (&self.own_files, self.period_days.clone()) {
            (Some(own), shared) => {
                report.period_days = Some(own.days);
                report.warn(shared.map_or(SweepWarning::OthersStay, |days| {
                    SweepWarning::OthersStayLonger { days }
                }));
            }
            (None, Ok(0)) => report.stopped = Some(SweepStop::TurnedOff),
            (None, Ok(days)) => report.period_days = Some(days),
            (None, Err(stop)) => report.stopped = Some(stop),
        }
        report
    }

    /// Files of the session with this hash go if they are older than this. Command output has no hash.
    fn cutoff(&self, hash: Option<&str>) -> Option<SystemTime> {
        let own =
            self.own_files.as_ref().filter(|own| hash.is_some_and(|it| own.sessions.contains(it)));
        let days =
            own.map(|own| own.days).or(self.period_days.clone().ok()).filter(|&days| days > 0)?;
        self.now.checked_sub(Duration::from_secs(u64::from(days) * SECONDS_A_DAY))
    }
}

struct Walk<'a> {
    sweep: &'a Sweep,
    disk: &'a Disk,
    processes: &'a dyn ProcessSource,
    progress: &'a Progress,
    report: SweepReport,
    groups: BTreeMap<Option<String>, SpillGroup>,
    roots: HashSet<PathBuf>,
    counted: HashSet<PathBuf>,
    due: FileSet,
    /// By process id, so that each is looked up once.
    is_alive: HashMap<u32, bool>,
}

impl Walk<'_> {
    fn temp_folder(&mut self, path: &Path) -> Option<()> {
        let temp = self.attempt(path, Folder::open(path))?;
        for name in self.attempt(path, temp.names())? {
            let is_spill = is_made_by_mkdtemp(&name, ROOT_PREFIX);
            if !is_spill && !is_made_by_mkdtemp(&name, SUBPROCESS_PREFIX) {
                continue;
            }
            let Some(root) = self.child(&temp, &name) else { continue };
            if is_spill {
                if self.spill_root(root) == Some(true) {
                    self.prune(&temp, &name);
                }
            } else if self.is_safe_root(&root) == Some(true) {
                // The folder stays even when empty: a host that loses it crashes.
                self.files(root, None);
            }
        }
        Some(())
    }

    /// `Some(true)` if it is left empty. Takes the folder, as Windows removes none that is open.
    fn spill_root(&mut self, root: Folder) -> Option<bool> {
        if !self.roots.insert(root.path.clone()) || !self.is_safe_root(&root)? {
            return None;
        }
        let mut emptied = true;
        for name in self.attempt(&root.path, root.names())? {
            emptied &= self.session_folder(&root, &name) == Some(true);
        }
        Some(emptied)
    }

    /// `Some(true)` if it is gone.
    fn session_folder(&mut self, root: &Folder, name: &OsStr) -> Option<bool> {
        let hash = name.to_str()?.strip_prefix(SESSION_PREFIX).filter(|hash| is_hash(hash))?;
        let folder = self.child(root, name)?;
        Some(self.is_private(&folder)? && self.files(folder, Some(hash))? && self.prune(root, name))
    }

    /// Sweeps a session's spill files or, with no `hash`, command output. `Some(true)` if none stays.
    fn files(&mut self, folder: Folder, hash: Option<&str>) -> Option<bool> {
        let names = self.attempt(&folder.path, folder.names())?;
        let key = hash.map(String::from);
        let mut group = self.groups.remove(&key).unwrap_or_else(|| SpillGroup {
            kind: if hash.is_some() { SpillKind::Spill } else { SpillKind::Subprocess },
            hash: key.clone(),
            oldest_ms: u64::MAX,
            ..SpillGroup::default()
        });
        let cutoff = self.sweep.cutoff(hash);
        let disk = self.disk;
        let mut emptied = true;
        for name in names.iter().filter(|name| hash.is_some() || command_output_pid(name).is_some())
        {
            if self.progress.is_cancelled() {
                self.report.cancelled = true;
                emptied = false;
                break;
            }
            let path = folder.path.join(name);
            let operation = if self.report.dry_run { Operation::Read } else { Operation::Remove };
            let swept =
                disk.perform(operation, &path, || self.file(&folder, name, cutoff, &mut group));
            emptied &= self.attempt(&path, swept.map_err(|error| error.source)) == Some(true);
        }
        self.groups.insert(key, group);
        self.counted.insert(folder.path);
        Some(emptied)
    }

    /// Counts one file, and deletes it if it is due. Returns whether it was.
    fn file(
        &mut self,
        folder: &Folder,
        name: &OsStr,
        cutoff: Option<SystemTime>,
        group: &mut SpillGroup,
    ) -> io::Result<bool> {
        let metadata = folder.metadata(name)?;
        if !metadata.is_file() {
            return Ok(false);
        }
        let modified = metadata.modified()?.into_std();
        let modified_ms =
            modified.duration_since(UNIX_EPOCH).unwrap_or_default().as_millis() as u64;
        group.files += 1;
        group.bytes += metadata.len();
        group.oldest_ms = group.oldest_ms.min(modified_ms);
        group.newest_ms = group.newest_ms.max(modified_ms);
        if cutoff.is_none_or(|cutoff| modified >= cutoff)
            || (group.hash.is_none() && self.is_writer_alive(name))
        {
            return Ok(false);
        }
        let state = (&folder.path, name, metadata.len(), modified);
        let key = || BuildHasherDefault::<DefaultHasher>::new().hash_one(state);
        if self.sweep.only.as_ref().is_some_and(|planned| !planned.0.contains(&key())) {
            return Ok(false);
        }
        if self.report.dry_run {
            self.due.0.insert(key());
        } else {
            folder.remove_file(name)?;
        }
        group.swept_files += 1;
        group.swept_bytes += metadata.len();
        Ok(true)
    }

    /// A host that is still running may yet read or write the output of its commands.
    fn is_writer_alive(&mut self, output: &OsStr) -> bool {
        let Some(pid) = command_output_pid(output) else { return false };
        *self.is_alive.entry(pid).or_insert_with(|| self.processes.is_alive(pid))
    }

    fn prune(&mut self, parent: &Folder, name: &OsStr) -> bool {
        if self.report.stopped.is_some() {
            return false;
        }
        if !self.report.dry_run {
            let path = parent.path.join(name);
            let removed =
                self.disk.perform(Operation::Remove, &path, || parent.remove_empty_folder(name));
            if self.attempt(&path, removed.map_err(|error| error.source)).is_none() {
                return false;
            }
        }
        self.report.pruned_folders += 1;
        true
    }

    fn child(&mut self, parent: &Folder, name: &OsStr) -> Option<Folder> {
        let path = parent.path.join(name);
        let opened = self.disk.perform(Operation::Read, &path, || parent.child(name));
        let child = self.attempt(&path, opened.map_err(|error| error.source))?;
        self.expect(child.is_some(), &path, |path| SweepWarning::NotAFolder { path });
        child
    }

    fn is_private(&mut self, folder: &Folder) -> Option<bool> {
        let private = self.attempt(&folder.path, folder.is_private())?;
        Some(self.expect(private, &folder.path, |path| SweepWarning::UnsafeFolder { path }))
    }

    fn is_safe_root(&mut self, root: &Folder) -> Option<bool> {
        let safe = self.attempt(&root.path, root.has_safe_ancestors())?;
        let warning = |path| SweepWarning::UnsafeAncestor { path };
        Some(self.is_private(root)? && self.expect(safe, &root.path, warning))
    }

    /// Reports a failure, unless it only means that DSH or another sweep was quicker.
    fn attempt<T>(&mut self, path: &Path, result: io::Result<T>) -> Option<T> {
        let raced = |error: &io::Error| {
            matches!(error.kind(), ErrorKind::NotFound | ErrorKind::DirectoryNotEmpty)
        };
        if let Some(error) = result.as_ref().err().filter(|error| !raced(error)) {
            let path = path.display().to_string();
            let error = error.to_string();
            self.report.warn(SweepWarning::Failed { path, error });
        }
        result.ok()
    }

    fn expect(
        &mut self,
        holds: bool,
        path: &Path,
        warning: impl Fn(String) -> SweepWarning,
    ) -> bool {
        if !holds {
            self.report.warn(warning(path.display().to_string()));
        }
        holds
    }

    fn finish(self) -> Swept {
        let mut report = self.report;
        report.groups = self.groups.into_values().filter(|group| group.files > 0).collect();
        report.groups.sort_by_key(|group| std::cmp::Reverse(group.bytes));
        for group in &report.groups {
            report.files += group.files;
            report.bytes += group.bytes;
            report.swept_files += group.swept_files;
            report.swept_bytes += group.swept_bytes;
        }
        Swept { report, files: self.due, folders: self.counted }
    }
}
