//! Lists the session folders of a home and the files in them. No link is followed.

use std::fs::{self, DirEntry, Metadata};
use std::io;
use std::path::{Path, PathBuf};

use super::names::LogName;
use crate::dsh::home::Home;
use crate::outcome::Error;
use crate::support::disk::DiskError;

/// A log, or a file named after one.
#[derive(Clone, Debug)]
pub struct LogFile {
    pub path: PathBuf,
    pub name: LogName,
    pub metadata: Metadata,
}

/// What lies in the project folders.
#[derive(Default)]
pub(crate) struct Tree {
    pub folders: Vec<PathBuf>,
    /// Logs that lie directly in a project folder.
    pub strays: Vec<PathBuf>,
    pub unreadable: Vec<DiskError>,
}

pub(crate) fn tree(home: &Home) -> Result<Tree, Error> {
    let mut tree = Tree::default();
    for root in home.session_roots() {
        if leaves_home(root, home) {
            return Err(Error::LinkedSessions { path: root.display().to_string() });
        }
        // Names with a dot first are DSH's own: its SQLite store and its staging folders.
        let is_project = |entry: &DirEntry| is_folder(entry) && !is_hidden(entry);
        for project in entries(root)?.iter().filter(|entry| is_project(entry)) {
            match entries(&project.path()) {
                Ok(entries) => tree.add(&entries),
                Err(error) => tree.unreadable.push(error),
            }
        }
    }
    Ok(tree)
}

impl Tree {
    fn add(&mut self, entries: &[DirEntry]) {
        for entry in entries {
            let name = entry.file_name();
            let name = name.to_string_lossy();
            if is_folder(entry) && !name.starts_with(".dsh-mkdir-") {
                self.folders.push(entry.path());
            } else if name.ends_with(".jsonl") || name.ends_with(".jsonl.zstd") {
                self.strays.push(entry.path());
            }
        }
    }
}

pub(crate) fn log_files(folder: &Path) -> Result<Vec<LogFile>, DiskError> {
    let mut files = Vec::new();
    for entry in entries(folder)? {
        let Some(name) = entry.file_name().to_str().and_then(LogName::parse) else { continue };
        let path = entry.path();
        // A listing on Windows may show an old size for a file that is open or has two names.
        let metadata = if cfg!(windows) { fs::symlink_metadata(&path) } else { entry.metadata() };
        match metadata {
            Ok(metadata) => files.push(LogFile { path, name, metadata }),
            Err(error) if error.kind() == io::ErrorKind::NotFound => {}
            Err(source) => return Err(DiskError { path, source }),
        }
    }
    files.shrink_to_fit();
    Ok(files)
}

/// The newest generation in a session's folder. It asks the disk for no file's metadata.
pub(crate) fn current_log(folder: &Path) -> Result<Option<PathBuf>, DiskError> {
    let named = |entry: DirEntry| Some((LogName::parse(entry.file_name().to_str()?)?, entry));
    let logs = entries(folder)?.into_iter().filter_map(named).filter(|(name, _)| name.is_log());
    Ok(logs.max_by_key(|(name, _)| name.precedence()).map(|(_, entry)| entry.path()))
}

fn entries(folder: &Path) -> Result<Vec<DirEntry>, DiskError> {
    match fs::read_dir(folder).and_then(Iterator::collect) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(Vec::new()),
        listed => listed.map_err(|source| DiskError { path: folder.into(), source }),
    }
}

fn is_folder(entry: &DirEntry) -> bool {
    entry.file_type().is_ok_and(|kind| kind.is_dir())
}

fn is_hidden(entry: &DirEntry) -> bool {
    entry.file_name().as_encoded_bytes().starts_with(b".")
}

fn leaves_home(root: &Path, home: &Home) -> bool {
    let inside =
        |target: PathBuf| home.root().canonicalize().is_ok_and(|it| target.starts_with(it));
    root.is_symlink() && root.starts_with(home.root()) && !root.canonicalize().is_ok_and(inside)
}

impl LogFile {
    pub fn file_name(&self) -> String {
        self.path.file_name().unwrap_or_default().to_string_lossy().into_owned()
    }
}
