//! Kills, Ctrl-C and rivals. Wherever they strike, the same must hold, so timing cannot fail a test.

use std::fs;
use std::path::Path;
use std::process::Stdio;
use std::time::Instant;

use crate::recovery::tear;
use crate::user::{IGNORE_DSH, ROWS, STREAMS, User, files};

/// Starting a process under Wine takes many times as long as the job.
pub const KILLS_PER_JOB: u32 = if cfg!(windows) { 3 } else { 60 };

const KILLS_INSIDE_SWAP: u32 = if cfg!(windows) { 1 } else { 5 };

fn is_in_swap(session_folder: &Path) -> bool {
    let mut names = fs::read_dir(session_folder).unwrap().flatten().map(|entry| entry.path());
    names.any(|path| path.extension().is_some_and(|it| it == "vacuum-tmp" || it == "vacuum-old"))
}

/// `job` replaces the file whose name ends in `ending`.
fn assert_survives_kills(start: &User, job: &[&str], ending: &str) {
    let copy = || {
        let user = User::with(&[]);
        files(&start.home()).into_iter().for_each(|(name, bytes)| _ = user.write(&name, bytes));
        user
    };
    let sessions = |user: &User| files(&user.home().join("sessions"));
    let target = |user: &User| {
        sessions(user).into_iter().find(|(name, _)| name.ends_with(ending)).unwrap().1
    };
    let (finished, began) = (copy(), Instant::now());
    finished.run(job, 0);
    let (duration, old, new) = (began.elapsed(), target(start), target(&finished));
    let kept = if ending == ".orig" { &new } else { &old };
    // The timed kills come first. The later ones wait for a swap's files, until enough have hit one.
    let mut inside_swap = 0;
    for round in 0.. {
        if round >= KILLS_PER_JOB && inside_swap >= KILLS_INSIDE_SWAP {
            break;
        }
        assert!(round < KILLS_PER_JOB + 1000, "only {inside_swap} kills landed inside a swap");
        let user = copy();
        let folder = user.log("").parent().unwrap().to_owned();
        let mut child = user.command(job).stdout(Stdio::null()).spawn().unwrap();
        if round < KILLS_PER_JOB {
            std::thread::sleep(duration * round / KILLS_PER_JOB);
        } else {
            while !is_in_swap(&folder) && child.try_wait().unwrap().is_none() {}
        }
        child.kill().unwrap();
        child.wait().unwrap();
        inside_swap += u32::from(is_in_swap(&folder));
        assert!([&old, &new].contains(&&target(&user)), "round {round}");
        assert!(
            sessions(&user).values().any(|bytes| bytes == &old || bytes == kept),
            "round {round}"
        );

        if target(&user) == old {
            user.run(job, 0);
        } else {
            user.write("dsh-session-vacuum/config.json", r#"{"minChunkRows":999999}"#);
            user.run(&["clean", IGNORE_DSH], 0);
        }
        assert!(
            target(&user) == new && sessions(&user).values().any(|bytes| bytes == kept),
            "round {round}"
        );
        assert!(sessions(&user).keys().eq(sessions(&finished).keys()), "round {round}");
    }
}

fn cleaned(id: &str) -> User {
    let user = User::with(&[id]);
    user.run(&["clean", IGNORE_DSH], 0);
    user
}

#[test]
fn killing_a_clean() {
    for id in [ROWS, STREAMS] {
        assert_survives_kills(&User::with(&[id]), &["clean", IGNORE_DSH], ".zstd");
    }
}

#[test]
fn killing_a_restore() {
    assert_survives_kills(&cleaned(ROWS), &["restore", "--session", ROWS, IGNORE_DSH], ".zstd");
}

#[test]
fn killing_a_shrinking_of_backups() {
    assert_survives_kills(&cleaned(STREAMS), &["backups", "shrink"], ".orig");
}

#[test]
fn killing_a_repair() {
    let user = User::with(&[STREAMS]);
    tear(&user, STREAMS);
    assert_survives_kills(&user, &["check", "--repair", IGNORE_DSH], ".zstd");
}

#[test]
fn of_rival_cleaners_one_cleans_each_log() {
    let user = User::with(&["rows-", "streams-"]);
    let before = files(&user.home().join("sessions"));
    let start = |_| {
        user.command(&["clean", IGNORE_DSH])
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .unwrap()
    };
    let statuses = [(); 4].map(start).map(|mut child| child.wait().unwrap().code().unwrap());
    assert!(
        statuses.contains(&0) && statuses.iter().all(|status| [0, 3].contains(status)),
        "{statuses:?}"
    );
    let after = files(&user.home().join("sessions"));
    assert!(before.iter().all(|(name, bytes)| after[&format!("{name}.orig")] == *bytes));
    let journal = fs::read_to_string(user.home().join("logs/session-vacuum.jsonl")).unwrap();
    assert_eq!(journal.matches(r#""status":"vacuumed""#).count(), before.len());
}

#[cfg(unix)]
#[test]
fn ctrl_c_ends_the_run_in_order() {
    use std::io::{BufRead, BufReader};
    let user = User::with(&[STREAMS]);
    let log = fs::read(user.log(STREAMS)).unwrap();
    // Their lines overfill the pipe, so the run cannot end before we read on.
    (0..300).for_each(|number| {
        _ = user.write(&format!("sessions/p/{number}/session.v3.jsonl.zstd"), &log)
    });
    let mut child = user.command(&["clean", "--json"]).stdout(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    lines.nth(1).unwrap().unwrap();
    assert!(
        std::process::Command::new("sh")
            .args(["-c", &format!("kill -INT {}", child.id())])
            .status()
            .unwrap()
            .success()
    );
    std::thread::sleep(std::time::Duration::from_millis(500));
    assert!(lines.last().unwrap().unwrap().contains(r#""cancelled":true"#));
    assert_eq!(child.wait().unwrap().code(), Some(130));
    let sessions = files(&user.home().join("sessions"));
    assert!(!sessions.keys().any(|name| name.ends_with("-tmp") || name.ends_with("-old")));
    assert_eq!(sessions.values().filter(|bytes| **bytes == log).count(), 301);
}
