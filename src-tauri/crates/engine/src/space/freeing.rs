//! What shrinking and deleting share: which backups, and what became of each.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::dsh::context::Context;
use crate::outcome::{Error, Reason};
use crate::replace::backups::{Backup, Recorded, recorded_backups};
use crate::replace::guards::{Guards, Overrides};
use crate::replace::recovery::finish_interrupted_swap;
use crate::sessions::Session;
use crate::sessions::scan::scan_named;
use crate::storage::write_lock::Mode;
use crate::support::parallel;
use crate::support::progress::Progress;

const DAY_MS: u64 = 86_400_000;

#[derive(Clone, Debug, Default, Serialize, Deserialize, TS)]
#[serde(default, rename_all = "camelCase")]
pub struct Selection {
    /// Empty for all.
    pub sessions: Vec<String>,
    /// A backup without a record has no age, and is left out.
    pub older_than_days: Option<u32>,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Freed {
    #[serde(flatten)]
    pub backup: Backup,
    pub bytes_after: u64,
    /// Why it stayed as it was.
    #[serde(flatten)]
    #[ts(skip)]
    pub reason: Option<Reason>,
}

impl Freed {
    pub(super) fn of(
        session: &Session,
        (file, entry): &Recorded,
        outcome: Result<u64, Reason>,
    ) -> Self {
        let backup = Backup::of(session, file, entry.as_ref());
        Self {
            bytes_after: *outcome.as_ref().unwrap_or(&backup.bytes),
            reason: outcome.err(),
            backup,
        }
    }

    pub fn bytes_freed(&self) -> u64 {
        self.backup.bytes - self.bytes_after
    }

    /// A backup with nothing to gain, or that is a damaged log, is no failure.
    pub fn is_failure(&self) -> bool {
        self.reason.as_ref().is_some_and(|it| {
            !matches!(it, Reason::BackupDamaged { .. }) && it.status().is_failure()
        })
    }
}

pub(super) fn free_backups(
    context: Context,
    selection: &Selection,
    dry_run: bool,
    progress: &Progress,
    free: impl Fn(&Session, &[Recorded]) -> Vec<Freed> + Sync,
) -> Result<Vec<Freed>, Error> {
    let mode = Mode::new(context, dry_run)?;
    let guards = Guards::new(context, &Overrides::default());
    let cutoff = selection
        .older_than_days
        .map(|days| context.now_ms().saturating_sub(u64::from(days) * DAY_MS));
    let selected = |session| {
        let mut backups = recorded_backups(context, session);
        backups.retain(|(_, entry)| {
            cutoff.is_none_or(|cutoff| {
                entry.as_ref().and_then(|it| it.at).is_some_and(|at| at <= cutoff)
            })
        });
        backups
    };
    let sessions = scan_named(context, &selection.sessions)?.sessions;
    let settle = |session| finish_interrupted_swap(context, session, &guards, &mode);
    let settled: Vec<_> = sessions.iter().map(|session| (session, settle(session))).collect();
    let freed = parallel::map(&settled, |(found, settled)| match settled {
        Ok(recovered) => {
            let session = recovered.as_ref().unwrap_or(found);
            let backups = selected(session);
            if backups.is_empty() || progress.is_cancelled() {
                Vec::new()
            } else {
                free(session, &backups)
            }
        }
        Err(reason) => {
            selected(found).iter().map(|it| Freed::of(found, it, Err(reason.clone()))).collect()
        }
    });
    Ok(freed.into_iter().flatten().collect())
}
