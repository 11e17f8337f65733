use std::fs;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use dsh_vacuum_engine::clean::RunRequest;
use dsh_vacuum_engine::log::Method;
use dsh_vacuum_engine::outcome::{RunReport, Status};
use dsh_vacuum_engine::support::disk::Operation;
use dsh_vacuum_engine::{Error, Progress, Reason};

use crate::recorded::{ROWS, Recorded, STREAMS, snapshot};
use crate::scratch::explained;

#[test]
fn a_preview_changes_nothing_and_gives_the_sizes_of_the_real_run() {
    let home = Recorded::with(&[]);
    let stores = || ["sessions", "storages"].map(|name| snapshot(&home.scratch.path(name)));
    let before = stores();
    let preview = home.preview();
    assert!(stores() == before);
    assert_eq!(home.preview().files, preview.files, "from the scan cache");

    let real = home.clean();
    assert_eq!(
        (preview.counters.would_vacuum, real.counters.vacuumed, real.counters.scanned),
        (8, 8, 9)
    );
    assert_eq!(real.totals, preview.totals);
    for (file, previewed) in real.files.iter().zip(&preview.files).take(8) {
        let (original, modified) = &before[0][file.rel.strip_prefix("sessions/").unwrap()];
        let metadata = fs::metadata(&file.file).unwrap();
        assert_eq!(
            (metadata.len(), metadata.modified().unwrap()),
            (previewed.bytes_after, *modified)
        );
        assert!(file.bytes_after < file.bytes_before && file.title.is_some());
        assert_eq!(
            file.method,
            Some(if file.format == 0 { Method::Slim } else { Method::Collapse })
        );
        assert_eq!(home.backup(&file.session, "orig").as_ref(), Some(original));
        assert_eq!(home.suffixes(&file.session), ["orig", "vacuum-record"]);
    }
    assert_eq!(real.totals.backup_bytes, real.totals.bytes_before);
    assert_eq!(real.totals.disk_change_bytes, real.totals.bytes_after.cast_signed());
    assert_eq!(home.check(), []);
}

#[test]
fn a_cleaned_log_stays_clean_with_or_without_the_scan_cache() {
    let home = Recorded::with(&[ROWS, STREAMS]);
    home.clean();
    let remembered = home.clean().files;
    fs::remove_file(home.scratch.path("dsh-session-vacuum/scan-cache")).unwrap();
    assert_eq!(home.clean().files, remembered);
    assert!(remembered.iter().all(|file| file.reason == Some(Reason::NothingToRemove)));
}

#[test]
fn the_first_backup_stays_and_the_latest_is_replaced() {
    for id in [ROWS, STREAMS] {
        let home = Recorded::with(&[id]);
        let original = home.bytes(id);
        home.clean();
        for _ in 0..2 {
            home.add_turn(id);
            let (grown, replaced) = (home.bytes(id), home.backup(id, "prev").unwrap_or_default());
            let file = home.clean_one();
            assert_eq!(home.backup(id, "prev"), Some(grown));
            assert_eq!(file.disk_change_bytes, file.bytes_after as i64 - replaced.len() as i64);
            assert_eq!(file.backup_bytes, home.engine.session(id).unwrap().backup_bytes);
        }
        assert_eq!(home.backup(id, "orig"), Some(original));
    }
}

#[test]
fn a_plain_log_stays_plain() {
    let home = Recorded::with(&[ROWS]);
    let (log, text) = (home.log(ROWS), home.text(ROWS));
    fs::write(log.with_extension(""), &text).unwrap();
    fs::remove_file(log).unwrap();
    assert_eq!(home.clean_one().status, Status::Vacuumed);
    let cleaned = String::from_utf8(home.bytes(ROWS)).unwrap();
    assert!(cleaned.len() < text.len() && cleaned.lines().next() == text.lines().next());
}

#[cfg(unix)]
#[test]
fn the_log_keeps_its_permissions_and_owner() {
    use std::os::unix::fs::{MetadataExt, PermissionsExt, chown};
    let home = Recorded::with(&[ROWS]);
    let log = home.log(ROWS);
    fs::set_permissions(&log, fs::Permissions::from_mode(0o640)).unwrap();
    // Only root can give a file away. For anyone else it is the mode that is tested.
    let _ = chown(&log, Some(1234), Some(1234));
    let access = || fs::metadata(&log).map(|it| (it.mode(), it.uid(), it.gid())).unwrap();
    let before = access();
    assert_eq!(home.clean_one().status, Status::Vacuumed);
    assert_eq!(access(), before);
}

