use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use dsh_vacuum_engine::Progress;
use dsh_vacuum_engine::dsh::hosts::Process;
use dsh_vacuum_engine::space::spill::{SpillKind, SpillScope, Sweep, SweepReport, SweepStop};
use dsh_vacuum_engine::support::disk::{Disk, Operation};

use crate::scratch::{Scratch, explained};

const DAY: Duration = Duration::from_secs(86_400);
const SESSION: &str = "dsh-spill-aB3dE9/session-84097828fc31";

fn now() -> SystemTime {
    UNIX_EPOCH + DAY * 20_000
}

/// Its folders are closed to others, whatever the umask.
pub fn file_from(scratch: &Scratch, relative: &str, modified: SystemTime) -> PathBuf {
    Disk::default().create_folder(scratch.path(relative).parent().unwrap()).unwrap();
    let path = scratch.write(relative, "12345");
    File::options().write(true).open(&path).unwrap().set_modified(modified).unwrap();
    path
}

fn old(scratch: &Scratch, relative: &str) -> PathBuf {
    file_from(scratch, relative, now() - DAY * 31)
}

fn sweep_of(scratch: &Scratch) -> Sweep {
    let temp = Some(scratch.root().into());
    Sweep {
        temp,
        roots: Vec::new(),
        period_days: Ok(30),
        now: now(),
        dry_run: false,
        own_files: None,
        only: None,
    }
}

fn run(sweep: &Sweep) -> SweepReport {
    run_on(sweep, &Disk::default())
}

fn run_on(sweep: &Sweep, disk: &Disk) -> SweepReport {
    sweep.run(disk, &Vec::<Process>::new(), &Progress::default()).report
}

#[test]
fn only_files_strictly_older_than_the_period_go() {
    let scratch = Scratch::new();
    let cutoff = now() - DAY * 30;
    let older = file_from(&scratch, &format!("{SESSION}/a"), cutoff - Duration::from_millis(1));
    let equal = file_from(&scratch, &format!("{SESSION}/b"), cutoff);
    let report = run(&sweep_of(&scratch));
    assert!(!older.exists() && equal.exists());
    assert_eq!((report.files, report.bytes, report.swept_files, report.swept_bytes), (2, 10, 1, 5));
    let group = &report.groups[0];
    assert_eq!(
        (group.hash.as_deref(), group.newest_ms - group.oldest_ms),
        (Some("84097828fc31"), 1)
    );
}

#[test]
fn empty_default_roots_go_and_configured_ones_stay() {
    let scratch = Scratch::new();
    for root in ["dsh-spill-aB3dE9", "dsh-spill-chosen", "elsewhere"] {
        old(&scratch, &format!("{root}/session-84097828fc31/a"));
    }
    let roots = ["dsh-spill-chosen", "elsewhere", "elsewhere/.", "absent"].map(|r| scratch.path(r));
    let sweep = Sweep { roots: roots.to_vec(), ..sweep_of(&scratch) };
    let preview = run(&Sweep { dry_run: true, ..sweep.clone() });
    assert!(scratch.path(SESSION).join("a").exists());
    for report in [preview, run(&sweep)] {
        assert_eq!((report.swept_files, report.pruned_folders, report.warning_count), (3, 4, 0));
    }
    assert!(!scratch.path("dsh-spill-aB3dE9").exists());
    assert!(roots[..2].iter().all(|root| fs::read_dir(root).unwrap().next().is_none()));
}

#[test]
fn look_alikes_and_deeper_files_stay() {
    let scratch = Scratch::new();
    let kept = [
        "dsh-spill-aB3dE9/loose",
        "dsh-spill-aB3dE9/session-84097828fc31/deeper/a",
        "dsh-spill-aB3dE9/session-A63280253F17/a",
        "dsh-spill-aB3dE9/session-backup/a",
        "dsh-spill-test-x/session-84097828fc31/a",
        "dsh-spill-1234567/session-84097828fc31/a",
        "dsh-subprocess-launch-aB3dE9/dsh-subprocess-7-1-0123456789ab-stdout.log",
        "dsh-subprocess-aB3dE9/notes.log",
    ]
    .map(|path| old(&scratch, path));
    assert_eq!(run(&sweep_of(&scratch)).swept_files, 0);
    assert!(kept.iter().all(|path| path.exists()));
}

#[test]
fn old_command_output_goes_but_never_its_folder() {
    let scratch = Scratch::new();
    let log = old(&scratch, "dsh-subprocess-aB3dE9/dsh-subprocess-7-1-0123456789ab-stderr.log");
    assert_eq!(run(&sweep_of(&scratch)).groups[0].kind, SpillKind::Subprocess);
    assert!(!log.exists() && log.parent().unwrap().exists());
}

#[test]
fn a_period_of_zero_or_of_ages_deletes_nothing() {
    let scratch = Scratch::new();
    let file = old(&scratch, &format!("{SESSION}/a"));
    fs::remove_file(old(&scratch, "dsh-spill-aB3dE9/session-000000000000/a")).unwrap();
    let report = run(&Sweep { period_days: Ok(0), ..sweep_of(&scratch) });
    assert_eq!((report.files, report.pruned_folders), (1, 0));
    assert!(explained(&report.stopped.unwrap()).contains("for ever"));
    run(&Sweep { period_days: Ok(u32::MAX), ..sweep_of(&scratch) });
    let cancelled = Progress::default();
    cancelled.cancel();
    assert!(
        sweep_of(&scratch)
            .run(&Disk::default(), &Vec::<Process>::new(), &cancelled)
            .report
            .cancelled
    );
    assert!(file.exists());
}

