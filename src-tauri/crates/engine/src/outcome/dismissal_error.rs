//! Why "this is not DSH" could not be stored or taken back.

use serde::Serialize;

use crate::support::text::{Explain, Explanation, Language, explain_variant};

/// Why the list of dismissed programs was not changed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, thiserror::Error)]
#[serde(tag = "reason", rename_all = "kebab-case", rename_all_fields = "camelCase")]
#[error("{}", self.explain(Language::English).what)]
pub enum DismissalError {
    NoSuchHost { pid: u32 },
    KnownHost { process: String, pid: u32 },
    NoSuchDismissal { id: String },
    DismissalsUnusable { path: String, cause: String },
}

impl Explain for DismissalError {
    fn explain(&self, language: Language) -> Explanation {
        explain_variant("dismissal", self, language)
    }
}
