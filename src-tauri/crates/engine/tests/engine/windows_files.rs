//! What Windows makes hard about files.

use std::fs;

use dsh_vacuum_engine::report::Status;

use crate::recorded::{ROWS, Recorded, STREAMS};
use crate::restore::restore;

#[test]
fn a_path_past_260_characters_is_cleaned_and_restored() {
    for id in [ROWS, STREAMS] {
        let home = Recorded::with(&[id]);
        let (project, original) =
            (home.log(id).ancestors().nth(2).unwrap().to_owned(), home.bytes(id));
        // As long as DSH makes the name of a project's folder.
        fs::rename(&project, project.with_file_name("p".repeat(255))).unwrap();
        assert_eq!(home.clean_one().status, Status::Vacuumed);
        restore(&home, id, None).unwrap();
        assert_eq!(home.bytes(id), original);
    }
}

#[cfg(windows)]
#[test]
fn a_log_that_a_scanner_holds_is_replaced_once_it_lets_go_and_else_left_whole() {
    use std::os::windows::fs::OpenOptionsExt;
    use std::sync::Mutex;

    use dsh_vacuum_engine::disk::Operation;

    const SHARE_READ_AND_WRITE: u32 = 3;
    let mut home = Recorded::with(&[ROWS]);
    let (log, original) = (home.log(ROWS), home.bytes(ROWS));
    let held = fs::File::options().read(true).share_mode(SHARE_READ_AND_WRITE).open(log).unwrap();
    assert_eq!(home.clean_one().status, Status::Error);
    assert_eq!(home.bytes(ROWS), original);

    // It lets go just before the second attempt.
    let at_each_attempt = Mutex::new(vec![Some(held), None]);
    home.before(Operation::Rename, ".zstd", move || {
        at_each_attempt.lock().unwrap().pop();
        Ok(())
    });
    assert_eq!(home.clean_one().status, Status::Vacuumed);
    assert_eq!(home.backup(ROWS, "orig"), Some(original));
    assert_eq!(home.suffixes(ROWS), ["orig", "vacuum-record"]);
}
