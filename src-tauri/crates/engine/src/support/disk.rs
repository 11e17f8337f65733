//! Every change to a home goes through [`Disk`], so that errors name their file and tests can
//! fail each operation in turn.

use std::fs::{self, File, Metadata, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use super::text_file;

/// The kinds of file operation that a test can make fail.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operation {
    Read,
    Create,
    Write,
    Sync,
    Link,
    Rename,
    Remove,
}

/// An I/O error, with the file that it is about.
#[derive(Debug, thiserror::Error)]
#[error("{}: {source}", path.display())]
pub struct DiskError {
    pub path: PathBuf,
    pub source: io::Error,
}

/// The result of a file operation.
pub type DiskResult<T> = Result<T, DiskError>;

type Observer = dyn Fn(Operation, &Path) -> io::Result<()> + Send + Sync;

/// The file system. The default is the real one.
#[derive(Clone, Default)]
pub struct Disk {
    observer: Option<Arc<Observer>>,
    /// For tests: the free space to report in place of the real one.
    pub pretended_free_bytes: Option<u64>,
}

impl Disk {
    /// A disk that calls `observer` before each operation, and fails with the error it returns.
    pub fn observed(
        observer: impl Fn(Operation, &Path) -> io::Result<()> + Send + Sync + 'static,
    ) -> Self {
        Self { observer: Some(Arc::new(observer)), pretended_free_bytes: None }
    }

    pub fn perform<T>(
        &self,
        operation: Operation,
        path: &Path,
        action: impl FnOnce() -> io::Result<T>,
    ) -> DiskResult<T> {
        let allowed = self.observer.as_ref().map_or(Ok(()), |observer| observer(operation, path));
        allowed.and_then(|()| action()).map_err(|source| DiskError { path: path.into(), source })
    }

    pub fn free_bytes(&self, folder: &Path) -> DiskResult<u64> {
        // fs4 asks Windows with a buffer of this length, which a project's name alone can fill.
        let longest = if cfg!(windows) { 260 } else { usize::MAX };
        let nearest = folder.ancestors().find(|it| it.as_os_str().len() < longest);
        let measure = || fs4::available_space(nearest.unwrap_or(folder));
        self.perform(Operation::Read, folder, || self.pretended_free_bytes.map_or_else(measure, Ok))
    }

    pub fn open(&self, path: &Path) -> DiskResult<File> {
        self.perform(Operation::Read, path, || File::open(path))
    }

    /// `None` if there is no such file.
    pub fn read(&self, path: &Path) -> DiskResult<Option<Vec<u8>>> {
        self.perform(Operation::Read, path, || absent_as_none(fs::read(path)))
    }

    /// As [`Disk::read`], for a file that an editor may have saved with a BOM or as UTF-16.
    pub fn read_text(&self, path: &Path) -> DiskResult<Option<String>> {
        Ok(self.read(path)?.map(|bytes| text_file::decode(&bytes).into_owned()))
    }

    /// Describes the entry itself, not what a link points at. `None` if there is none.
    pub fn metadata(&self, path: &Path) -> DiskResult<Option<Metadata>> {
        self.perform(Operation::Read, path, || absent_as_none(fs::symlink_metadata(path)))
    }

    /// Creates a file that only its owner can read. Fails if the name is taken, even by a link.
    pub fn create_new(&self, path: &Path) -> DiskResult<File> {
        self.perform(Operation::Create, path, || create_private(path, &mut private()))
    }

    /// Opens a file for appending, and creates it as [`Disk::create_new`] would.
    pub fn append(&self, path: &Path) -> DiskResult<File> {
        self.perform(Operation::Create, path, || {
            match create_private(path, private().append(true)) {
                Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {
                    private().append(true).open(path)
                }
                created => created,
            }
        })
    }

    pub fn write(&self, mut file: &File, path: &Path, bytes: &[u8]) -> DiskResult<()> {
        self.perform(Operation::Write, path, || file.write_all(bytes))
    }

    pub fn sync(&self, file: &File, path: &Path) -> DiskResult<()> {
        self.perform(Operation::Sync, path, || file.sync_all())
    }

    /// Makes renames in `folder` durable. Windows has no such call; NTFS journals them.
    pub fn sync_folder(&self, folder: &Path) -> DiskResult<()> {
        self.perform(Operation::Sync, folder, || {
            if cfg!(windows) { Ok(()) } else { File::open(folder)?.sync_all() }
        })
    }

    /// Gives `file` the owner and permissions of `model`.
    pub fn copy_access(&self, file: &File, path: &Path, model: &Metadata) -> DiskResult<()> {
        self.copy_owner(file, path, model)?;
        self.perform(Operation::Write, path, || file.set_permissions(model.permissions()))
    }

