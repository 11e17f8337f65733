//! The operating system's list of processes.

#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

use std::io;

use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System, UpdateKind};

#[cfg(unix)]
use self::unix as platform;
#[cfg(windows)]
use self::windows as platform;
use super::{Process, ProcessSource, recognise};
use crate::dsh::environment::HOME_VARIABLE;

const USER_FOLDER_VARIABLE: &str = if cfg!(windows) { "USERPROFILE" } else { "HOME" };

/// The processes of this computer.
#[derive(Clone, Copy, Debug, Default)]
pub struct SystemProcesses;

impl ProcessSource for SystemProcesses {
    fn list(&self) -> io::Result<Vec<Process>> {
        let mut processes = platform::list()?;
        processes.retain(recognise::needs_closer_look);
        read_environments(&mut processes)?;
        Ok(processes)
    }

    fn start_time(&self, pid: u32) -> io::Result<Option<u64>> {
        platform::start_time(pid)
    }
}

/// On Windows this is the only step that asks for the right to read a process's memory.
fn read_environments(processes: &mut [Process]) -> io::Result<()> {
    let pids: Vec<Pid> = processes.iter().map(|process| Pid::from_u32(process.pid)).collect();
    let wanted = ProcessRefreshKind::nothing()
        .with_cmd(UpdateKind::Always)
        .with_environ(UpdateKind::Always)
        .with_cwd(UpdateKind::Always);
    let system = query(ProcessesToUpdate::Some(&pids), wanted)?;
    for process in processes {
        if let Some(found) = system.process(Pid::from_u32(process.pid)) {
            // Under Wine the limited right gives no command line.
            if process.command.is_empty() {
                process.command = command(found);
            }
            process.cwd = found.cwd().map(Into::into);
            process.dsh_home = variable(found, HOME_VARIABLE);
            process.user_folder = variable(found, USER_FOLDER_VARIABLE).map(Into::into);
        }
    }
    Ok(())
}

fn query(processes: ProcessesToUpdate, wanted: ProcessRefreshKind) -> io::Result<System> {
    let mut system = System::new().map_err(|error| io::Error::other(error.to_string()))?;
    system.refresh_processes_specifics(processes, false, wanted.without_tasks());
    Ok(system)
}

fn command(process: &sysinfo::Process) -> Vec<String> {
    process.cmd().iter().map(|word| word.to_string_lossy().into_owned()).collect()
}

fn variable(process: &sysinfo::Process, wanted: &str) -> Option<String> {
    process.environ().iter().find_map(|entry| {
        let (name, value) = entry.to_str()?.split_once('=')?;
        let same = if cfg!(windows) { name.eq_ignore_ascii_case(wanted) } else { name == wanted };
        same.then(|| value.to_owned())
    })
}
