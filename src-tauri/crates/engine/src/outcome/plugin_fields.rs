//! The fields of a `file` line that scripts written for the plugin read, and that we do not.

use dsh_vacuum_log::{Method, Tally, has_rows};
use serde::{Deserialize, Serialize};

use super::file_report::FileReport;
use super::status::Status;

pub(crate) const MEBIBYTE: f64 = 1024.0 * 1024.0;

/// The plugin's own fields, under its names.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct PluginFields {
    #[serde(skip_serializing_if = "Option::is_none")]
    mode: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    mb: Option<f64>,
    #[serde(rename = "beforeMB", skip_serializing_if = "Option::is_none")]
    pub before_mb: Option<f64>,
    #[serde(rename = "afterMB", skip_serializing_if = "Option::is_none")]
    pub after_mb: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    kept: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    dropped: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    runs: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    carriers: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    verifier: Option<String>,
}

impl PluginFields {
    pub fn of_tally(method: Method, tally: &Tally) -> Self {
        let of_streams = |count| (method == Method::Collapse).then_some(count);
        Self {
            runs: of_streams(tally.runs),
            carriers: of_streams(tally.carriers),
            ..Self::default()
        }
    }
}

impl FileReport {
    pub(crate) fn with_plugin_fields(mut self) -> Self {
        let mebibytes = |bytes: u64| Some((bytes as f64 / MEBIBYTE * 100.0).round() / 100.0);
        let fields = &mut self.plugin;
        fields.mode =
            self.method.map(|_| if has_rows(self.format) { "rows" } else { "v4-stream" }.into());
        if self.status.is_handled() {
            (fields.before_mb, fields.after_mb) =
                (mebibytes(self.bytes_before), mebibytes(self.bytes_after));
            // The plugin counted real events that it threw away. We never do that.
            (fields.kept, fields.dropped) = (self.events_after, Some(0));
            fields.verifier = Some("dsh-vacuum".into());
        } else if self.status == Status::BelowThreshold {
            fields.mb = mebibytes(self.bytes_before);
        }
        self
    }
}
