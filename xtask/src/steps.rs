//! Runs named steps one after another. Meanwhile other threads download and compile what the
//! later steps need.

use std::process::Command;
use std::time::Instant;
use std::{fmt, thread};

use anyhow::{Result, ensure};
use xshell::{Cmd, Shell};

use crate::paths;
use crate::setup::{self, Requirement};

type Action = fn(&Shell) -> Result<()>;
type Prebuild = fn(&Shell) -> Cmd<'_>;

/// The error by which a step says that it cannot run here, and why. It does not fail the run.
#[derive(Debug)]
pub struct Skipped(pub String);

impl fmt::Display for Skipped {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "skipped: {}", self.0)
    }
}

impl std::error::Error for Skipped {}

/// One named part of `cargo xtask test` or `cargo xtask package`.
pub struct Step {
    name: &'static str,
    requirements: &'static [Requirement],
    run: Action,
    prebuild: Option<Prebuild>,
}

impl Step {
    pub const fn new(
        name: &'static str,
        requirements: &'static [Requirement],
        run: Action,
    ) -> Self {
        Self { name, requirements, run, prebuild: None }
    }

    /// Gives the step a command that compiles for it. That runs early and without output, on the
    /// core that the Python suites leave idle. If it fails, the step itself shows the error.
    pub const fn prebuilt_by(self, prebuild: Prebuild) -> Self {
        Self { prebuild: Some(prebuild), ..self }
    }

    fn why_unavailable(&self) -> Option<&'static str> {
        self.requirements.iter().find_map(|requirement| requirement.why_unavailable())
    }

    fn prepared_shell(&self) -> Result<Shell> {
        self.requirements.iter().try_for_each(|requirement| requirement.ensure())?;
        paths::shell()
    }

    fn run_prebuild(&self) -> Result<()> {
        if let Some(prebuild) = self.prebuild.filter(|_| self.why_unavailable().is_none()) {
            let sh = self.prepared_shell()?;
            let command = Command::from(prebuild(&sh));
            let variables = command.get_envs().filter_map(|(name, value)| Some((name, value?)));
            // The suites take longer, so they have priority.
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
    let possible = steps.iter().filter(|step| step.why_unavailable().is_none());
    let requirements: Vec<_> = possible.flat_map(|step| step.requirements).copied().collect();

    let start = Instant::now();
    setup::install_packages(&requirements)?;
    let mut summary = vec![format!("{:<16} ready in {}", "system packages", elapsed(start))];
    let mut failed = Vec::new();
    thread::scope(|scope| {
        // A failed download is reported by the step that requires it.
        let downloads =
            requirements.iter().filter(|&&requirement| requirement != Requirement::Programs);
        scope.spawn(|| downloads.for_each(|requirement| drop(requirement.ensure())));
        let mut prebuilds = Some(|| steps.iter().for_each(|step| drop(step.run_prebuild())));
        for step in &steps {
            println!("\n=== {}", step.name);
            // Prebuilds start after the programs are built, since both take cargo's lock.
            let is_suite = step.requirements.contains(&Requirement::Programs)
                && step.why_unavailable().is_none();
            if is_suite && Requirement::Programs.ensure().is_ok() {
                prebuilds.take().map(|all| scope.spawn(all));
            }
            let outcome = run_step(step).unwrap_or_else(|failure| {
                failed.push(step.name);
                failure
            });
            println!("=== {} {outcome}", step.name);
            summary.push(format!("{:<16} {outcome}", step.name));
        }
    });
    println!("\n{}\n{:<16} {}", summary.join("\n"), "total", elapsed(start));
    ensure!(failed.is_empty(), "Failed: {}", failed.join(" "));
    Ok(())
}

/// The line for the summary, as an error if the step failed.
fn run_step(step: &Step) -> Result<String, String> {
    if let Some(reason) = step.why_unavailable() {
        return Ok(Skipped(reason.into()).to_string());
    }
    let start = Instant::now();
    match step.prepared_shell().and_then(|sh| (step.run)(&sh)) {
        Ok(()) => Ok(format!("passed in {}", elapsed(start))),
        Err(error) if error.is::<Skipped>() => Ok(error.to_string()),
        Err(error) => Err(format!("FAILED after {}: {error:#}", elapsed(start))),
    }
}

fn elapsed(start: Instant) -> String {
    format!("{} s", start.elapsed().as_secs())
}
