//! Why `config.json` cannot be used.

use serde::Serialize;
use ts_rs::TS;

use crate::support::text::{Explain, Explanation, Language, explain_variant};

/// What is wrong with the settings file, with its path and the key or line.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS, thiserror::Error)]
#[serde(tag = "reason", rename_all = "kebab-case", rename_all_fields = "camelCase")]
#[error("{}", self.explain(Language::English).what)]
pub enum SettingsError {
    Unreadable { path: String, error: String },
    Unwritable { path: String, error: String },
    NotUnicode { path: String, line: usize },
    NotJson { path: String, line: usize, error: String },
    NotAnObject { path: String },
    Misspelled { path: String, key: String, expected: String },
    NotAFlag { path: String, key: String, value: String },
    NotAWholeNumber { path: String, key: String, value: String, least: u64, most: u64 },
    NotARatio { path: String, key: String, value: String },
    NotAJournal { path: String, key: String, value: String },
    NotFolders { path: String, key: String, value: String },
}

impl Explain for SettingsError {
    fn explain(&self, language: Language) -> Explanation {
        explain_variant("settings", self, language)
    }
}
