//! The kernel's list of processes, for which no process is opened.

use std::{io, ptr};

use windows_sys::Wdk::System::SystemInformation::{
    NtQuerySystemInformation, SystemProcessInformation,
};
use windows_sys::Win32::Foundation::{STATUS_INFO_LENGTH_MISMATCH, STATUS_SUCCESS};
use windows_sys::Win32::System::WindowsProgramming::SYSTEM_PROCESS_INFORMATION;

use super::{buffer, read_text};

/// Where `CreateTime` lies in the field that Microsoft's header calls `Reserved1`.
const CREATE_TIME_OFFSET: usize = 24;

/// What anyone may know of a process.
pub(super) struct ListedProcess {
    pub pid: u32,
    pub parent: u32,
    /// The executable's file name.
    pub name: String,
    pub started: u64,
    /// The Windows session that it runs in.
    pub logon: u32,
}

/// Leaves out dead processes, which stay listed, with no threads, while anyone has a handle to them.
pub(super) fn take() -> io::Result<Vec<ListedProcess>> {
    let records = query()?;
    let mut entries = Vec::new();
    let mut next = records.as_ptr().cast::<SYSTEM_PROCESS_INFORMATION>();
    loop {
        // SAFETY: Windows has filled `records` with a chain of these, and with their names.
        let record = unsafe { next.read_unaligned() };
        if record.NumberOfThreads > 0 {
            entries.push(ListedProcess {
                pid: record.UniqueProcessId.addr() as u32,
                // `InheritedFromUniqueProcessId`.
                parent: record.Reserved2.addr() as u32,
                // SAFETY: as above.
                name: unsafe { read_text(record.ImageName.Buffer) },
                started: u64::from_le_bytes(std::array::from_fn(|index| {
                    record.Reserved1[CREATE_TIME_OFFSET + index]
                })),
                logon: record.SessionId,
            });
        }
        if record.NextEntryOffset == 0 {
            return Ok(entries);
        }
        next = next.wrapping_byte_add(record.NextEntryOffset as usize);
    }
}

fn query() -> io::Result<Vec<u64>> {
    let mut bytes: u32 = 512 << 10;
    loop {
        let mut records = buffer(bytes as usize);
        let start = records.as_mut_ptr().cast();
        // SAFETY: the buffer has `bytes` bytes.
        match unsafe {
            NtQuerySystemInformation(SystemProcessInformation, start, bytes, ptr::null_mut())
        } {
            STATUS_SUCCESS => return Ok(records),
            STATUS_INFO_LENGTH_MISMATCH if bytes < 1 << 30 => bytes *= 2,
            status => return Err(io::Error::other(format!("no process list: {status:#x}"))),
        }
    }
}
