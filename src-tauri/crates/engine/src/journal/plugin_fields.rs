//! The fields of a `file` line that scripts written for the plugin read, and that we do not.

use dsh_vacuum_log::{Method, Tally, has_rows};
use serde::{Deserialize, Serialize};

use crate::report::{FileReport, Status};

const MEBIBYTE: f64 = 1024.0 * 1024.0;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct PluginFields {
    #[serde(skip_serializing_if = "Option::is_none")]
    mode: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    mb: Option<f64>,
    #[serde(rename = "beforeMB", skip_serializing_if = "Option::is_none")]
    before_mb: Option<f64>,
    #[serde(rename = "afterMB", skip_serializing_if = "Option::is_none")]
    after_mb: Option<f64>,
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

    /// Fills in what a line by the plugin lacks. Its sizes are exact only to 0.01 MiB.
    pub(super) fn completed_from_plugin_fields(mut self) -> Self {
        if self.session.is_empty() {
            let bytes = |mebibytes: Option<f64>| (mebibytes.unwrap_or(0.0) * MEBIBYTE) as u64;
            (self.bytes_before, self.bytes_after) =
                (bytes(self.plugin.before_mb), bytes(self.plugin.after_mb));
            let folder = self.file.rsplit(['/', '\\']).nth(1).unwrap_or_default();
            self.session = crate::encoding::decode_segment(folder).unwrap_or_else(|| folder.into());
        }
        self
    }
}