#[test]
fn each_threshold_says_how_far_a_log_is_from_it() {
    let home = Recorded::with(&[ROWS]);
    let found = home.preview().files[0].chunks.unwrap();
    home.configure(&format!(r#","minChunkRows":{}"#, found + 1));
    let file = home.clean_one();
    assert_eq!(
        (file.status, &file.reason),
        (Status::BelowThreshold, &Some(Reason::TooFewFragments { found, needed: found + 1 }))
    );
    home.configure(r#","minRatio":0.99"#);
    assert!(explained(&home.clean_one()).contains("the threshold is 99.0%"));
    assert_eq!(home.suffixes(ROWS), [""; 0]);
    home.configure(&format!(r#","minChunkRows":{found}"#));
    assert_eq!(home.clean_one().status, Status::Vacuumed);
}

#[test]
fn the_limit_takes_the_largest_and_is_not_used_by_skips_or_failures() {
    let home = Recorded::with(&[]);
    let ids: Vec<String> = home.engine.sessions().unwrap().into_iter().map(|it| it.id).collect();
    home.engine.set_never_clean(&[&ids[0]], true).unwrap();
    fs::write(home.log(&ids[1]), vec![1; home.bytes(&ids[1]).len()]).unwrap();
    home.configure(r#","maxFilesPerRun":2"#);
    let report = home.run(RunRequest { automatic: true, ..RunRequest::default() });
    let statuses: Vec<Status> = report.files.iter().map(|file| file.status).collect();
    assert_eq!(statuses, [Status::Kept, Status::Unreadable, Status::Vacuumed, Status::Vacuumed]);
    assert_eq!(
        (report.counters.not_scanned, report.counters.other, report.counters.handled),
        (5, 1, 2)
    );
    assert_eq!(home.clean().counters.vacuumed, 4, "a person's run has no limit");
}

#[test]
fn only_automatic_runs_obey_enabled_and_dry_run() {
    let home = Recorded::with(&[ROWS]);
    let automatic = || {
        home.engine.run(
            &RunRequest { automatic: true, ..RunRequest::default() },
            &Progress::default(),
            &|_| {},
        )
    };
    home.configure(r#","dryRun":true"#);
    assert_eq!(automatic().unwrap().counters.would_vacuum, 1);
    home.configure(r#","enabled":false,"dryRun":true"#);
    assert_eq!(automatic(), Err(Error::Disabled));
    assert_eq!(home.clean_one().status, Status::Vacuumed);
}

#[test]
fn the_scan_cache_spares_reads_and_cannot_mislead() {
    let mut home = Recorded::with(&[STREAMS]);
    let reads = Arc::new(AtomicUsize::new(0));
    let counter = reads.clone();
    home.before(Operation::Read, ".zstd", move || {
        counter.fetch_add(1, Ordering::Relaxed);
        Ok(())
    });
    let counted = || (home.preview().totals, reads.swap(0, Ordering::Relaxed));
    let (totals, _) = counted();
    assert_eq!(counted(), (totals, 0));

    let cache = home.scratch.path("dsh-session-vacuum/scan-cache");
    let altered = fs::read_to_string(&cache).unwrap().replace(&totals.bytes_after.to_string(), "1");
    fs::write(&cache, altered).unwrap();
    assert_eq!(counted(), (totals, 1));
    home.add_turn(STREAMS);
    assert!(counted().0.bytes_after > totals.bytes_after);
}

#[test]
fn cancelling_leaves_the_rest_unscanned_and_nothing_behind() {
    let mut home = Recorded::with(&[]);
    let before = snapshot(&home.scratch.path("sessions"));
    let progress = Arc::new(Progress::default());
    let button = progress.clone();
    home.before(Operation::Sync, "vacuum-tmp", move || {
        button.cancel();
        Ok(())
    });
    let RunReport { cancelled, counters, .. } =
        home.engine.run(&RunRequest::default(), &progress, &|_| {}).unwrap();
    assert_eq!((cancelled, counters.not_scanned), (true, 9));
    assert!(snapshot(&home.scratch.path("sessions")) == before);
}

#[test]
fn progress_ends_at_the_size_of_all_logs() {
    let (home, progress) = (Recorded::with(&[]), Progress::default());
    let report = home
        .engine
        .run(&RunRequest { dry_run: true, ..RunRequest::default() }, &progress, &|_| {})
        .unwrap();
    assert_eq!(
        [progress.bytes_done(), progress.bytes_total()],
        [report.files.iter().map(|file| file.bytes_before).sum::<u64>(); 2]
    );
}
