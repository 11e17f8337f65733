//! The steps of `cargo xtask test`.

use std::ffi::OsStr;

use anyhow::{Result, bail, ensure};
use xshell::{Cmd, Shell, cmd};

use crate::setup::NPM;
use crate::setup::Requirement::{
    self, Compiler, CondaLinters, Display, Hosts, Node, Programs, Python, Shellcheck,
    WindowsTarget, Wine,
};
use crate::steps::{Skipped, Step};
use crate::{paths, python, wine};

/// Suites run one at a time, since a DSH that one starts would block the cleaning in another.
pub const STEPS: &[Step] = &[
    Step::new("format", &[], format),
    Step::new("ui", &[Node], ui),
    Step::new("rust", &[Compiler, Node], rust_tests),
    Step::new("hosts", &[Hosts, Programs], |sh| pytest(sh, &["hosts"])),
    Step::new("desktop", &[Hosts, Display, Programs], |sh| pytest(sh, &["desktop"])),
    Step::new("python", &[Python], lint_python),
    Step::new("scripts", &[Node, Shellcheck], lint_scripts),
    Step::new("workflow", &[CondaLinters, Shellcheck], lint_workflow),
    Step::new("licences", &[CondaLinters], licences),
    Step::new("advisories", &[CondaLinters], advisories),
    Step::new("clippy", &[Compiler, Node], |sh| Ok(clippy(sh, &[]).run()?))
        .prebuilt_by(|sh| clippy(sh, &[])),
    Step::new("fuzz-clippy", &[Compiler], |sh| Ok(fuzz_clippy(sh).run()?)).prebuilt_by(fuzz_clippy),
    Step::new("windows-clippy", WINDOWS, |sh| Ok(clippy(sh, FOR_WINDOWS).run()?))
        .prebuilt_by(|sh| clippy(sh, FOR_WINDOWS)),
    Step::new("wine", &[Compiler, WindowsTarget, Wine], |sh| Ok(wine_tests(sh).run()?))
        .prebuilt_by(|sh| wine_tests(sh).arg("--no-run")),
];

const WINDOWS: &[Requirement] = &[Compiler, Node, WindowsTarget];
const FOR_WINDOWS: &[&str] = &["--target", wine::TARGET];

/// Building and testing select the same packages, so that nothing is compiled twice. This leaves
/// out xtask, which Windows cannot replace while it runs.
const PRODUCT_PACKAGES: [&str; 4] = ["--locked", "--workspace", "--exclude", "xtask"];

const FUZZ: [&str; 2] = ["--manifest-path", "tests/fuzz/Cargo.toml"];

fn format(sh: &Shell) -> Result<()> {
    cmd!(sh, "cargo fmt --all --check").run()?;
    Ok(cmd!(sh, "cargo fmt --check {FUZZ...}").run()?)
}

fn ui(sh: &Shell) -> Result<()> {
    sh.change_dir("ui");
    for script in ["lint", "check", "test"] {
        cmd!(sh, "{NPM} run {script}").run()?;
    }
    Ok(())
}

fn rust_tests(sh: &Shell) -> Result<()> {
    Ok(cmd!(sh, "cargo test --no-fail-fast {PRODUCT_PACKAGES...}").run()?)
}

pub fn build_debug(sh: &Shell) -> Result<()> {
    Ok(cmd!(sh, "cargo build --bins --tests {PRODUCT_PACKAGES...}").run()?)
}

pub fn pytest(sh: &Shell, args: &[impl AsRef<OsStr>]) -> Result<()> {
    sh.change_dir("tests");
    sh.set_var("DSH_VACUUM_PROGRAMS", paths::target().join("debug"));
    Ok(python::module(sh, "pytest").args(args).run()?)
}

fn lint_python(sh: &Shell) -> Result<()> {
    sh.change_dir("tests");
    python::module(sh, "ruff").args(["format", "--check"]).run()?;
    python::module(sh, "ruff").arg("check").run()?;
    Ok(python::module(sh, "mypy").run()?)
}

fn lint_scripts(sh: &Shell) -> Result<()> {
    cmd!(sh, "shellcheck .ci/run icons/render.sh").run()?;
    Ok(cmd!(sh, "ui/node_modules/.bin/biome ci --error-on-warnings tests").run()?)
}

fn lint_workflow(sh: &Shell) -> Result<()> {
    let actionlint = paths::tool("conda").join("bin/actionlint");
    Ok(cmd!(sh, "{actionlint} .github/workflows/ci.yml").run()?)
}

fn licences(sh: &Shell) -> Result<()> {
    Ok(cargo_deny(sh).args(["check", "--hide-inclusion-graph", "licenses", "sources"]).run()?)
}

fn advisories(sh: &Shell) -> Result<()> {
    let fetch = cargo_deny(sh).args(["fetch", "db"]).ignore_status().output()?;
    if !fetch.status.success() {
        let message = String::from_utf8_lossy(&fetch.stderr);
        ensure!(message.contains("failed to fetch advisory database"), "{message}");
        eprint!("{message}");
        bail!(Skipped("the advisory database cannot be reached".into()));
    }
    Ok(cargo_deny(sh).args(["check", "--disable-fetch", "advisories"]).run()?)
}

fn cargo_deny(sh: &Shell) -> Cmd<'_> {
    sh.cmd(paths::tool("conda").join("bin/cargo-deny")).arg("--locked")
}

fn clippy<'a>(sh: &'a Shell, target: &[&str]) -> Cmd<'a> {
    cmd!(sh, "cargo clippy --locked --workspace --all-targets {target...} -- -D warnings")
}

/// Without its default feature, libFuzzer itself is not compiled.
fn fuzz_clippy(sh: &Shell) -> Cmd<'_> {
    cmd!(sh, "cargo clippy {FUZZ...} --no-default-features -- -D warnings")
        .env("CARGO_TARGET_DIR", paths::target())
}

fn wine_tests(sh: &Shell) -> Cmd<'_> {
    wine::configure(cmd!(
        sh,
        "cargo test --no-fail-fast --tests {PRODUCT_PACKAGES...} --exclude dsh-vacuum-app"
    ))
}
