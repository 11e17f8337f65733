//! The virtual environment that the Python suites and tools run in.

use anyhow::Result;
use xshell::{Cmd, Shell, cmd};

use crate::paths;
use crate::setup::install_if_changed;

pub fn install(sh: &Shell) -> Result<()> {
    let folder = paths::tool("python");
    let requirements = paths::root().join("tests/requirements.txt");
    install_if_changed(sh, &requirements, &folder, || {
        cmd!(sh, "python3 -m venv --clear {folder}").run()?;
        Ok(module(sh, "pip").args(["install", "--quiet", "-r"]).arg(&requirements).run()?)
    })
}

pub fn module<'a>(sh: &'a Shell, name: &str) -> Cmd<'a> {
    let python = paths::tool("python").join("bin/python");
    cmd!(sh, "{python} -m {name}").env("PYTHONPATH", paths::root().join("tests"))
}
