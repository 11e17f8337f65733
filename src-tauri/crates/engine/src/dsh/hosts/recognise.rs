//! Tells from one process whether it is DSH, how sure that is, and which home it uses.

use std::path::{Path, PathBuf};

use super::names::{file_name, is_javascript_runtime, is_named_after_dsh, program_name};
use super::{Blocker, Host, Identity, Process, script};
use crate::outcome::Certainty;

/// The hosts that PyPI installs, without `<os>-<arch>`.
const PACKAGED_HOSTS: [&str; 2] = ["deepseek-harness-sdk-runtime-", "dsh-jsonrpc-agent-pkg-"];

pub(super) fn host(process: &Process) -> Option<Host> {
    let script = script_of(process);
    let certainty = certainty(process, script.as_deref())?;
    let name = file_name(&process.program).to_owned();
    Some(Host {
        identity: Some(identity(process, certainty, script.clone())),
        blocker: Blocker { process: name, pid: Some(process.pid), script, certainty },
        started: process.started,
        home: home(process),
        other_logon: process.other_logon,
    })
}

/// Whether to read a process's environment and working folder, going by its command line alone.
pub(super) fn needs_closer_look(process: &Process) -> bool {
    let script = script_of(process);
    // On Windows that means reading its memory, so there a relative path must look like DSH's.
    let depends_on_folder = |script: &str| {
        if cfg!(windows) { script::is_end_of_entry_point(script) } else { !script.starts_with('/') }
    };
    certainty(process, script.as_deref()).is_some()
        || script.as_deref().is_some_and(depends_on_folder)
}

fn certainty(process: &Process, script: Option<&str>) -> Option<Certainty> {
    let name = program_name(&process.program);
    if PACKAGED_HOSTS.iter().any(|prefix| name.starts_with(prefix)) {
        // Each comes with a copy of ripgrep that is named after it.
        return (!name.ends_with("-rg")).then_some(Certainty::Known);
    }
    if script.is_some_and(script::is_entry_point) {
        return Some(Certainty::Known);
    }
    if is_electron_helper(process) {
        return None;
    }
    if has_dsh_name(process)
        || script.is_some_and(|script| script::lies_under_dsh_name(script, process))
        || passes_command_to_dsh(process)
    {
        return Some(Certainty::Guessed);
    }
    (is_javascript_runtime(&process.program) && process.command.is_empty())
        .then_some(Certainty::Uninspectable)
}

/// A runtime can give itself a title, which then replaces its command line.
fn has_dsh_name(process: &Process) -> bool {
    let title = process.command.first().filter(|_| is_javascript_runtime(&process.program));
    title.into_iter().chain([&process.program]).any(|name| is_named_after_dsh(file_name(name)))
}

/// The script that a runtime or a desktop app runs, absolute if its working folder is known.
fn script_of(process: &Process) -> Option<String> {
    let script = script::among(process.arguments())?;
    // A desktop app may also be handed a document or a link.
    let runs_it = is_javascript_runtime(&process.program)
        || (has_dsh_name(process)
            && (script::has_extension(script) || script::is_entry_point(script)));
    let absolute = || process.absolute(script.into()).map(|path| path.display().to_string());
    runs_it.then(|| absolute().unwrap_or_else(|| script.into()))
}

/// Electron runs Node only in its main process and its utility processes.
fn is_electron_helper(process: &Process) -> bool {
    // On Linux it joins its arguments into one.
    let mut words = process.command.iter().flat_map(|argument| argument.split(' '));
    !is_javascript_runtime(&process.program)
        && words.any(|word| word.starts_with("--type=") && word != "--type=utility")
}

/// A wrapper of any name may run DSH's script itself. DSH needs a profile after it, as in
/// `bin.js web`; an editor or `tail` has nothing there, or more files.
fn passes_command_to_dsh(process: &Process) -> bool {
    let is_command = |word: &str| {
        word.starts_with("--profile")
            || (!word.starts_with('-') && !word.contains(['/', '\\', '.']))
    };
    let mut pairs = process.arguments().windows(2);
    pairs.any(|pair| script::is_entry_point(&pair[0]) && is_command(&pair[1]))
}

fn identity(process: &Process, certainty: Certainty, script: Option<String>) -> Identity {
    let name = file_name(&process.program).to_owned();
    match (certainty, process.service.clone()) {
        (Certainty::Uninspectable, Some(service)) => Identity::Service { name, service },
        (Certainty::Uninspectable, None) => {
            Identity::Process { name, pid: process.pid, started: process.started }
        }
        _ => Identity::Program { executable: process.program.clone(), script },
    }
}

/// The official desktop app names its profile, inside the home. No other host names its home.
fn home(process: &Process) -> Option<PathBuf> {
    let desktop = process.arguments().iter().skip_while(|word| !script::is_desktop_host(word));
    match desktop.map(Path::new).find(|path| path.ends_with("profiles/desktop")) {
        Some(profile) => process.absolute(profile.ancestors().nth(2)?.into()),
        None => process.selected_home(),
    }
}
