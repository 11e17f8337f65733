use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use dsh_vacuum_engine::Reason;
use dsh_vacuum_engine::dsh::environment::Environment;
use dsh_vacuum_engine::dsh::hosts::{Process, ProcessSource};
use dsh_vacuum_engine::outcome::Certainty;
use dsh_vacuum_engine::storage::host_finder::{HostFinder, HostWatch};
use parking_lot::Mutex;

use crate::hosts::{process, unreadable};
use crate::recorded::{ROWS, Recorded, STREAMS, dsh};
use crate::scratch::{Scratch, explained};

fn environment(scratch: &Scratch) -> Environment {
    Environment { config_folder: Some(scratch.path("config")), ..Environment::default() }
}

/// Which of `later` still block after a person has dismissed `dismissed`.
fn still_blocking<const N: usize>(dismissed: Process, later: [Process; N]) -> [bool; N] {
    let scratch = Scratch::new();
    let environment = environment(&scratch);
    HostFinder::new(&vec![dismissed], &environment).dismiss(7).unwrap();
    later.map(|it| HostFinder::new(&vec![it], &environment).find().blocker().is_some())
}

#[test]
fn a_guess_holds_up_only_row_logs_and_only_until_it_is_dismissed() {
    let mut home = Recorded::with(&[ROWS, STREAMS]);
    home.engine.processes = Arc::new(vec![process(&["DSH Notes"])]);
    home.engine.environment = environment(&home.scratch);
    let waiting = || home.preview().files.into_iter().find(|file| file.session == ROWS)?.reason;
    assert_eq!(home.clean().counters.vacuumed, 1);
    assert!(matches!(waiting(), Some(Reason::DshRunning { certainty: Certainty::Guessed, .. })));

    let finder = home.engine.host_finder();
    let dismissal = finder.dismiss(7).unwrap();
    finder.dismiss(7).unwrap();
    assert_eq!(finder.dismissed().unwrap(), std::slice::from_ref(&dismissal));
    assert_eq!(waiting(), None);

    finder.take_back(&dismissal.id).unwrap();
    assert!(waiting().is_some());
    assert!(explained(&finder.take_back(&dismissal.id).unwrap_err()).contains(&dismissal.id));
}

#[test]
fn a_program_is_remembered_by_executable_and_script() {
    let notes = || process(&["/bin/node", "/opt/dsh-notes/main.js"]);
    let later = [
        Process { pid: 8, started: 99, ..notes() },
        process(&["/bin/node", "/opt/dsh-gui/main.js"]),
        process(&["/opt/node", "/opt/dsh-notes/main.js"]),
    ];
    assert_eq!(still_blocking(notes(), later), [false, true, true]);
}

#[test]
fn an_uninspectable_runtime_is_remembered_only_as_that_process_or_service() {
    let node = || unreadable("node.exe");
    let later = [node(), Process { pid: 8, ..node() }, Process { started: 99, ..node() }];
    assert_eq!(still_blocking(node(), later), [false, true, true]);

    let service = |name: &str, pid| Process { service: Some(name.into()), pid, ..node() };
    let later = [service("Wiki", 8), service("Agent", 7), node()];
    assert_eq!(still_blocking(service("Wiki", 7), later), [false, true, true]);
}

#[test]
fn a_dismissed_process_leaves_the_list_when_it_ends() {
    let scratch = Scratch::new();
    let environment = environment(&scratch);
    let running = vec![unreadable("node")];
    HostFinder::new(&running, &environment).dismiss(7).unwrap();
    assert_eq!(HostFinder::new(&running, &environment).dismissed().unwrap().len(), 1);
    assert_eq!(HostFinder::new(&Vec::new(), &environment).dismissed().unwrap(), []);
}

#[test]
fn a_known_host_cannot_be_dismissed_and_a_broken_list_dismisses_nothing() {
    let scratch = Scratch::new();
    let environment = environment(&scratch);
    let running = vec![dsh(), process(&["DSH Notes"])];
    let finder = HostFinder::new(&running, &environment);
    assert!(explained(&finder.dismiss(4812).unwrap_err()).contains("it is DSH"));
    assert!(explained(&finder.dismiss(1).unwrap_err()).contains("not running"));

    let newer = r#"{"version":2,"dismissed":[{"kind":"program","executable":"DSH Notes"}]}"#;
    let file = scratch.write("config/not-dsh.json", newer);
    assert_eq!(finder.find().blockers().len(), 2);
    assert!(explained(&finder.dismiss(7).unwrap_err()).contains("not-dsh.json"));
    assert_eq!(std::fs::read_to_string(file).unwrap(), newer);
}

/// A process list that can change, and counts how often it is listed.
#[derive(Default)]
pub struct Counted {
    pub running: Mutex<Vec<Process>>,
    pub listings: AtomicUsize,
}

impl ProcessSource for Counted {
    fn list(&self) -> io::Result<Vec<Process>> {
        self.listings.fetch_add(1, Ordering::Relaxed);
        self.running.lock().list()
    }

    fn start_time(&self, pid: u32) -> io::Result<Option<u64>> {
        self.running.lock().start_time(pid)
    }
}

#[test]
fn waiting_watches_one_process_until_it_ends_or_is_dismissed() {
    let scratch = Scratch::new();
    let environment = environment(&scratch);
    let source = Counted::default();
    *source.running.lock() = vec![dsh(), process(&["DSH Notes"])];
    let finder = HostFinder::new(&source, &environment);
    let mut watch = HostWatch::default();
    assert!((0..5).all(|_| finder.any_running(&mut watch)));
    assert_eq!(source.listings.load(Ordering::Relaxed), 1);

    source.running.lock().remove(0);
    assert!((0..5).all(|_| finder.any_running(&mut watch)));
    assert_eq!(source.listings.load(Ordering::Relaxed), 2);

    finder.dismiss(7).unwrap();
    assert!(!finder.any_running(&mut watch));
}