    /// On Windows a new file takes its access from its folder, as DSH's own files do.
    #[cfg_attr(windows, expect(unused_variables))]
    pub fn copy_owner(&self, file: &File, path: &Path, model: &Metadata) -> DiskResult<()> {
        self.perform(Operation::Write, path, || {
            #[cfg(unix)]
            {
                use std::os::unix::fs::{MetadataExt, fchown};
                fchown(file, Some(model.uid()), Some(model.gid()))?;
            }
            Ok(())
        })
    }

    pub fn hard_link(&self, existing: &Path, link: &Path) -> DiskResult<()> {
        self.perform(Operation::Link, link, || fs::hard_link(existing, link))
    }

    pub fn rename(&self, from: &Path, to: &Path) -> DiskResult<()> {
        retry_while_held(|| self.perform(Operation::Rename, to, || fs::rename(from, to)))
    }

    /// A file that is already gone counts as removed.
    pub fn remove_file(&self, path: &Path) -> DiskResult<()> {
        let remove = || absent_as_none(fs::remove_file(path)).map(drop);
        retry_while_held(|| self.perform(Operation::Remove, path, remove))
    }

    pub fn create_folder(&self, folder: &Path) -> DiskResult<()> {
        self.perform(Operation::Create, folder, || create_private_folder(folder))
    }

    /// Replaces or creates `path` in one step, durably, keeping its owner and permissions.
    pub fn replace(&self, path: &Path, bytes: &[u8]) -> DiskResult<()> {
        self.replace_with(path, |mut file| file.write_all(bytes))
    }

    /// As [`Disk::replace`], for content that `fill` streams.
    pub fn replace_with(
        &self,
        path: &Path,
        fill: impl FnOnce(&File) -> io::Result<()>,
    ) -> DiskResult<()> {
        let draft = path.with_added_extension("vacuum-tmp");
        self.remove_file(&draft)?;
        let replaced = (|| {
            let file = self.create_new(&draft)?;
            self.perform(Operation::Write, path, || fill(&file))?;
            if let Some(old) = self.metadata(path)?.filter(Metadata::is_file) {
                self.copy_access(&file, &draft, &old)?;
            }
            self.sync(&file, &draft)?;
            drop(file);
            self.rename(&draft, path)
        })();
        if replaced.is_err() {
            let _ = self.remove_file(&draft);
        }
        replaced?;
        path.parent().map_or(Ok(()), |folder| self.sync_folder(folder))
    }
}

fn private() -> OpenOptions {
    let mut options = OpenOptions::new();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.read(true).write(true);
    options
}

fn absent_as_none<T>(result: io::Result<T>) -> io::Result<Option<T>> {
    match result {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        other => other.map(Some),
    }
}

/// On Windows a virus scanner or indexer holds a new file for a moment, and a rename then fails.
/// This tries again for about a second.
fn retry_while_held(attempt: impl Fn() -> DiskResult<()>) -> DiskResult<()> {
    const ACCESS_DENIED: i32 = 5;
    const SHARING_VIOLATION: i32 = 32;
    for pause_ms in [10, 30, 100, 300, 600] {
        match attempt() {
            Err(DiskError { source, .. })
                if cfg!(windows)
                    && matches!(source.raw_os_error(), Some(ACCESS_DENIED | SHARING_VIOLATION)) =>
            {
                std::thread::sleep(Duration::from_millis(pause_ms));
            }
            result => return result,
        }
    }
    attempt()
}

fn create_private(path: &Path, options: &mut OpenOptions) -> io::Result<File> {
    let file = options.create_new(true).open(path)?;
    give_to_owner_of_folder(path);
    Ok(file)
}

fn create_private_folder(folder: &Path) -> io::Result<()> {
    let missing: Vec<&Path> = folder.ancestors().take_while(|it| !it.exists()).collect();
    let mut builder = fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(folder)?;
    missing.into_iter().rev().for_each(give_to_owner_of_folder);
    Ok(())
}

/// What root creates in another user's folder, as under `sudo`, would lock that user out.
#[cfg_attr(windows, expect(unused_variables))]
fn give_to_owner_of_folder(path: &Path) {
    #[cfg(unix)]
    if rustix::process::geteuid().is_root()
        && let Some(Ok(folder)) = path.parent().map(fs::metadata)
    {
        use std::os::unix::fs::{MetadataExt, lchown};
        // A volume that has no owners refuses this, and locks nobody out.
        let _ = (folder.uid() != 0).then(|| lchown(path, Some(folder.uid()), Some(folder.gid())));
    }
}
