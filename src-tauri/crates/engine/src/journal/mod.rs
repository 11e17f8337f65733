//! The journal: one JSON object a line, in the plugin's format with fields of ours added.

mod history;
mod plugin_fields;
mod writer;

use serde::{Deserialize, Serialize};

pub use self::history::earlier_runs;
pub(crate) use self::plugin_fields::PluginFields;
pub use self::writer::ROTATION_BYTES;
pub(crate) use self::writer::Writer;
use crate::Engine;
use crate::disk::DiskResult;
use crate::report::{Counters, FileReport, Totals, Trigger};
use crate::settings::Settings;
use crate::text::ascii_json;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct JournalLine<T = Entry> {
    /// ISO 8601, UTC.
    pub t: String,
    #[serde(flatten)]
    pub entry: T,
    /// Previews take no lock, so the lines of two runs can mix. This tells them apart.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub run: Option<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(tag = "mark", rename_all = "kebab-case", rename_all_fields = "camelCase")]
pub enum Entry {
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
    pub fn now(engine: &Engine, entry: T) -> Self {
        let time = jiff::Timestamp::try_from((engine.clock)()).unwrap_or_default();
        Self { t: format!("{time:.3}"), entry, run: None }
    }
}

/// Adds one line that is no part of a clean, such as a sweep's.
pub fn append<T: Serialize>(
    engine: &Engine,
    settings: &Settings,
    line: &JournalLine<T>,
) -> DiskResult<()> {
    let mut writer = Writer::open(engine, settings);
    writer.push(&ascii_json(line));
    writer.close()
}
