//! Decides which files of DSH's cache have lost their session.

use std::collections::HashSet;

use super::entries::sessions_aside;
use crate::dsh::cache::files::{CacheFile, list_cache_files};
use crate::dsh::context::Context;
use crate::dsh::patches::{Patches, Service};
use crate::sessions::scan::Scan;

/// `scan` must be of all sessions. A session that has been set aside still needs its cache file.
pub(crate) fn cache_files(context: Context, scan: &Scan) -> Vec<CacheFile> {
    let aside = sessions_aside(context);
    let ids = scan.sessions.iter().map(|session| &session.id).chain(&aside);
    let known: HashSet<&str> = ids.map(String::as_str).collect();
    let sees_every_session = scan.tree.unreadable.is_empty()
        && !Patches::read(context.home.root()).roots(Service::Sessions).has_unknown;
    list_cache_files(context.home, |id| sees_every_session && !known.contains(id))
}
