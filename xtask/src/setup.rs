//! What a command may need on the machine, and how each such thing gets there.

use std::path::Path;
use std::sync::OnceLock;

use anyhow::{Result, anyhow, bail};
use xshell::{Shell, cmd};

use crate::{checks, paths, python, system, wine};

pub const NPM: &str = if cfg!(windows) { "npm.cmd" } else { "npm" };

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Need {
    /// The crates, and the C compiler and libraries that they build with.
    Compiler,
    Node,
    /// For sessions' titles, whatever the system's language.
    ChineseFont,
    /// The debug builds of the app and the command line.
    Programs,
    Python,
    Hosts,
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

static OUTCOMES: [OnceLock<Result<()>>; Need::Wine as usize + 1] = [const { OnceLock::new() }; _];

impl Need {
    /// Why this machine cannot have it.
    pub fn obstacle(self) -> Option<&'static str> {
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

    /// Installs all but its system packages, once; a second caller waits for the first.
    pub fn ensure(self) -> Result<()> {
        match OUTCOMES[self as usize].get_or_init(|| self.install()) {
            Ok(()) => Ok(()),
            Err(error) => Err(anyhow!("could not set up {self:?}: {error:#}")),
        }
    }

    fn install(self) -> Result<()> {
        let sh = &paths::shell()?;
        match self {
            Self::Node => {
                sh.change_dir("ui");
                when_changed(sh, "package-lock.json".as_ref(), "node_modules".as_ref(), || {
                    Ok(cmd!(sh, "{NPM} ci --no-audit --no-fund").run()?)
                })
            }
            Self::Programs => Self::Node.ensure().and_then(|()| checks::build_debug(sh)),
            Self::Python => python::install(sh),
            Self::Hosts => {
                Self::Python.ensure()?;
                Ok(python::module(sh, "dsh_rig").arg("install").ignore_stdout().run()?)
            }
            Self::CondaLinters => {
                let (list, folder) = (Path::new("xtask/conda-linters.txt"), paths::tool("conda"));
                when_changed(sh, list, &folder, || {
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

/// In one go, so that sudo asks at most once, and before other output starts.
pub fn install_packages(needs: &[Need]) -> Result<()> {
    let mut packages: Vec<_> = needs.iter().flat_map(|need| need.packages().concat()).collect();
    packages.sort_unstable();
    packages.dedup();
    system::install(&paths::shell()?, &packages)
}

pub fn provide(needs: &[Need]) -> Result<()> {
    if let Some(obstacle) = needs.iter().find_map(|need| need.obstacle()) {
        bail!("This command cannot run here: {obstacle}.");
    }
    install_packages(needs)?;
    needs.iter().try_for_each(|need| need.ensure())
}

/// Runs `install` unless `folder` was last filled from the same `list`.
pub fn when_changed(
    sh: &Shell,
    list: &Path,
    folder: &Path,
    install: impl FnOnce() -> Result<()>,
) -> Result<()> {
    let (wanted, receipt) = (sh.read_file(list)?, folder.join(".installed-from"));
    if sh.read_file(&receipt).ok().as_ref() != Some(&wanted) {
        install()?;
        sh.write_file(receipt, wanted)?;
    }
    Ok(())
}
