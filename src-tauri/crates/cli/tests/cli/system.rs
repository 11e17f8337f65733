//! Running as root, and output that cannot be written.

use std::fs::{self, File};
use std::os::unix::fs::{MetadataExt, chown};

use crate::user::{IGNORE_DSH, ROWS, User, assert_says, files, printed};

#[test]
fn what_root_creates_in_a_home_belongs_to_its_owner() {
    const OWNER: u32 = 1234;
    let user = User::with(&[ROWS]);
    fs::remove_dir_all(user.home().join("dsh-session-vacuum")).unwrap();
    let entries = || {
        let paths = files(&user.home()).into_keys().map(|name| user.home().join(name));
        let with_folders = paths
            .flat_map(|path| path.ancestors().map(Into::into).collect::<Vec<std::path::PathBuf>>());
        with_folders.filter(|path| path.starts_with(user.home())).collect::<Vec<_>>()
    };
    if entries().iter().any(|path| chown(path, Some(OWNER), Some(OWNER)).is_err()) {
        return eprintln!("skipped: only root can give files to another user");
    }
    let before = entries().len();
    for command in [
        &["clean", "--dry-run"][..],
        &["rescue", "--session", ROWS, IGNORE_DSH],
        &["aside", "add", "--session", ROWS, IGNORE_DSH],
    ] {
        user.run(command, 0);
        entries()
            .iter()
            .for_each(|path| assert_eq!(path.metadata().unwrap().uid(), OWNER, "{path:?}"));
    }
    assert!(entries().len() > before);
}

#[test]
fn output_that_cannot_be_written_is_a_failure() {
    let user = User::with(&[ROWS]);
    let mut command = user.command(&["list", "--json"]);
    command.stdout(File::options().write(true).open("/dev/full").unwrap());
    assert_says(&printed(&mut command, 1), &["could not be written"]);
}
