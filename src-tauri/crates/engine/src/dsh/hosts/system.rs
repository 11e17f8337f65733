//! The operating system's list of processes.

use std::io;

use sysinfo::{Pid, ProcessRefreshKind, ProcessStatus, ProcessesToUpdate, System, UpdateKind};

use super::process::USER_FOLDER_VARIABLE;
use super::{Process, ProcessSource};
use crate::dsh::home_variable::HOME_VARIABLE;

#[derive(Clone, Copy, Debug, Default)]
pub struct SystemProcesses;

impl ProcessSource for SystemProcesses {
    fn list(&self) -> io::Result<Vec<Process>> {
        let mut system = System::new().map_err(|error| io::Error::other(error.to_string()))?;
        let nothing = ProcessRefreshKind::nothing().without_tasks();
        let commands = nothing.with_cmd(UpdateKind::Always).with_exe(UpdateKind::Always);
        system.refresh_processes_specifics(ProcessesToUpdate::All, false, commands);
        // sysinfo reports a failed listing as an empty one.
        let ourselves = system.process(Pid::from_u32(std::process::id()));
        let own_logon = logon(ourselves.ok_or_else(|| io::Error::other("no process list"))?);

        let candidates: Vec<Pid> = (system.processes().values())
            .filter(|process| {
                !matches!(process.status(), ProcessStatus::Zombie | ProcessStatus::Dead)
            })
            .filter(|process| describe(process).may_be_host())
            .map(sysinfo::Process::pid)
            .collect();
        let places = nothing.with_environ(UpdateKind::Always).with_cwd(UpdateKind::Always);
        system.refresh_processes_specifics(ProcessesToUpdate::Some(&candidates), true, places);
        let still_running = candidates.iter().filter_map(|&pid| system.process(pid));
        Ok(still_running
            .map(|process| Process {
                other_logon: logon(process) != own_logon,
                ..describe(process)
            })
            .collect())
    }
}

/// The Windows session that the process runs in.
fn logon(process: &sysinfo::Process) -> Option<Pid> {
    if cfg!(windows) { process.session_id() } else { None }
}

fn describe(process: &sysinfo::Process) -> Process {
    let variable = |wanted: &str| {
        process.environ().iter().find_map(|entry| {
            let (name, value) = entry.to_str()?.split_once('=')?;
            let same =
                if cfg!(windows) { name.eq_ignore_ascii_case(wanted) } else { name == wanted };
            same.then(|| value.to_owned())
        })
    };
    Process {
        pid: process.pid().as_u32(),
        // Linux calls a host `MainThread`, and cuts other names to 15 bytes.
        program: (process.exe().map(|path| path.as_os_str()))
            .or(process.cmd().first().map(|first| first.as_os_str()))
            .unwrap_or(process.name())
            .to_string_lossy()
            .into_owned(),
        command: process.cmd().iter().map(|word| word.to_string_lossy().into_owned()).collect(),
        cwd: process.cwd().map(Into::into),
        dsh_home: variable(HOME_VARIABLE),
        user_folder: variable(USER_FOLDER_VARIABLE).map(Into::into),
        other_logon: false,
    }
}
