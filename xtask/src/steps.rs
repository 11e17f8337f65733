//! Runs named steps one after another, while what later ones need is fetched and compiled beside
//! them.

use std::process::Command;
use std::thread;
use std::time::Instant;

use anyhow::{Result, ensure};
use xshell::{Cmd, Shell};

use crate::paths;
use crate::setup::{self, Need};

type Action = fn(&Shell) -> Result<()>;
type WarmUp = fn(&Shell) -> Cmd<'_>;

pub struct Step {
    name: &'static str,
    needs: &'static [Need],
    run: Action,
    warm_up: Option<WarmUp>,
}

impl Step {
    pub const fn new(name: &'static str, needs: &'static [Need], run: Action) -> Self {
        Self { name, needs, run, warm_up: None }
    }

    /// The step's compiling. It is done early and silently, on the core that the Python suites
    /// leave idle; the step itself then repeats any error.
    pub const fn warmed_by(self, warm_up: WarmUp) -> Self {
        Self { warm_up: Some(warm_up), ..self }
    }

    fn obstacle(&self) -> Option<&'static str> {
        self.needs.iter().find_map(|need| need.obstacle())
    }

    fn prepared_shell(&self) -> Result<Shell> {
        self.needs.iter().try_for_each(|need| need.ensure())?;
        paths::shell()
    }

    fn warm(&self) -> Result<()> {
        if let (Some(warm_up), None) = (self.warm_up, self.obstacle()) {
            let sh = self.prepared_shell()?;
            let command = Command::from(warm_up(&sh));
            let variables = command.get_envs().filter_map(|(name, value)| Some((name, value?)));
            // The suites are the longer path, so they get the cores first.
            let nice = sh.cmd("nice").arg(command.get_program()).args(command.get_args());
            nice.envs(variables).ignore_status().output()?;
        }
        Ok(())
    }
}

/// Runs the steps in `names`, or all if there are none. A failure does not stop the later ones.
pub fn run(steps: &[Step], names: &[String]) -> Result<()> {
    let known: Vec<_> = steps.iter().map(|step| step.name).collect();
    for name in names {
        ensure!(known.contains(&name.as_str()), "No step {name}. Steps: {}", known.join(" "));
    }
    let chosen = |step: &&Step| names.is_empty() || names.iter().any(|name| name == step.name);
    let steps: Vec<_> = steps.iter().filter(chosen).collect();
    let possible = steps.iter().filter(|step| step.obstacle().is_none());
    let needs: Vec<_> = possible.flat_map(|step| step.needs).copied().collect();

    let start = Instant::now();
    setup::install_packages(&needs)?;
    let mut summary = vec![format!("{:<16} ready in {}", "system packages", since(start))];
    let mut failed = Vec::new();
    thread::scope(|scope| {
        // A failure here is reported by the step that has the need.
        let downloads = needs.iter().filter(|&&need| need != Need::Programs);
        scope.spawn(|| downloads.for_each(|need| drop(need.ensure())));
        let mut warm_ups = Some(|| steps.iter().for_each(|step| drop(step.warm())));
        for step in &steps {
            println!("\n=== {}", step.name);
            // Only once the programs are built, or they would wait for cargo's lock.
            let is_suite = step.needs.contains(&Need::Programs) && step.obstacle().is_none();
            if is_suite && Need::Programs.ensure().is_ok() {
                warm_ups.take().map(|all| scope.spawn(all));
            }
            let outcome = outcome(step).unwrap_or_else(|failure| {
                failed.push(step.name);
                failure
            });
            println!("=== {} {outcome}", step.name);
            summary.push(format!("{:<16} {outcome}", step.name));
        }
    });
    println!("\n{}\n{:<16} {}", summary.join("\n"), "total", since(start));
    ensure!(failed.is_empty(), "Failed: {}", failed.join(" "));
    Ok(())
}

fn outcome(step: &Step) -> Result<String, String> {
    if let Some(obstacle) = step.obstacle() {
        return Ok(format!("skipped: {obstacle}"));
    }
    let start = Instant::now();
    match step.prepared_shell().and_then(|sh| (step.run)(&sh)) {
        Ok(()) => Ok(format!("passed in {}", since(start))),
        Err(error) => Err(format!("FAILED after {}: {error:#}", since(start))),
    }
}

fn since(start: Instant) -> String {
    format!("{} s", start.elapsed().as_secs())
}