#[test]
fn a_failure_is_reported_and_the_sweep_goes_on() {
    let scratch = Scratch::new();
    let [a, stuck, c] = ["a", "stuck", "c"].map(|name| old(&scratch, &format!("{SESSION}/{name}")));
    let disk = Disk::observed(|_, path| {
        if path.ends_with("stuck") { Err(io::Error::other("in use")) } else { Ok(()) }
    });
    let report = run_on(&sweep_of(&scratch), &disk);
    assert!(!a.exists() && stuck.exists() && !c.exists());
    assert_eq!((report.swept_files, report.failures), (2, 1));
    assert!(explained(&report.warnings[0]).contains("stuck could not be swept: in use"));
}

#[test]
fn the_longest_period_of_any_home_wins() {
    let scratch = Scratch::new();
    let set = |home: &str, days: &str| {
        let row = format!("- {{id: spill-local, config: {{cleanupPeriodDays: {days}}}}}");
        scratch.write(&format!("{home}/cordis.patch.yml"), row).display().to_string()
    };
    let homes = Ok(vec![scratch.path("one"), scratch.path("two")]);
    let scope = SpillScope { temp: scratch.root().into(), homes };
    set("one", "7");
    assert!(matches!(scope.period(None), Err(SweepStop::PeriodUnknown { .. })));
    set("two", "9");
    assert_eq!(scope.period(None), Ok(9));
    assert_eq!(scope.period(Some(&scratch.home())), Ok(30));
    scratch.write("two/dsh-session-vacuum/config.json", r#"{"cleanupPeriodDays": 60}"#);
    assert_eq!(scope.period(None), Ok(60));
    for (days, said) in [("0", "for ever"), ("soon", "no number")] {
        let path = set("one", days);
        let message = explained(&scope.period(None).unwrap_err());
        assert!(message.contains(&path) && message.contains(said), "{message}");
    }
}

/// Sweeps, and calls `meddle` just before `operation` on the path that ends in `name`.
fn sweep_meddled(
    scratch: &Scratch,
    (operation, name): (Operation, &'static str),
    meddle: impl Fn(&Path) + Send + Sync + 'static,
) -> SweepReport {
    let disk = Disk::observed(move |current, path| {
        if current == operation && path.ends_with(name) {
            meddle(path);
        }
        Ok(())
    });
    run_on(&sweep_of(scratch), &disk)
}

#[test]
fn a_file_that_dsh_adds_meanwhile_keeps_its_folder() {
    let scratch = Scratch::new();
    old(&scratch, &format!("{SESSION}/a"));
    let add = |folder: &Path| fs::write(folder.join("new"), "").unwrap();
    let report = sweep_meddled(&scratch, (Operation::Remove, "session-84097828fc31"), add);
    assert_eq!((report.pruned_folders, report.warning_count), (0, 0));
    assert!(scratch.path(SESSION).join("new").exists());
}

#[cfg(unix)]
mod posix {
    use std::fs::Permissions;
    use std::os::unix::fs::{PermissionsExt, symlink};

    use dsh_vacuum_engine::space::spill::SweepWarning;

    use super::*;

    #[test]
    fn links_are_neither_followed_nor_deleted() {
        let scratch = Scratch::new();
        let outside = old(&scratch, "outside/session-000000000000/a");
        old(&scratch, &format!("{SESSION}/a"));
        let links = [
            format!("{SESSION}/b"),
            "dsh-spill-aB3dE9/session-000000000000".into(),
            "dsh-spill-linked".into(),
        ];
        let links = links.map(|link| scratch.path(&link));
        outside.ancestors().zip(&links).for_each(|(target, link)| symlink(target, link).unwrap());
        assert_eq!(run(&sweep_of(&scratch)).swept_files, 1);
        assert!(outside.exists() && links.iter().all(|link| link.is_symlink()));

        run(&Sweep { roots: vec![links[2].clone()], ..sweep_of(&scratch) });
        assert!(!outside.exists() && links[2].is_symlink(), "a configured root may be a link");
    }

    #[test]
    fn a_link_swapped_in_at_any_step_leads_nowhere() {
        let steps = [
            (Operation::Read, "dsh-spill-aB3dE9"),
            (Operation::Read, "session-84097828fc31"),
            (Operation::Remove, "a"),
        ];
        for (step, depth) in
            steps.into_iter().flat_map(|step| (0..3).map(move |depth| (step, depth)))
        {
            let scratch = Scratch::new();
            let inside = old(&scratch, &format!("{SESSION}/a"));
            let outside = old(&scratch, "outside/session-84097828fc31/a");
            let [link, target] =
                [&inside, &outside].map(|p| p.ancestors().nth(depth).unwrap().to_owned());
            let (swapped, moved) = (link.clone(), scratch.path("moved"));
            sweep_meddled(&scratch, step, move |_| {
                fs::rename(&swapped, &moved).unwrap();
                symlink(&target, &swapped).unwrap();
            });
            assert!(outside.exists() && link.is_symlink(), "{step:?} at depth {depth}");
        }
    }

    #[test]
    fn folders_that_others_could_change_stay_with_a_warning() {
        for (depth, mode, swept) in
            [(1, 0o770, false), (2, 0o702, false), (3, 0o777, false), (3, 0o1777, true)]
        {
            let scratch = Scratch::new();
            let file = old(&scratch, &format!("{SESSION}/a"));
            let folder = file.ancestors().nth(depth).unwrap();
            fs::set_permissions(folder, Permissions::from_mode(mode)).unwrap();
            let report = run(&sweep_of(&scratch));
            assert_eq!((file.exists(), report.warnings.is_empty()), (!swept, swept), "{mode:o}");
            for warning in &report.warnings {
                assert_eq!(matches!(warning, SweepWarning::UnsafeAncestor { .. }), depth == 3);
                assert!(explained(warning).contains("left alone"));
            }
        }
    }
}
