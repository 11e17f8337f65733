//! The steps of `cargo xtask package`: release builds, the downloads, and the tests of those.

mod debian;
mod licences;
mod windows;

use std::path::PathBuf;

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::setup::Requirement::{
    self, Compiler, DebianTools, Display, Hosts, MacOs, Node, Nsis, WindowsTarget, Wine,
};
use crate::steps::Step;
use crate::{paths, python, wine};

const VERSION: &str = env!("CARGO_PKG_VERSION");
const PROGRAMS: [&str; 2] = ["dsh-vacuum", "dsh-vacuum-app"];
const PACKAGES: [&str; 4] = ["--package", PROGRAMS[0], "--package", PROGRAMS[1]];

pub const STEPS: &[Step] = &[
    Step::new("windows", FOR_WINDOWS, windows::build),
    Step::new("deb", &[Compiler, Node, DebianTools], debian::build),
    Step::new("macos", &[Node, MacOs], macos),
    Step::new("test-windows", &[Hosts, Display, Wine], |sh| test(sh, "packages/test_windows.py")),
    Step::new("test-deb", &[Hosts, DebianTools], |sh| test(sh, "packages/test_debian.py")),
];

const FOR_WINDOWS: &[Requirement] =
    if cfg!(windows) { &[Node] } else { &[Compiler, Node, WindowsTarget, Nsis] };

/// Builds both programs for `target`, or for this machine, and returns their folder.
pub fn build_programs(sh: &Shell, profile: &str, target: Option<&str>) -> Result<PathBuf> {
    let target_flag = target.map(|target| format!("--target={target}"));
    cmd!(sh, "cargo build --profile {profile} --locked {PACKAGES...} {target_flag...}").run()?;
    Ok(paths::target().join(target.unwrap_or_default()).join(profile))
}

fn dist() -> PathBuf {
    paths::target().join("dist")
}

/// An empty folder in which to lay out a download.
fn staging(sh: &Shell, name: &str) -> Result<PathBuf> {
    let folder = paths::target().join("staging").join(name);
    sh.remove_path(&folder)?;
    sh.create_dir(dist())?;
    Ok(sh.create_dir(folder)?)
}

fn macos(sh: &Shell) -> Result<()> {
    let built = build_programs(sh, "release", None)?;
    let folder = staging(sh, "macos")?;
    for program in PROGRAMS {
        sh.copy_file(built.join(program), &folder)?;
    }
    licences::write(sh, &folder, None)?;
    let archive = dist().join(format!("dsh-vacuum-{VERSION}-macos.tar.gz"));
    Ok(cmd!(sh, "tar -czf {archive} -C {folder} .").run()?)
}

fn test(sh: &Shell, file: &str) -> Result<()> {
    sh.change_dir("tests");
    sh.set_var("DSH_VACUUM_DIST", dist());
    sh.set_var("DSH_VACUUM_VERSION", VERSION);
    Ok(wine::configure(python::module(sh, "pytest")).arg(file).run()?)
}
