//! The journal: one JSON object a line, in the plugin's format with fields of ours added.

mod history;
mod writer;

use serde::{Deserialize, Serialize};

pub use self::history::earlier_runs;
pub use self::writer::ROTATION_BYTES;
pub(crate) use self::writer::Writer;
use super::settings::Settings;
use crate::dsh::context::Context;
use crate::outcome::{Counters, FileReport, Totals, Trigger};
use crate::support::clock::Clock;
use crate::support::disk::DiskResult;
use crate::support::text::ascii_json;

/// One line of the journal: an event and its time.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct JournalLine<T = JournalEvent> {
    /// ISO 8601, UTC.
    pub t: String,
    #[serde(flatten)]
    pub entry: T,
    /// Previews take no lock, so the lines of two runs can mix. This tells them apart.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub run: Option<String>,
}

/// What a run writes to the journal.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(tag = "mark", rename_all = "kebab-case", rename_all_fields = "camelCase")]
pub enum JournalEvent {
    RunStart {
        files: u64,
        dry_run: bool,
        trigger: Trigger,
    },
    File(Box<FileReport>),
    RunEnd {
        #[serde(flatten)]
        counters: Counters,
        #[serde(flatten)]
        totals: Totals,
        #[serde(default)]
        cancelled: bool,
    },
    RunError {
        error: String,
    },
}

impl<T: Serialize> JournalLine<T> {
    /// `entry` must serialise to an object with a `mark`.
    pub fn now(clock: &Clock, entry: T) -> Self {
        let time = jiff::Timestamp::try_from(clock()).unwrap_or_default();
        Self { t: format!("{time:.3}"), entry, run: None }
    }
}

/// Adds one line that is no part of a clean, such as a sweep's.
pub(crate) fn append<T: Serialize>(
    context: Context,
    settings: &Settings,
    line: &JournalLine<T>,
) -> DiskResult<()> {
    let mut writer = Writer::open(context, settings);
    writer.push(&ascii_json(line));
    writer.close()
}
