//! Processes on Windows, read with the limited right alone.
//!
//! sysinfo opens each process that it lists with the right to read its memory. Security software
//! reports that as credential theft, and an elevated process refuses it.

#![expect(unsafe_code, reason = "no library lists processes without that right")]

mod handle;
mod services;
mod snapshot;

use std::cell::LazyCell;
use std::collections::HashMap;
use std::{io, iter};

use self::handle::LimitedHandle;
use self::snapshot::ListedProcess;
use super::Process;
use crate::dsh::hosts::names::is_javascript_runtime;

/// Every living process, with its program and command line.
pub(super) fn list() -> io::Result<Vec<Process>> {
    let entries = snapshot::take()?;
    let ourselves = entries.iter().find(|entry| entry.pid == std::process::id());
    let own_logon = ourselves.ok_or_else(|| io::Error::other("no process list"))?.logon;
    let services = LazyCell::new(services::by_pid);
    let describe = |entry: &ListedProcess| {
        let handle = LimitedHandle::open(entry.pid).ok();
        let command = handle.as_ref().and_then(LimitedHandle::command).unwrap_or_default();
        let is_uninspectable = command.is_empty() && is_javascript_runtime(&entry.name);
        // A process that has ended since the snapshot cannot be read either.
        if is_uninspectable && matches!(start_time(entry.pid), Ok(None)) {
            return None;
        }
        let executable = handle.as_ref().and_then(LimitedHandle::executable);
        Some(Process {
            pid: entry.pid,
            started: entry.started,
            program: executable.unwrap_or_else(|| entry.name.clone()),
            command,
            other_logon: entry.logon != own_logon,
            service: is_uninspectable.then(|| service_of(entry, &entries, &services)).flatten(),
            ..Process::default()
        })
    };
    Ok(entries.iter().filter_map(describe).collect())
}

pub(super) fn start_time(pid: u32) -> io::Result<Option<u64>> {
    match LimitedHandle::open(pid) {
        Ok(handle) => handle.start_time(),
        // The snapshot also shows a process that refuses even the limited right.
        Err(_) => Ok(snapshot::take()?.iter().find(|it| it.pid == pid).map(|it| it.started)),
    }
}

/// A runtime is seldom a service itself: a wrapper such as NSSM starts it.
fn service_of(
    entry: &ListedProcess,
    entries: &[ListedProcess],
    services: &HashMap<u32, String>,
) -> Option<String> {
    // A parent's id may have passed to a younger process.
    let parent = |child: &&ListedProcess| {
        entries.iter().find(|it| it.pid == child.parent && it.started < child.started)
    };
    // Windows' own services run in svchost, and start unrelated programs such as scheduled tasks.
    iter::successors(Some(entry), parent)
        .take_while(|ancestor| !ancestor.name.eq_ignore_ascii_case("svchost.exe"))
        .find_map(|ancestor| services.get(&ancestor.pid).cloned())
}

/// Memory for Windows to fill, aligned for any of its structures.
fn buffer(bytes: usize) -> Vec<u64> {
    vec![0; bytes.div_ceil(size_of::<u64>())]
}

/// # Safety
///
/// `text` must be null, or point to text that ends in a zero.
unsafe fn read_text(text: *const u16) -> String {
    if text.is_null() {
        return String::new();
    }
    // SAFETY: the caller vouches for every unit up to the zero.
    let units = (0..).map(|index| unsafe { *text.add(index) }).take_while(|&unit| unit != 0);
    String::from_utf16_lossy(&units.collect::<Vec<_>>())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn entry(name: &str, pid: u32, parent: u32) -> ListedProcess {
        ListedProcess { name: name.into(), pid, parent, started: pid.into(), logon: 0 }
    }

    #[test]
    fn a_runtime_belongs_to_the_service_above_it_unless_that_is_windows_own() {
        let entries = [
            entry("nssm.exe", 1, 0),
            entry("svchost.exe", 2, 0),
            entry("cmd.exe", 3, 1),
            entry("node.exe", 4, 3),
            entry("node.exe", 5, 2),
            entry("node.exe", 6, 7),
            entry("later.exe", 7, 0),
        ];
        let services = [(1, "Wiki"), (2, "Schedule"), (7, "Later")];
        let services = services.map(|(pid, name)| (pid, name.to_owned())).into();
        let found = [3, 4, 5].map(|index| service_of(&entries[index], &entries, &services));
        assert_eq!(found, [Some("Wiki".into()), None, None]);
    }

    #[test]
    fn running_services_are_among_the_processes() {
        let (services, entries) = (services::by_pid(), snapshot::take().unwrap());
        let is_listed = |pid| entries.iter().any(|entry| entry.pid == pid);
        assert!(services.iter().any(|(&pid, name)| is_listed(pid) && !name.is_empty()));
    }
}
