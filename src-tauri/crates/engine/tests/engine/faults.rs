//! Fails each file operation of a job in turn. The log must stay whole, old or new, the old one
//! must stay on disk, and doing the job again must finish it.

use std::io::ErrorKind;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use dsh_vacuum_engine::clean::RunRequest;
use dsh_vacuum_engine::log::{Encoding, Method, verify};
use dsh_vacuum_engine::outcome::Status;
use dsh_vacuum_engine::support::disk::{Disk, Operation};
use dsh_vacuum_engine::{Engine, Progress};

use crate::actions::{fix_all, rescue, restore};
use crate::recorded::{ROWS, Recorded, STREAMS, append, snapshot};

#[derive(Clone, Copy, Debug)]
pub enum Failure {
    /// One operation fails: an I/O error, a full disk, or a refusal as by a virus scanner.
    Once(ErrorKind),
    /// It and all after it fail, so nothing is tidied up, as in a crash.
    #[cfg_attr(windows, expect(dead_code))]
    Crash,
    /// As `Crash`, on a volume without hard links.
    CrashWithoutLinks,
}

/// Files are slow under Wine, so Windows gets only the kinds that are particular to it.
pub const FAILURES: &[Failure] = &[
    Failure::Once(ErrorKind::PermissionDenied),
    Failure::CrashWithoutLinks,
    #[cfg(unix)]
    Failure::Once(ErrorKind::Other),
    #[cfg(unix)]
    Failure::Once(ErrorKind::StorageFull),
    #[cfg(unix)]
    Failure::Crash,
];

impl Failure {
    fn can_strike(self, operation: Operation) -> bool {
        match self {
            Self::Once(ErrorKind::StorageFull) => {
                matches!(operation, Operation::Create | Operation::Write)
            }
            Self::Once(ErrorKind::PermissionDenied) => {
                matches!(operation, Operation::Rename | Operation::Remove)
            }
            Self::Once(_) => true,
            // A crash before a read leaves what a crash after it does.
            Self::Crash | Self::CrashWithoutLinks => operation != Operation::Read,
        }
    }
}

pub fn failing_disk(failure: Failure, at: usize, count: Arc<AtomicUsize>) -> Disk {
    Disk::observed(move |operation, _| {
        if !failure.can_strike(operation) {
            return Ok(());
        }
        match (failure, count.fetch_add(1, Ordering::SeqCst)) {
            (Failure::Once(kind), number) if number == at => Err(kind.into()),
            (Failure::Crash | Failure::CrashWithoutLinks, number) if number >= at => {
                Err(ErrorKind::Other.into())
            }
            (Failure::CrashWithoutLinks, _) if operation == Operation::Link => {
                Err(ErrorKind::Unsupported.into())
            }
            _ => Ok(()),
        }
    })
}

fn copy_of(start: &Recorded) -> Recorded {
    let copy = Recorded::with(&["no session"]);
    for (name, (bytes, _)) in snapshot(start.scratch.root()) {
        copy.scratch.write(&name, bytes);
    }
    copy
}

