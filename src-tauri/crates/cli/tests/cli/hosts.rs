use std::fs;

use crate::user::{IGNORE_DSH, ROWS, User};

#[cfg(target_os = "linux")]
#[test]
fn a_guessed_program_is_named_dismissed_and_taken_back() {
    use std::process::{Command, Stdio};

    use crate::user::assert_says;

    let user = User::with(&[]);
    let program = user.temp().join("DSH Notes");
    // A copy made in this process could still be open in another test's child, and fail to start.
    assert!(Command::new("cp").arg("/bin/cat").arg(&program).status().unwrap().success());
    let mut child = Command::new(&program).stdin(Stdio::piped()).spawn().unwrap();
    let pid = child.id().to_string();
    let line = format!("{pid}  DSH Notes  (only guessed to be DSH)");
    assert_says(&user.run(&["hosts", "list"], 0), &[&line, "hosts dismiss PID"]);

    let dismissal = user.json(&["hosts", "dismiss", &pid], 0).remove(0);
    let id = dismissal["id"].as_str().unwrap();
    let listing = user.run(&["hosts", "list"], 0);
    assert!(!listing.contains(&line));
    assert_says(&listing, &["Marked as not DSH", id, program.to_str().unwrap()]);

    user.run(&["hosts", "take-back", id], 0);
    assert_says(&user.run(&["hosts", "list"], 0), &[&line]);
    child.wait().unwrap();
    assert_says(&user.run(&["hosts", "dismiss", &pid], 2), &["is not running"]);
}

#[test]
fn the_uninstaller_learns_of_homes_that_hold_backups() {
    let user = User::with(&[ROWS]);
    let out = user.temp().join("homes.txt");
    let names_our_home = || {
        user.run(&["leftovers", "--out", out.to_str().unwrap()], 0);
        let bytes = fs::read(&out).unwrap();
        let units: Vec<u16> = bytes.as_chunks().0.iter().copied().map(u16::from_le_bytes).collect();
        String::from_utf16(&units).unwrap().contains(user.home().to_str().unwrap())
    };
    assert!(!names_our_home());
    user.run(&["clean", IGNORE_DSH], 0);
    assert!(names_our_home());
}
