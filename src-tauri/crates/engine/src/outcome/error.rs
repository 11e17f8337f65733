//! Why a whole request was not carried out.

use serde::Serialize;

use super::aside_error::AsideError;
use super::dismissal_error::DismissalError;
use super::home_error::HomeError;
use super::reason::Reason;
use super::settings_error::SettingsError;
use crate::support::disk::DiskError;
use crate::support::text::{Explain, Explanation, Language, explain_variant};

/// Why a whole request was refused or failed.
#[derive(Clone, Debug, PartialEq, Serialize, thiserror::Error)]
#[serde(tag = "reason", rename_all = "kebab-case", rename_all_fields = "camelCase")]
#[error("{}", self.explain(Language::English).what)]
pub enum Error {
    /// Another run is writing to this home.
    Busy,
    /// The settings have `enabled: false`, and the run was not asked for by a person.
    Disabled,
    NoSuchSession {
        id: String,
    },
    AmbiguousSession {
        id: String,
    },
    LinkedSessions {
        path: String,
    },
    ExportNotWritten {
        cause: String,
    },
    ExportTargetRefused {
        path: String,
    },
    StateUnusable {
        path: String,
        cause: String,
    },
    #[serde(untagged)]
    Home(#[from] HomeError),
    #[serde(untagged)]
    Settings(#[from] SettingsError),
    #[serde(untagged)]
    Aside(#[from] AsideError),
    #[serde(untagged)]
    Dismissal(#[from] DismissalError),
    #[serde(untagged)]
    Refused(Reason),
}

impl From<Reason> for Error {
    fn from(reason: Reason) -> Self {
        Self::Refused(reason)
    }
}

impl From<DiskError> for Error {
    fn from(error: DiskError) -> Self {
        Self::Refused(error.into())
    }
}

impl Explain for Error {
    fn explain(&self, language: Language) -> Explanation {
        match self {
            Self::Home(error) => error.explain(language),
            Self::Settings(error) => error.explain(language),
            Self::Aside(error) => error.explain(language),
            Self::Dismissal(error) => error.explain(language),
            Self::Refused(reason) => reason.explain(language),
            _ => explain_variant("error", self, language),
        }
    }
}
