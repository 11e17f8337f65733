//! What a run is asked to do.

use crate::outcome::{Error, Trigger};
use crate::replace::guards::Overrides;
use crate::storage::settings::Settings;

/// The parameters of one run.
#[derive(Clone, Debug, Default)]
pub struct RunRequest {
    /// Only a label for the journal. It changes nothing about the run.
    pub trigger: Trigger,
    pub policy: Policy,
    pub dry_run: bool,
    /// Empty for all.
    pub sessions: Vec<String>,
    /// How many logs to clean at most. Failures and skips do not count.
    pub file_limit: Option<usize>,
    /// No person asked for it just now. So it obeys `enabled`, `dryRun` and `maxFilesPerRun`,
    /// leaves a reserve of the disk free, and lifts no guard.
    pub automatic: bool,
    /// Whether the run is written to the journal.
    pub journal: bool,
    pub overrides: Overrides,
}

/// Which logs a run cleans.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Policy {
    /// Those that are idle, past the thresholds and not marked "never clean".
    #[default]
    Ordinary,
    /// All that it is given, because a person needs these sessions to open now.
    Rescue {
        /// The size of the log that the rescue has just repaired, for the report.
        repaired_bytes: Option<u64>,
    },
}

impl RunRequest {
    /// Whether this run would change logs under `settings`.
    pub fn writes(&self, settings: &Settings) -> bool {
        !self.dry_run && (!self.automatic || settings.allows_automatic_writes())
    }

    /// The request with the limits that `settings` put on it.
    pub(super) fn limited_by(&self, settings: &Settings) -> Result<Self, Error> {
        let mut request = self.clone();
        request.dry_run = !self.writes(settings);
        request.overrides.force_slim &= !self.sessions.is_empty();
        if self.automatic {
            if !settings.enabled {
                return Err(Error::Disabled);
            }
            request.file_limit = self.file_limit.or(Some(settings.max_files_per_run));
            request.overrides = Overrides::default();
        }
        Ok(request)
    }
}
