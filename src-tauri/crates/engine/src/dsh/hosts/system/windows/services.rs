//! The running Windows services, which any user may list.

use std::collections::HashMap;
use std::{ptr, slice};

use windows_sys::Win32::System::Services::{
    CloseServiceHandle, ENUM_SERVICE_STATUS_PROCESSW, EnumServicesStatusExW, OpenSCManagerW,
    SC_ENUM_PROCESS_INFO, SC_MANAGER_ENUMERATE_SERVICE, SERVICE_ACTIVE, SERVICE_WIN32,
};

use super::{buffer, read_text};

/// The most that one call returns, which is room for over a thousand services.
const BUFFER_BYTES: u32 = 256_000;

/// Each service's name, by the id of its process. Empty if they cannot be listed.
pub(super) fn by_pid() -> HashMap<u32, String> {
    let mut answer = buffer(BUFFER_BYTES as usize);
    let mut count = 0;
    // SAFETY: null names mean this computer; the buffer has `BUFFER_BYTES` bytes; and the handle
    // is closed once, after its use.
    let answered = unsafe {
        let manager = OpenSCManagerW(ptr::null(), ptr::null(), SC_MANAGER_ENUMERATE_SERVICE);
        if manager.is_null() {
            return HashMap::new();
        }
        let answered = EnumServicesStatusExW(
            manager,
            SC_ENUM_PROCESS_INFO,
            SERVICE_WIN32,
            SERVICE_ACTIVE,
            answer.as_mut_ptr().cast(),
            BUFFER_BYTES,
            &mut 0,
            &mut count,
            ptr::null_mut(),
            ptr::null(),
        );
        CloseServiceHandle(manager);
        answered
    };
    if answered == 0 {
        return HashMap::new();
    }
    let first = answer.as_ptr().cast::<ENUM_SERVICE_STATUS_PROCESSW>();
    // SAFETY: the buffer starts with `count` of these, and holds their names.
    let services = unsafe { slice::from_raw_parts(first, count as usize) };
    let named = |service: &ENUM_SERVICE_STATUS_PROCESSW| {
        // SAFETY: as above.
        (service.ServiceStatusProcess.dwProcessId, unsafe { read_text(service.lpServiceName) })
    };
    services.iter().map(named).collect()
}