/// `job` replaces the file with `suffix` after the log's name, and returns whether it says so.
fn assert_survives(start: &Recorded, (id, suffix): (&str, &str), job: fn(&Engine) -> bool) {
    let target = |home: &Recorded| {
        if suffix.is_empty() { home.bytes(id) } else { home.backup(id, suffix).unwrap() }
    };
    let finished = copy_of(start);
    assert!(job(&finished.engine));
    let (old, new) = (target(start), target(&finished));
    assert_ne!(old, new);
    let kept_by_job: Vec<Vec<u8>> = match suffix {
        "" => [Some(old.clone()), start.backup(id, "orig")].into_iter().flatten().collect(),
        _ => vec![start.bytes(id)],
    };
    let assert_kept = |home: &Recorded, context: &str| {
        let files = snapshot(&home.engine.session(id).unwrap().folder);
        assert!(
            kept_by_job.iter().all(|kept| files.values().any(|(bytes, _)| bytes == kept)),
            "{context}: {:?}",
            files.keys()
        );
    };
    let try_each_operation = |failure| {
        for at in 0.. {
            let (home, count, context) =
                (copy_of(start), Arc::new(AtomicUsize::new(0)), format!("{failure:?} at {at}"));
            let says_done = job(&Engine {
                disk: failing_disk(failure, at, count.clone()),
                ..home.engine.clone()
            });
            // If DSH's cache cannot be edited, a Repack is the right result.
            let is_repacked =
                |log: &[u8]| verify(&old[..], log, Encoding::Zstd, Method::Repack).is_ok();
            let new = Some(target(&home))
                .filter(|it| *it != old && is_repacked(it))
                .unwrap_or(new.clone());
            assert!([&old, &new].contains(&&target(&home)), "{context}");
            assert!(!says_done || target(&home) == new, "{context}: it claims success");
            let is_struck = count.load(Ordering::SeqCst) > at;
            assert!(
                says_done || is_struck || matches!(failure, Failure::CrashWithoutLinks),
                "{context}"
            );
            assert_kept(&home, &context);
            if target(&home) == old {
                assert!(job(&home.engine), "{context}");
            }
            assert!(target(&home) == new, "{context}");
            home.configure(r#","minChunkRows":999999"#);
            home.clean();
            assert!(target(&home) == new, "{context}");
            assert_eq!(home.suffixes(id), finished.suffixes(id), "{context}");
            assert_kept(&home, &context);
            if !is_struck {
                return assert!(at > 0, "{context}");
            }
        }
    };
    std::thread::scope(|scope| {
        for &failure in FAILURES {
            scope.spawn(move || try_each_operation(failure));
        }
    });
}

fn clean(engine: &Engine) -> bool {
    let report = engine.run(&RunRequest::default(), &Progress::default(), &|_| {});
    report.is_ok_and(|it| matches!(it.files[0].status, Status::Vacuumed | Status::Healed))
}

fn cleaned(id: &str) -> Recorded {
    let home = Recorded::with(&[id]);
    home.clean();
    home
}

#[test]
fn a_first_slim() {
    assert_survives(&Recorded::with(&[ROWS]), (ROWS, ""), clean);
}

#[test]
fn a_later_collapse() {
    let home = cleaned(STREAMS);
    home.add_turn(STREAMS);
    assert_survives(&home, (STREAMS, ""), clean);
}

#[test]
fn a_healing() {
    assert_survives(&crate::doctor::with_stale_append(&[ROWS]).0, (ROWS, ""), clean);
}

#[test]
fn a_restore() {
    assert_survives(&cleaned(ROWS), (ROWS, ""), |engine| restore(engine, ROWS, None).is_ok());
}

#[test]
fn a_shrinking_of_backups() {
    assert_survives(&cleaned(ROWS), (ROWS, "orig"), |engine| {
        let freed = engine.shrink_backups(&Default::default(), false, &Progress::default());
        freed.is_ok_and(|freed| freed[0].reason.is_none())
    });
}

#[test]
fn a_repair() {
    let home = Recorded::with(&[STREAMS]);
    append(&home.log(STREAMS), &home.next_turn(STREAMS)[..30]);
    assert_survives(&home, (STREAMS, ""), |engine| {
        fix_all(engine).is_ok_and(|results| results.first().is_some_and(|it| it.is_fixed()))
    });
}

/// A rescue swaps twice, so a failure may leave the mended log that lies between.
#[test]
fn a_rescue() {
    let start = Recorded::with(&[STREAMS]);
    append(&start.log(STREAMS), &start.next_turn(STREAMS)[..30]);
    let torn = start.bytes(STREAMS);
    let succeeds = |engine: &Engine| rescue(engine, STREAMS).is_ok_and(|it| it.succeeded());
    let finished = copy_of(&start);
    assert!(succeeds(&finished.engine));

    let try_each_operation = |failure| {
        for at in 0.. {
            let home = copy_of(&start);
            let count = Arc::new(AtomicUsize::new(0));
            let context = format!("{failure:?} at {at}");
            let disk = failing_disk(failure, at, count.clone());
            let says_done = succeeds(&Engine { disk, ..home.engine.clone() });
            assert!(!says_done || home.bytes(STREAMS) == finished.bytes(STREAMS), "{context}");

            assert!(succeeds(&home.engine), "{context}");
            assert!(home.bytes(STREAMS) == finished.bytes(STREAMS), "{context}");
            assert!(home.backup(STREAMS, "displaced-1").as_ref() == Some(&torn), "{context}");
            assert_eq!(home.suffixes(STREAMS), finished.suffixes(STREAMS), "{context}");
            if count.load(Ordering::SeqCst) <= at {
                return assert!(says_done, "{context}");
            }
        }
    };
    std::thread::scope(|scope| {
        for &failure in FAILURES {
            scope.spawn(move || try_each_operation(failure));
        }
    });
}

#[test]
fn an_append_that_a_crash_stranded_in_the_old_file_is_put_back() {
    let mut home = Recorded::with(&[ROWS]);
    let (log, turn) = (home.log(ROWS), home.next_turn(ROWS));
    let expected = [home.bytes(ROWS), turn.clone()].concat();
    home.before(Operation::Rename, ".orig", || Err(ErrorKind::Other.into()));
    assert!(crate::scratch::explained(&home.clean_one()).contains("the next run finishes this"));
    append(&log.with_added_extension("vacuum-old"), &turn);
    home.configure(r#","minChunkRows":999999"#);
    home.clean();
    assert_eq!(home.bytes(ROWS), expected);
}

#[test]
fn a_repair_by_edits() {
    let home = Recorded::with(&[ROWS]);
    crate::verdicts::add_unanswered_call(&home, ROWS);
    assert_survives(&home, (ROWS, ""), |engine| {
        fix_all(engine).is_ok_and(|results| results.first().is_some_and(|it| it.outcome.is_ok()))
    });
}
