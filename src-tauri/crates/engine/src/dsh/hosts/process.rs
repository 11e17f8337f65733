//! Tells from one process whether it is DSH, and which home it uses.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use super::{Blocker, Host};
use crate::dsh::home_variable::selected_home;
use crate::support::paths::resolve;

pub(super) const USER_FOLDER_VARIABLE: &str = if cfg!(windows) { "USERPROFILE" } else { "HOME" };

/// The names of programs that are a host themselves, without `-<os>-<arch>`.
const RUNTIMES: [&str; 2] = ["deepseek-harness-sdk-runtime-", "dsh-jsonrpc-agent-pkg-"];
/// Programs that are a host when their arguments say so.
const INTERPRETERS: [&str; 4] = ["node", "nodejs", "deepseek harness", "dsh desktop"];
const SCRIPTS: [&str; 5] = [
    "@deepseek-ai/dsh/lib/bin.js",
    "/bin/dsh",
    "/.bin/dsh",
    "/apps/cli/src/bin.ts",
    "/apps/cli/lib/bin.js",
];
const OFFICIAL_DESKTOP: &str = "dsh-desktop-host";
const COMMUNITY_DESKTOP: &str = "harness-node-entry.mjs";

#[derive(Clone, Debug, Default)]
pub struct Process {
    pub pid: u32,
    /// The executable's path or name.
    pub program: String,
    /// The program as it was called, then its arguments. Empty if they cannot be read.
    pub command: Vec<String>,
    pub cwd: Option<PathBuf>,
    /// Its `DSH_HOME`.
    pub dsh_home: Option<String>,
    /// Its `USERPROFILE` on Windows, else its `HOME`.
    pub user_folder: Option<PathBuf>,
    /// It runs in another Windows session, such as a service's, and so shares no semaphore with us.
    pub other_logon: bool,
}

impl Process {
    fn name(&self) -> &str {
        self.program.rsplit(['/', '\\']).next().unwrap_or_default()
    }

    fn bare_name(&self) -> String {
        self.name().to_lowercase().trim_end_matches(".exe").into()
    }

    fn arguments(&self) -> &[String] {
        self.command.get(1..).unwrap_or_default()
    }

    fn is_interpreter(&self) -> bool {
        INTERPRETERS.contains(&self.bare_name().as_str())
    }

    /// Whether it is worth reading the process's environment and working folder.
    pub(super) fn may_be_host(&self) -> bool {
        self.is_interpreter() || self.is_host()
    }

    pub(super) fn is_in_doubt(&self) -> bool {
        self.is_interpreter() && self.command.is_empty()
    }

    pub(super) fn is_host(&self) -> bool {
        let name = self.bare_name();
        let is_runtime = RUNTIMES.iter().any(|runtime| name.starts_with(runtime));
        (is_runtime && !name.ends_with("-rg"))
            || self.arguments().iter().any(|argument| self.starts_dsh(argument))
    }

    fn starts_dsh(&self, argument: &str) -> bool {
        let plain = |path: &str| format!("/{}", path.to_lowercase().replace('\\', "/"));
        let is_script = |path: &str| SCRIPTS.iter().any(|script| plain(path).ends_with(script));
        let absolute = self.cwd.as_ref().map(|cwd| resolve(&cwd.join(argument)));
        [OFFICIAL_DESKTOP, COMMUNITY_DESKTOP].iter().any(|mark| plain(argument).contains(mark))
            || is_script(argument)
            || absolute.is_some_and(|path| is_script(&path.to_string_lossy()))
    }

    pub(super) fn as_host(&self) -> Host {
        let blocker = Blocker { process: self.name().into(), pid: Some(self.pid) };
        Host { blocker, home: self.home(), other_logon: self.other_logon }
    }

    fn home(&self) -> Option<PathBuf> {
        let desktop = self.arguments().iter().skip_while(|word| !word.contains(OFFICIAL_DESKTOP));
        let profile = desktop.map(Path::new).find(|path| path.ends_with("profiles/desktop"));
        let home = match profile {
            Some(profile) => profile.ancestors().nth(2)?.into(),
            None => {
                selected_home(self.dsh_home.as_ref().map(OsStr::new), self.user_folder.as_deref())?
            }
        };
        Some(resolve(&if home.is_absolute() { home } else { self.cwd.as_ref()?.join(home) }))
    }
}
