//! Whether a log has enough fragments to be worth a clean.

use dsh_vacuum_log::Tally;

use crate::outcome::Reason;
use crate::storage::settings::Settings;

/// The least that a clean must remove. The default accepts any log with a fragment.
#[derive(Clone, Copy, Default)]
pub(crate) struct Thresholds {
    fragments: u64,
    ratio: f64,
}

impl Thresholds {
    pub fn of(settings: &Settings) -> Self {
        Self { fragments: settings.min_chunk_rows, ratio: settings.min_ratio }
    }

    pub fn shortfall(self, tally: &Tally) -> Option<Reason> {
        let percent = |ratio: f64| (ratio * 1000.0).floor() / 10.0;
        if tally.removable == 0 {
            Some(Reason::NothingToRemove)
        } else if tally.removable < self.fragments {
            Some(Reason::TooFewFragments { found: tally.removable, needed: self.fragments })
        } else if tally.ratio() < self.ratio {
            Some(Reason::LowRatio {
                percent: percent(tally.ratio()),
                needed_percent: percent(self.ratio),
            })
        } else {
            None
        }
    }
}
