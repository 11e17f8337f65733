//! Processes on Linux and macOS.

use std::io;

use sysinfo::{Pid, ProcessRefreshKind, ProcessStatus, ProcessesToUpdate, UpdateKind};

use super::{Process, command, query};

/// Every living process, with its program and command line.
pub(super) fn list() -> io::Result<Vec<Process>> {
    let wanted =
        ProcessRefreshKind::nothing().with_cmd(UpdateKind::Always).with_exe(UpdateKind::Always);
    let system = query(ProcessesToUpdate::All, wanted)?;
    // sysinfo reports a failed listing as an empty one.
    if system.process(Pid::from_u32(std::process::id())).is_none() {
        return Err(io::Error::other("no process list"));
    }
    Ok(system.processes().values().filter(|process| is_living(process)).map(describe).collect())
}

pub(super) fn start_time(pid: u32) -> io::Result<Option<u64>> {
    let pid = Pid::from_u32(pid);
    let system = query(ProcessesToUpdate::Some(&[pid]), ProcessRefreshKind::nothing())?;
    Ok(system.process(pid).filter(|process| is_living(process)).map(sysinfo::Process::start_time))
}

fn is_living(process: &sysinfo::Process) -> bool {
    !matches!(process.status(), ProcessStatus::Zombie | ProcessStatus::Dead)
}

fn describe(process: &sysinfo::Process) -> Process {
    let command = command(process);
    // Another user's executable is hidden. The system's name for it is the last choice, since Linux
    // calls a host `MainThread`; but a title such as `sshd: dsh [priv]` names no program.
    let program = (process.exe().map(|path| path.display().to_string()))
        .or_else(|| command.first().filter(|first| !first.contains(": ")).cloned())
        .unwrap_or_else(|| process.name().to_string_lossy().into_owned());
    let pid = process.pid().as_u32();
    Process { pid, started: process.start_time(), program, command, ..Process::default() }
}
