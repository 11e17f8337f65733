//! The names that DSH gives to what it leaves in the temp folder.

use std::ffi::OsStr;

pub(super) const ROOT_PREFIX: &str = "dsh-spill-";
pub(super) const SESSION_PREFIX: &str = "session-";
pub(super) const SUBPROCESS_PREFIX: &str = "dsh-subprocess-";

pub(super) fn is_made_by_mkdtemp(name: &OsStr, prefix: &str) -> bool {
    let random = name.to_str().and_then(|name| name.strip_prefix(prefix));
    random.is_some_and(|random| {
        random.len() == 6 && random.bytes().all(|b| b.is_ascii_alphanumeric())
    })
}

pub(super) fn is_hash(text: &str) -> bool {
    text.len() == 12 && text.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'a'..=b'f'))
}

/// The host's process id in `dsh-subprocess-<pid>-<n>-<12 hex digits>-<stdout or stderr>.log`.
/// `None` for any other name.
pub(super) fn command_output_pid(name: &OsStr) -> Option<u32> {
    let rest = name.to_str()?.strip_prefix(SUBPROCESS_PREFIX)?;
    let [pid, count, random, "stdout.log" | "stderr.log"] = rest.split('-').collect::<Vec<_>>()[..]
    else {
        return None;
    };
    pid.parse().ok().filter(|_| count.parse::<u64>().is_ok() && is_hash(random))
}
