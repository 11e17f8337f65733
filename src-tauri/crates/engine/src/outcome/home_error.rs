//! Why a home cannot be used.

use serde::Serialize;
use ts_rs::TS;

use crate::support::text::{Explain, Explanation, Language, explain_variant};

/// Why no home was found, or why it cannot be read.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS, thiserror::Error)]
#[serde(tag = "reason", rename_all = "kebab-case", rename_all_fields = "camelCase")]
#[error("{}", self.explain(Language::English).what)]
pub enum HomeError {
    Missing { path: String },
    MissingAtVariable { path: String },
    MissingAtDefault { path: String },
    NotAFolder { path: String },
    Unreadable { path: String, error: String },
    NoUserFolder,
    ListUnusable { path: String, error: String },
}

impl Explain for HomeError {
    fn explain(&self, language: Language) -> Explanation {
        explain_variant("home", self, language)
    }
}
