//! The known reasons for which a newer DSH refuses to upgrade a log that its own host loads.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Cause, Verdict};

/// Why a newer DSH will not upgrade a log.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(tag = "reason", rename_all = "kebab-case", rename_all_fields = "camelCase")]
pub enum Refusal {
    OldSubagentDescriptor {
        row: u64,
    },
    PluginEvent {
        row: u64,
        name: String,
    },
    UnexpectedKey {
        row: u64,
        name: String,
    },
    /// A packed tool call with an empty `id` or `name`.
    IrregularPackedRow {
        row: u64,
    },
}

pub(super) fn refusal(verdict: &Verdict) -> Option<Refusal> {
    verdict.issues.iter().find_map(|issue| {
        let row = issue.row;
        let name = issue.name.clone();
        match issue.cause {
            Cause::OldSubagentDescriptor => Some(Refusal::OldSubagentDescriptor { row }),
            Cause::PluginEvent => Some(Refusal::PluginEvent { row, name }),
            Cause::UnexpectedKey => Some(Refusal::UnexpectedKey { row, name }),
            Cause::IrregularPackedRow => Some(Refusal::IrregularPackedRow { row }),
            _ => None,
        }
    })
}
