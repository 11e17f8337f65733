//! The steps of `cargo xtask test`, the quick ones first.

use std::ffi::OsStr;

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::setup::NPM;
use crate::setup::Need::{
    self, Compiler, CondaLinters, Display, Hosts, Node, Python, Shellcheck, WindowsTarget, Wine,
};
use crate::steps::Step;
use crate::{paths, python, wine};

pub const DESKTOP: &[Need] = &[Compiler, Node, Hosts, Display];

pub const STEPS: &[Step] = &[
    Step { name: "format", needs: &[], run: format },
    Step { name: "ui", needs: &[Node], run: ui },
    Step { name: "clippy", needs: &[Compiler, Node], run: |sh| clippy(sh, &[]) },
    Step { name: "fuzz-clippy", needs: &[Compiler], run: fuzz_clippy },
    Step { name: "python", needs: &[Python], run: lint_python },
    Step { name: "scripts", needs: &[Node, Shellcheck], run: lint_scripts },
    Step { name: "workflow", needs: &[CondaLinters, Shellcheck], run: lint_workflow },
    Step { name: "licences", needs: &[CondaLinters], run: licences },
    Step { name: "rust", needs: &[Compiler, Node], run: rust_tests },
    Step { name: "hosts", needs: &[Compiler, Node, Hosts], run: |sh| pytest(sh, &["hosts"]) },
    Step { name: "desktop", needs: DESKTOP, run: |sh| pytest(sh, &["desktop"]) },
    Step {
        name: "windows-clippy",
        needs: &[Compiler, Node, WindowsTarget],
        run: |sh| clippy(sh, &["--target", wine::TARGET]),
    },
    Step { name: "wine", needs: &[Compiler, WindowsTarget, Wine], run: wine_tests },
];

/// One selection for building and testing, so that features agree and nothing is compiled twice.
/// It leaves out xtask, which Windows cannot replace while it runs.
const PRODUCT: [&str; 4] = ["--locked", "--workspace", "--exclude", "xtask"];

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

fn clippy(sh: &Shell, target: &[&str]) -> Result<()> {
    Ok(cmd!(sh, "cargo clippy --locked --workspace --all-targets {target...} -- -D warnings")
        .run()?)
}

/// Without its default feature, libFuzzer itself is not compiled.
fn fuzz_clippy(sh: &Shell) -> Result<()> {
    sh.set_var("CARGO_TARGET_DIR", paths::target());
    Ok(cmd!(sh, "cargo clippy {FUZZ...} --no-default-features -- -D warnings").run()?)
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
    let deny = paths::tool("conda").join("bin/cargo-deny");
    Ok(cmd!(sh, "{deny} --locked check --hide-inclusion-graph licenses sources").run()?)
}

fn rust_tests(sh: &Shell) -> Result<()> {
    Ok(cmd!(sh, "cargo test --no-fail-fast {PRODUCT...}").run()?)
}

pub fn pytest(sh: &Shell, args: &[impl AsRef<OsStr>]) -> Result<()> {
    cmd!(sh, "cargo build --bins --tests {PRODUCT...}").run()?;
    sh.change_dir("tests");
    sh.set_var("DSH_VACUUM_PROGRAMS", paths::target().join("debug"));
    Ok(python::module(sh, "pytest").args(args).run()?)
}

fn wine_tests(sh: &Shell) -> Result<()> {
    let test = cmd!(sh, "cargo test --no-fail-fast --tests {PRODUCT...} --exclude dsh-vacuum-app");
    Ok(wine::enter(test).run()?)
}
