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

/// `dsh-subprocess-<pid>-<n>-<12 hex digits>-<stdout or stderr>.log`
pub(super) fn is_command_output(name: &OsStr) -> bool {
    let rest = name.to_str().and_then(|name| name.strip_prefix(SUBPROCESS_PREFIX));
    matches!(
        rest.unwrap_or_default().split('-').collect::<Vec<_>>()[..],
        [pid, count, random, "stdout.log" | "stderr.log"]
            if pid.parse::<u64>().is_ok() && count.parse::<u64>().is_ok() && is_hash(random)
    )
}
