use std::path::Path;

use dsh_vacuum_engine::dsh::home::Home;
use dsh_vacuum_engine::dsh::hosts::{Hosts, Process};
use dsh_vacuum_engine::dsh::lease::{Lease, LeaseError};

use crate::scratch::Scratch;
use crate::second_process::{SecondProcess, home_of_child, stay_alive};

const SESSION: &str = "sessions/--work--/s1";

fn take(home: &Path, hosts: Vec<Process>) -> Result<Lease, LeaseError> {
    Lease::try_take(
        &Home::at(home).unwrap(),
        &home.join(SESSION),
        &Hosts::find(&hosts),
        &Default::default(),
    )
}

#[test]
fn a_lease_excludes_until_it_is_dropped() {
    let scratch = Scratch::new();
    scratch.folder(SESSION);
    let lease = take(scratch.root(), vec![]).unwrap();
    for _ in 0..2 {
        assert!(matches!(take(scratch.root(), vec![]), Err(LeaseError::Busy)));
    }
    let neighbour = scratch.folder("sessions/--work--/s2");
    Lease::try_take(&scratch.home(), &neighbour, &Hosts::default(), &Default::default()).unwrap();
    drop(lease);
    take(scratch.root(), vec![]).unwrap();
}

#[test]
fn another_process_holds_the_lease_until_it_dies() {
    if let Some(home) = home_of_child() {
        let _lease = take(&home, vec![]).unwrap();
        return stay_alive();
    }
    let scratch = Scratch::new();
    scratch.folder(SESSION);
    let child = SecondProcess::start(scratch.root(), &[]);
    assert!(matches!(take(scratch.root(), vec![]), Err(LeaseError::Busy)));
    drop(child);
    take(scratch.root(), vec![]).unwrap();
}

#[cfg(unix)]
#[test]
fn a_linked_lock_file_is_not_followed() {
    let scratch = Scratch::new();
    let lock = scratch.folder(SESSION).join("session.lock");
    std::os::unix::fs::symlink(scratch.path("outside"), lock).unwrap();
    assert!(matches!(take(scratch.root(), vec![]), Err(LeaseError::Io(_))));
    assert!(!scratch.path("outside").exists());
}

#[cfg(windows)]
#[test]
fn a_host_that_spells_the_home_another_way_still_excludes_us() {
    if let Some(home) = home_of_child() {
        let _lease = take(&home, vec![]).unwrap();
        return stay_alive();
    }
    let scratch = Scratch::new();
    scratch.folder(SESSION);
    let verbatim = scratch.root().canonicalize().unwrap();
    let _child = SecondProcess::start(&verbatim, &[]);
    take(scratch.root(), vec![]).expect("another spelling is another semaphore");
    let host = crate::hosts::host_on(&verbatim);
    assert!(matches!(take(scratch.root(), vec![host]), Err(LeaseError::Busy)));
}

#[cfg(windows)]
#[test]
fn a_host_whose_semaphore_we_cannot_take_blocks_the_lease() {
    let (scratch, other) = (Scratch::new(), Scratch::new());
    scratch.folder(SESSION);
    let service = |home| Process { other_logon: true, ..crate::hosts::host_on(home) };
    let unreadable = Process { program: "node.exe".into(), ..Process::default() };
    for host in [unreadable, service(scratch.root())] {
        assert!(matches!(take(scratch.root(), vec![host]), Err(LeaseError::UnknownSpelling(_))));
    }
    take(scratch.root(), vec![service(other.root())]).unwrap();
}

#[test]
fn a_guessed_host_does_not_block_the_lease() {
    let scratch = Scratch::new();
    scratch.folder(SESSION);
    take(scratch.root(), vec![crate::hosts::unreadable("DSH Desktop.exe")]).unwrap();
}
