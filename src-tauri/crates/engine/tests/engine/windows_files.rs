//! What Windows makes hard about files.

use std::fs;

use dsh_vacuum_engine::outcome::Status;

use crate::actions::restore;
use crate::recorded::{ROWS, Recorded, STREAMS};

#[test]
fn a_path_past_260_characters_is_cleaned_and_restored() {
    for id in [ROWS, STREAMS] {
        let home = Recorded::with(&[id]);
        let (project, original) =
            (home.log(id).ancestors().nth(2).unwrap().to_owned(), home.bytes(id));
        // As long as DSH makes the name of a project's folder.
        fs::rename(&project, project.with_file_name("p".repeat(255))).unwrap();
        let file = home.clean_one();
        assert_eq!(file.status, Status::Vacuumed, "{:?}", file.error);
        restore(&home.engine, id, None).unwrap();
        assert_eq!(home.bytes(id), original);
    }
}

#[cfg(windows)]
mod scanner {
    use std::fs::File;
    use std::os::windows::fs::OpenOptionsExt;

    use dsh_vacuum_engine::outcome::Status;
    use dsh_vacuum_engine::support::disk::Operation;
    use parking_lot::Mutex;

    use crate::recorded::{ROWS, Recorded};

    /// So that nobody may delete or replace it.
    fn hold(home: &Recorded) -> File {
        const SHARE_READ_AND_WRITE: u32 = 3;
        File::options().read(true).share_mode(SHARE_READ_AND_WRITE).open(home.log(ROWS)).unwrap()
    }

    #[test]
    fn a_brief_hold_is_waited_out() {
        let mut home = Recorded::with(&[ROWS]);
        // It lets go just before the second attempt.
        let at_each_attempt = Mutex::new(vec![Some(hold(&home)), None]);
        home.before(Operation::Rename, ".zstd", move || {
            at_each_attempt.lock().pop();
            Ok(())
        });
        assert_eq!(home.clean_one().status, Status::Vacuumed);
    }

    #[test]
    fn a_long_hold_leaves_the_log_whole_for_the_next_run() {
        let home = Recorded::with(&[ROWS]);
        let (original, held) = (home.bytes(ROWS), hold(&home));
        assert_eq!(home.clean_one().status, Status::Error);
        assert_eq!(home.bytes(ROWS), original);
        drop(held);
        assert_eq!(home.clean_one().status, Status::Vacuumed);
        assert_eq!(home.backup(ROWS, "orig"), Some(original));
        assert_eq!(home.suffixes(ROWS), ["orig", "vacuum-record"]);
    }
}
