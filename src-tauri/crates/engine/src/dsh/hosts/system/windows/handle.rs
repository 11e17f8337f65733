//! What the limited right lets us read of one process.

use std::os::windows::io::{AsRawHandle, HandleOrNull, OwnedHandle};
use std::{io, slice};

use windows_sys::Wdk::System::Threading::{
    NtQueryInformationProcess, ProcessCommandLineInformation,
};
use windows_sys::Win32::Foundation::{
    FILETIME, LocalFree, STATUS_SUCCESS, STILL_ACTIVE, UNICODE_STRING,
};
use windows_sys::Win32::System::Threading::{
    GetExitCodeProcess, GetProcessTimes, OpenProcess, PROCESS_NAME_WIN32,
    PROCESS_QUERY_LIMITED_INFORMATION, QueryFullProcessImageNameW,
};
use windows_sys::Win32::UI::Shell::CommandLineToArgvW;

use super::{buffer, read_text};

/// Windows' limit for a path and for a command line, in UTF-16 units.
const LONGEST_TEXT: usize = 32_768;

/// A process, opened with `PROCESS_QUERY_LIMITED_INFORMATION` only.
pub(super) struct LimitedHandle(OwnedHandle);

impl LimitedHandle {
    pub fn open(pid: u32) -> io::Result<Self> {
        // SAFETY: the call takes no pointer, and its result is ours to close.
        let opened = unsafe {
            HandleOrNull::from_raw_handle(OpenProcess(PROCESS_QUERY_LIMITED_INFORMATION, 0, pid))
        };
        OwnedHandle::try_from(opened).map(Self).map_err(|_| io::Error::last_os_error())
    }

    /// `None` if the process has ended.
    pub fn start_time(&self) -> io::Result<Option<u64>> {
        let handle = self.0.as_raw_handle();
        let [mut created, mut exited, mut kernel, mut user] = [FILETIME::default(); 4];
        let mut exit_code = 0;
        // SAFETY: the handle is open, and each pointer is to a value of the right type.
        let answered = unsafe {
            GetExitCodeProcess(handle, &mut exit_code) != 0
                && GetProcessTimes(handle, &mut created, &mut exited, &mut kernel, &mut user) != 0
        };
        if !answered {
            return Err(io::Error::last_os_error());
        }
        let started = u64::from(created.dwHighDateTime) << 32 | u64::from(created.dwLowDateTime);
        Ok((exit_code.cast_signed() == STILL_ACTIVE).then_some(started))
    }

    pub fn executable(&self) -> Option<String> {
        let mut path = vec![0; LONGEST_TEXT];
        let mut length = path.len() as u32;
        let handle = self.0.as_raw_handle();
        // SAFETY: the handle is open, and the buffer has `length` units.
        let answered = unsafe {
            QueryFullProcessImageNameW(handle, PROCESS_NAME_WIN32, path.as_mut_ptr(), &mut length)
        };
        (answered != 0).then(|| String::from_utf16_lossy(&path[..length as usize]))
    }

    /// The program as it was called, then its arguments.
    pub fn command(&self) -> Option<Vec<String>> {
        let bytes = size_of::<UNICODE_STRING>() + 2 * LONGEST_TEXT;
        let mut answer = buffer(bytes);
        let start = answer.as_mut_ptr().cast();
        let handle = self.0.as_raw_handle();
        let class = ProcessCommandLineInformation;
        // SAFETY: the handle is open, and the buffer has `bytes` bytes.
        let status =
            unsafe { NtQueryInformationProcess(handle, class, start, bytes as u32, &mut 0) };
        if status != STATUS_SUCCESS {
            return None;
        }
        // SAFETY: on success the buffer starts with this structure.
        let line = unsafe { start.cast::<UNICODE_STRING>().read() };
        // SAFETY: its text, if it has any, follows it in the buffer.
        let units = (line.Length > 0)
            .then(|| unsafe { slice::from_raw_parts(line.Buffer, usize::from(line.Length) / 2) })?;
        split(units)
    }
}

fn split(command_line: &[u16]) -> Option<Vec<String>> {
    let command_line = [command_line, &[0]].concat();
    let mut count = 0;
    // SAFETY: the text ends in a zero. The result is null, or `count` texts that are ours to free.
    unsafe {
        let list = CommandLineToArgvW(command_line.as_ptr(), &mut count);
        if list.is_null() {
            return None;
        }
        let words = (0..count as usize).map(|index| read_text(*list.add(index))).collect();
        LocalFree(list.cast());
        Some(words)
    }
}

#[test]
fn a_command_line_is_split_as_windows_does_it() {
    let line: Vec<u16> = r#""C:\李 明\node.exe" --x "a b\bin.js""#.encode_utf16().collect();
    assert_eq!(split(&line).unwrap(), [r"C:\李 明\node.exe", "--x", r"a b\bin.js"]);
}
