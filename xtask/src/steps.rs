//! Runs named steps one after another, while what later ones need is fetched beside them.

use std::thread;
use std::time::Instant;

use anyhow::{Result, ensure};
use xshell::Shell;

use crate::paths;
use crate::setup::{self, Need};

pub struct Step {
    pub name: &'static str,
    pub needs: &'static [Need],
    pub run: fn(&Shell) -> Result<()>,
}

impl Step {
    fn obstacle(&self) -> Option<&'static str> {
        self.needs.iter().find_map(|need| need.obstacle())
    }

    fn attempt(&self) -> Result<()> {
        self.needs.iter().try_for_each(|need| need.ensure())?;
        (self.run)(&paths::shell()?)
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
        scope.spawn(|| needs.iter().for_each(|need| drop(need.ensure())));
        for step in steps {
            println!("\n=== {}", step.name);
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
    match step.attempt() {
        Ok(()) => Ok(format!("passed in {}", since(start))),
        Err(error) => Err(format!("FAILED after {}: {error:#}", since(start))),
    }
}

fn since(start: Instant) -> String {
    format!("{} s", start.elapsed().as_secs())
}
