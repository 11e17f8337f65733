//! The project's commands. Each installs what it needs first.

mod checks;
mod package;
mod paths;
mod python;
mod setup;
mod steps;
mod system;
mod wine;

use std::env;
use std::process::ExitCode;

use anyhow::{Result, bail};
use xshell::{Shell, cmd};

use setup::Requirement;

const USAGE: &str = "\
cargo xtask run [--demo]        build and open the app
cargo xtask test [STEP]...      run every linter and suite, or the named ones
cargo xtask bench [CASE]...     measure against the baseline (--help lists the cases)
cargo xtask package [STEP]...   build the downloads into target/dist, and test them
cargo xtask pytest ARGS...      run single tests of the Python suites
cargo xtask rig ARGS...         drive a real DSH host
cargo xtask windows COMMAND...  run a command in which cargo builds for Windows and runs in Wine";

fn main() -> ExitCode {
    let args: Vec<String> = env::args().skip(1).collect();
    match dispatch(&args) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error:#}");
            ExitCode::FAILURE
        }
    }
}

fn dispatch(args: &[String]) -> Result<()> {
    let sh = &paths::shell()?;
    let Some((command, rest)) = args.split_first() else { bail!(USAGE) };
    match (command.as_str(), rest) {
        ("run", _) => run_app(sh, rest),
        ("test", _) => steps::run(checks::STEPS, rest),
        ("bench", _) => bench(sh, rest),
        ("package", _) => steps::run(package::STEPS, rest),
        ("pytest", _) => {
            setup::install(&[Requirement::Hosts, Requirement::Display, Requirement::Programs])?;
            checks::pytest(sh, rest)
        }
        ("rig", _) => {
            setup::install(&[Requirement::Python])?;
            // Paths among the arguments start from the caller's folder.
            Ok(python::module(&Shell::new()?, "dsh_rig").args(rest).run()?)
        }
        ("windows", [program, rest @ ..]) => {
            setup::install(&[Requirement::WindowsTarget, Requirement::Wine])?;
            Ok(wine::configure(sh.cmd(program)).args(rest).run()?)
        }
        _ => bail!(USAGE),
    }
}

fn run_app(sh: &Shell, args: &[String]) -> Result<()> {
    setup::install(&[Requirement::Compiler, Requirement::ChineseFont])?;
    Ok(cmd!(sh, "cargo run --locked --profile app --package dsh-vacuum-app -- {args...}").run()?)
}

fn bench(sh: &Shell, args: &[String]) -> Result<()> {
    setup::install(&[
        Requirement::Compiler,
        Requirement::Node,
        Requirement::Hosts,
        Requirement::Display,
    ])?;
    sh.set_var("DSH_VACUUM_PROGRAMS", package::build_programs(sh, "release", None)?);
    sh.set_var("DSH_VACUUM_INPUTS", paths::tool("benchmark"));
    Ok(python::module(sh, "benchmark").args(args).run()?)
}
