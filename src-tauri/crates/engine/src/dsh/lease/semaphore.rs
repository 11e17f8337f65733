//! On Windows the lease is a semaphore, named after the lock file's path as the host spells it.

use std::collections::BTreeSet;
use std::os::windows::io::{AsRawHandle, HandleOrNull, OwnedHandle};
use std::path::{Path, PathBuf};
use std::{io, ptr};

use sha2::{Digest, Sha256};
use windows_sys::Win32::Foundation::{WAIT_OBJECT_0, WAIT_TIMEOUT};
use windows_sys::Win32::System::Threading::{
    CreateSemaphoreW, ReleaseSemaphore, WaitForSingleObject,
};

use super::{LOCK_FILE, LeaseError};
use crate::dsh::environment::Environment;
use crate::dsh::home::Home;
use crate::dsh::hosts::{Host, Hosts};
use crate::outcome::Certainty;
use crate::support::disk::DiskError;
use crate::support::paths::{resolve, same_place};

/// One semaphore for each way in which a host may spell the path.
pub(super) type Held = Vec<Semaphore>;

pub(super) fn take(
    home: &Home,
    folder: &Path,
    hosts: &Hosts,
    environment: &Environment,
) -> Result<Held, LeaseError> {
    let folder = resolve(folder);
    let mut spellings = spellings_in(home, &folder);
    // A host that starts right now is most likely to use this one.
    let usual_home = Home::locate(None, environment);
    spellings.extend(usual_home.iter().flat_map(|usual| spellings_in(usual, &folder)));
    for host in hosts.iter() {
        match spellings_of(host, &folder) {
            Some(its_spellings) => spellings.extend(its_spellings),
            // A guess alone does not hold up a log that the lease protects.
            None if host.blocker.certainty == Certainty::Guessed => {}
            None => return Err(LeaseError::UnknownSpelling(host.blocker.clone())),
        }
    }
    let names: BTreeSet<String> =
        spellings.iter().chain([&folder]).map(|path| name(path)).collect();
    let failed = |source| DiskError { path: folder.join(LOCK_FILE), source };
    names
        .iter()
        .map(|name| Semaphore::try_take(name).map_err(failed)?.ok_or(LeaseError::Busy))
        .collect()
}

/// The paths under which `host` would take the lease. `None` if we cannot take it as it would.
fn spellings_of(host: &Host, folder: &Path) -> Option<Vec<PathBuf>> {
    // A home that we cannot open may be on a drive letter that only the host has.
    let spellings = spellings_in(&Home::at(host.home.as_ref()?).ok()?, folder);
    (spellings.is_empty() || !host.other_logon).then_some(spellings)
}

/// The paths by which a host on `home` reaches the session in `folder`.
fn spellings_in(home: &Home, folder: &Path) -> Vec<PathBuf> {
    let root = folder.ancestors().nth(2).unwrap_or(folder);
    let within_root = folder.strip_prefix(root).unwrap_or(folder);
    let candidates = home.session_roots().iter().map(|root| root.join(within_root));
    candidates.filter(|candidate| same_place(candidate, folder)).collect()
}

fn name(folder: &Path) -> String {
    let path = folder.join(LOCK_FILE).to_string_lossy().to_lowercase();
    format!(r"Local\dsh-session-lock-{}", hex::encode(Sha256::digest(path)))
}

/// A named semaphore that we hold. It is released when dropped.
#[derive(Debug)]
pub(super) struct Semaphore(OwnedHandle);

#[expect(unsafe_code, reason = "no library wraps named semaphores")]
impl Semaphore {
    /// `None` if someone holds it.
    fn try_take(name: &str) -> io::Result<Option<Self>> {
        let name: Vec<u16> = name.encode_utf16().chain([0]).collect();
        // SAFETY: `name` ends in a zero and outlives the call, whose result is ours to close.
        let created = unsafe {
            HandleOrNull::from_raw_handle(CreateSemaphoreW(ptr::null(), 1, 1, name.as_ptr()))
        };
        let handle = OwnedHandle::try_from(created).map_err(|_| io::Error::last_os_error())?;
        // SAFETY: the handle is open.
        match unsafe { WaitForSingleObject(handle.as_raw_handle(), 0) } {
            WAIT_OBJECT_0 => Ok(Some(Self(handle))),
            WAIT_TIMEOUT => Ok(None),
            _ => Err(io::Error::last_os_error()),
        }
    }
}

#[expect(unsafe_code, reason = "no library wraps named semaphores")]
impl Drop for Semaphore {
    fn drop(&mut self) {
        // SAFETY: the handle is open, and the earlier count may be left unasked for.
        unsafe { ReleaseSemaphore(self.0.as_raw_handle(), 1, ptr::null_mut()) };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_name_is_the_one_that_dsh_derives() {
        let folder = resolve(Path::new(r"C:/Users\Ann\.dsh\x\..\sessions\--C-Work--\s1\"));
        let hash = "bf15162c802a44b27d3a02571c0ab405dea820d4de558472a9ae91dede7b06ac";
        assert_eq!(name(&folder), format!(r"Local\dsh-session-lock-{hash}"));
    }
}
