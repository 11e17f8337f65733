//! The files of the images in conversations, which DSH stores by their hash.

use std::io::ErrorKind;

use dsh_vacuum_log::{Issue, Verdict};

use super::home::Home;

/// Whether the file of the attachment `id` is certainly gone.
pub(crate) fn is_missing(home: &Home, id: &str) -> bool {
    let is_hash = |it: &&str| it.len() == 64 && it.bytes().all(|byte| byte.is_ascii_hexdigit());
    let Some(hash) = id.strip_prefix("sha256:").filter(is_hash) else { return false };
    let path = home.root().join("attachments/v1/objects").join(&hash[..2]).join(hash);
    path.metadata().is_err_and(|error| error.kind() == ErrorKind::NotFound)
}

/// The issues of a log with this verdict, given the files that the home has now. Gravest first.
pub(crate) fn issues_now(home: &Home, verdict: &Verdict) -> Vec<Issue> {
    verdict.issues_given(|id| is_missing(home, id))
}
