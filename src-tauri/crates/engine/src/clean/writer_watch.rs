//! Notices a row log that grows while no host can be seen.
//!
//! No list of hosts is complete: DSH may run in a wrapper, in WSL or in a container. Such a writer
//! takes no lease on a row log, so this is the only sign of it before a Slim breaks its session.

use std::collections::HashMap;

use xxhash_rust::xxh3::{Xxh3, xxh3_64};

use crate::dsh::context::Context;
use crate::outcome::Error;
use crate::sessions::{FileStamp, Session};
use crate::storage::host_finder::{HostFinder, HostWatch};
use crate::storage::state::record_unseen_writer;

/// Its memory is never stored, so growth while the app was off is no evidence.
#[derive(Default)]
pub(super) struct WriterWatch {
    /// The row logs at the last look, by the hash of their paths. `None` before the first look.
    logs: Option<HashMap<u64, RowLog>>,
    host: HostWatch,
}

/// One row log at one look.
#[derive(Clone, Copy, PartialEq)]
struct RowLog {
    stamp: FileStamp,
    /// A hash of the files beside it. Whenever we write a log, we also change a backup or record.
    neighbours: u64,
}

impl WriterWatch {
    /// Compares `sessions` with the last look, and records a writer if it finds evidence of one.
    pub fn look(&mut self, context: Context, sessions: &[Session]) -> Result<(), Error> {
        let with_rows = || sessions.iter().filter(|session| session.has_rows());
        let key = |session: &Session| xxh3_64(session.rel.as_bytes());
        let logs: HashMap<_, _> = with_rows().map(|it| (key(it), RowLog::of(it))).collect();
        let before = self.logs.take().unwrap_or_default();
        let grown = with_rows().find(|session| {
            before.get(&key(session)).is_some_and(|earlier| logs[&key(session)].grew_from(earlier))
        });

        // A host that ran at the last look may have written just before it ended.
        let host_ran = self.host.knows_host();
        // Processes are listed only when a row log has changed, so a quiet home costs nothing.
        let host_runs = (host_ran || logs != before)
            && HostFinder::new(context.processes, context.environment).any_running(&mut self.host);
        self.logs = Some(logs);
        match grown {
            Some(session) if !host_ran && !host_runs => record_unseen_writer(context, &session.id),
            _ => Ok(()),
        }
    }
}

impl RowLog {
    fn of(session: &Session) -> Self {
        let beside = session.files.iter().filter(|file| file.path != session.log);
        let hashes = beside.map(|file| {
            let mut hasher = Xxh3::new();
            std::hash::Hash::hash(&(&file.path, FileStamp::of(&file.metadata)), &mut hasher);
            hasher.digest()
        });
        Self { stamp: session.stamp(), neighbours: hashes.fold(0, u64::wrapping_add) }
    }

    fn grew_from(&self, earlier: &Self) -> bool {
        self.stamp.is_append_to(&earlier.stamp) && self.neighbours == earlier.neighbours
    }
}
