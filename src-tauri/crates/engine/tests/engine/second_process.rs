//! Runs the current test again in a child process, which plays DSH.

use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::{env, thread};

const ROLE: &str = "DSH_VACUUM_TEST_CHILD";
const READY: &str = "the child is ready";

/// Killed when dropped.
pub struct SecondProcess(Child);

impl SecondProcess {
    /// Returns once the child has called [`stay_alive`].
    pub fn start(home: &Path, arguments: &[&str]) -> Self {
        Self::start_as(&env::current_exe().unwrap(), home, arguments)
    }

    /// `program` is this test program, under the name that the child is to have.
    pub fn start_as(program: &Path, home: &Path, arguments: &[&str]) -> Self {
        let mut child = Command::new(program)
            .args(["--exact", "--nocapture", thread::current().name().unwrap(), "--"])
            .args(arguments)
            .env(ROLE, home)
            .env("DSH_HOME", home)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let mut lines = BufReader::new(child.stdout.as_mut().unwrap()).lines();
        assert!(lines.any(|line| line.unwrap().ends_with(READY)));
        Self(child)
    }

    pub fn pid(&self) -> u32 {
        self.0.id()
    }

    /// The dead process stays in the system's list until this is dropped.
    pub fn kill(&mut self) {
        self.0.kill().unwrap();
    }
}

impl Drop for SecondProcess {
    fn drop(&mut self) {
        self.kill();
        self.0.wait().unwrap();
    }
}

/// In the child, the home that it was started on.
pub fn home_of_child() -> Option<PathBuf> {
    env::var_os(ROLE).map(Into::into)
}

pub fn stay_alive() {
    println!("{READY}");
    io::stdin().read_to_end(&mut Vec::new()).unwrap();
}
