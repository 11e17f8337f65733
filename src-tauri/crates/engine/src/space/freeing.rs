//! What shrinking and deleting backups share: which backups, and what became of each.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::dsh::context::Context;
use crate::outcome::{Error, Reason};
use crate::replace::backups::{Backup, BackupFile, backup_files, named_backup};
use crate::replace::plan::HasBytes;
use crate::sessions::Session;
use crate::sessions::scan::{find_session, scan_named};

const DAY_MS: u64 = 86_400_000;

/// Which backups to shrink or delete.
#[derive(Clone, Debug, Default, Serialize, Deserialize, TS)]
#[serde(default, rename_all = "camelCase")]
pub struct Selection {
    /// Empty for all.
    pub sessions: Vec<String>,
    /// A backup that our record does not date has no age, and is left out.
    pub older_than_days: Option<u32>,
    /// One file of one session. Only a backup that is named here can be deleted although it holds
    /// turns that the session lacks.
    #[ts(optional)]
    pub backup: Option<String>,
}

impl Selection {
    /// The selected backups of `session`, newest first.
    pub(super) fn backups_of<'a>(
        &self,
        context: Context,
        session: &'a Session,
    ) -> Result<Vec<BackupFile<'a>>, Reason> {
        let mut backups = match &self.backup {
            Some(name) => vec![named_backup(context.disk, session, name)?],
            None => backup_files(context.disk, session),
        };
        if let Some(days) = self.older_than_days {
            let cutoff = context.now_ms().saturating_sub(u64::from(days) * DAY_MS);
            backups.retain(|backup| backup.made_ms().is_some_and(|made_ms| made_ms <= cutoff));
        }
        Ok(backups)
    }

    /// The selected sessions. A named backup needs exactly one.
    pub(super) fn scan(&self, context: Context) -> Result<Vec<Session>, Error> {
        match (&self.backup, &self.sessions[..]) {
            (None, ids) => Ok(scan_named(context, ids)?.sessions),
            (Some(_), [id]) => Ok(vec![find_session(context, id)?]),
            (Some(name), _) => Err(Reason::NoSuchBackup { name: name.clone() }.into()),
        }
    }
}

/// What became of one backup, or would.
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
    /// `outcome` is the backup's size afterwards, or why it stays.
    pub(super) fn new(backup: Backup, outcome: Result<u64, Reason>) -> Self {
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
        self.reason
            .as_ref()
            .is_some_and(|it| it.is_failure() && !matches!(it, Reason::BackupDamaged { .. }))
    }
}

impl HasBytes for Freed {
    fn bytes(&self) -> u64 {
        self.bytes_freed()
    }
}
