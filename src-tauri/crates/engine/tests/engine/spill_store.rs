use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::{fs, io};

use dsh_vacuum_engine::space::spill::SpillStore;
use dsh_vacuum_engine::support::disk::{Disk, Operation};

use crate::scratch::{Scratch, explained};

#[test]
fn text_is_saved_privately_under_dshs_names() {
    let scratch = Scratch::new();
    let store = SpillStore::private(scratch.root()).unwrap();
    let save = || store.save(&Disk::default(), "会话", "../x y", "中文".as_bytes()).unwrap();
    let saved = save();
    assert_ne!(saved.locator, save().locator);
    assert_eq!((saved.bytes, fs::read_to_string(&saved.locator).unwrap().as_str()), (6, "中文"));
    let relative = Path::new(&saved.locator).strip_prefix(scratch.root()).unwrap();
    let names: Vec<&str> = relative.iter().map(|name| name.to_str().unwrap()).collect();
    assert_eq!(names[0].strip_prefix("dsh-spill-").unwrap().len(), 6);
    assert_eq!((names[1], &names[2][12..]), ("session-a63280253f17", "-..~002Fx~0020y"));
    #[cfg(unix)]
    for (path, mode) in Path::new(&saved.locator).ancestors().zip([0o600, 0o700, 0o700]) {
        assert_eq!(std::os::unix::fs::MetadataExt::mode(&path.metadata().unwrap()) & 0o777, mode);
    }
}

#[test]
fn a_sweep_that_removes_the_folders_does_not_fail_a_save() {
    let scratch = Scratch::new();
    let (root, sweeps) = (scratch.path("root"), AtomicUsize::new(0));
    let store = SpillStore::at(&root);
    let disk = Disk::observed(move |operation, path| {
        let creates_file = operation == Operation::Create && path.extension().is_some();
        if creates_file && sweeps.fetch_add(1, Ordering::Relaxed) < 3 {
            fs::remove_dir_all(&root).unwrap();
        }
        Ok(())
    });
    let saved = store.save(&disk, "s", "out.txt", &b"text"[..]).unwrap();
    assert_eq!(fs::read(saved.locator).unwrap(), b"text");
}

#[test]
fn a_storage_failure_is_an_error_and_leaves_no_file() {
    for failing in [Operation::Write, Operation::Sync] {
        let scratch = Scratch::new();
        let disk = Disk::observed(move |operation, _| {
            if operation == failing { Err(io::ErrorKind::StorageFull.into()) } else { Ok(()) }
        });
        let error = SpillStore::at(scratch.root()).save(&disk, "session-1", "a", &b"text"[..]);
        assert!(explained(&error.unwrap_err()).contains("no storage space"));
        assert_eq!(fs::read_dir(scratch.path("session-84097828fc31")).unwrap().count(), 0);
    }
}
