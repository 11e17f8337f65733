//! What a command may need on the machine, and how each such thing gets there.

use std::path::Path;
use std::sync::OnceLock;

use anyhow::{Result, anyhow, bail};
use xshell::{Shell, cmd};

use crate::{checks, paths, python, system, wine};

pub const NPM: &str = if cfg!(windows) { "npm.cmd" } else { "npm" };

/// Something that must be installed or built before a command can run.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Requirement {
    /// The crates, and the C compiler and libraries that they build with.
    Compiler,
    /// The packages of `ui/`.
    Node,
    /// For sessions' titles, whatever the system's language.
    ChineseFont,
    /// The debug builds of the app and the command line.
    Programs,
    Python,
    /// The DSH builds that the tests run.
    Hosts,
    /// A virtual desktop with a window manager and notifications.
    Display,
    Shellcheck,
    /// Linters that take minutes to compile, and that conda-forge has ready-built.
    CondaLinters,
    DebianTools,
    Nsis,
    MacOs,
    WindowsTarget,
    Wine,
}

/// One for each requirement, so that each is installed once.
static INSTALL_RESULTS: [OnceLock<Result<()>>; Requirement::Wine as usize + 1] =
    [const { OnceLock::new() }; _];

impl Requirement {
    /// Why this machine cannot have it.
    pub fn why_unavailable(self) -> Option<&'static str> {
        let has_micromamba = || Shell::new()?.cmd("micromamba").arg("--version").read();
        match self {
            Self::Compiler | Self::Node | Self::ChineseFont | Self::Programs => None,
            Self::MacOs => (!cfg!(target_os = "macos")).then_some("it needs macOS"),
            _ if !cfg!(target_os = "linux") => Some("it needs Linux"),
            Self::CondaLinters if has_micromamba().is_err() => Some("it needs micromamba"),
            _ => None,
        }
    }

    fn packages(self) -> &'static [&'static [&'static str]] {
        match self {
            Self::Compiler | Self::Programs => &[system::COMPILER],
            Self::ChineseFont => &[system::CHINESE_FONT],
            Self::Python | Self::Hosts => &[system::PYTHON],
            Self::Display => &[system::DISPLAY],
            Self::Shellcheck => &[system::SHELLCHECK],
            Self::WindowsTarget => &[system::MINGW],
            Self::Wine => &[system::MINGW, system::WINE],
            Self::DebianTools => &[system::DEBIAN_TOOLS],
            Self::Nsis => &[system::NSIS],
            Self::Node | Self::CondaLinters | Self::MacOs => &[],
        }
    }

    /// Installs it, apart from its system packages. A second caller waits for the first.
    pub fn ensure(self) -> Result<()> {
        match INSTALL_RESULTS[self as usize].get_or_init(|| self.install()) {
            Ok(()) => Ok(()),
            Err(error) => Err(anyhow!("could not set up {self:?}: {error:#}")),
        }
    }

    fn install(self) -> Result<()> {
        let sh = &paths::shell()?;
        match self {
            Self::Node => {
                sh.change_dir("ui");
                install_if_changed(
                    sh,
                    "package-lock.json".as_ref(),
                    "node_modules".as_ref(),
                    || Ok(cmd!(sh, "{NPM} ci --no-audit --no-fund").run()?),
                )
            }
            Self::Programs => Self::Node.ensure().and_then(|()| checks::build_debug(sh)),
            Self::Python => python::install(sh),
            Self::Hosts => {
                Self::Python.ensure()?;
                Ok(python::module(sh, "dsh_rig").arg("install").ignore_stdout().run()?)
            }
            Self::CondaLinters => {
                let list = Path::new("xtask/conda-linters.txt");
                let folder = paths::tool("conda");
                install_if_changed(sh, list, &folder, || {
                    sh.remove_path(&folder)?;
                    let create = cmd!(sh, "micromamba create -qy -c conda-forge -f {list}");
                    Ok(create.arg("--prefix").arg(&folder).run()?)
                })
            }
            Self::WindowsTarget => Ok(cmd!(sh, "rustup -q target add").arg(wine::TARGET).run()?),
            Self::Wine => wine::install(sh),
            _ => Ok(()),
        }
    }
}

/// Installs all system packages together, so that sudo asks only once and before other output.
pub fn install_packages(requirements: &[Requirement]) -> Result<()> {
    let mut packages: Vec<_> =
        requirements.iter().flat_map(|requirement| requirement.packages().concat()).collect();
    packages.sort_unstable();
    packages.dedup();
    system::install(&paths::shell()?, &packages)
}

/// Installs everything that a command requires, or says why this machine cannot run it.
pub fn install(requirements: &[Requirement]) -> Result<()> {
    if let Some(reason) = requirements.iter().find_map(|requirement| requirement.why_unavailable())
    {
        bail!("This command cannot run here: {reason}.");
    }
    install_packages(requirements)?;
    requirements.iter().try_for_each(|requirement| requirement.ensure())
}

/// Runs `install` unless `folder` was last filled from the same `list`.
pub fn install_if_changed(
    sh: &Shell,
    list: &Path,
    folder: &Path,
    install: impl FnOnce() -> Result<()>,
) -> Result<()> {
    let wanted = sh.read_file(list)?;
    let marker = folder.join(".installed-from");
    if sh.read_file(&marker).ok().as_ref() != Some(&wanted) {
        install()?;
        sh.write_file(marker, wanted)?;
    }
    Ok(())
}
