//! Errors, reasons and reports: the plain data that the engine returns. The sentences for them are
//! in `locales/`.

mod aside_error;
mod certainty;
mod dismissal_error;
mod error;
mod file_report;
mod finding;
mod home_error;
mod issues;
pub(crate) mod plugin_fields;
mod reason;
mod repack_reason;
mod run_report;
mod settings_error;
mod status;

pub use self::aside_error::AsideError;
pub use self::certainty::Certainty;
pub use self::dismissal_error::DismissalError;
pub use self::error::Error;
pub use self::file_report::FileReport;
pub use self::finding::{Finding, FindingTotals, Meaning, Remedy};
pub use self::home_error::HomeError;
pub use self::issues::{Edits, Issues};
pub use self::reason::Reason;
pub use self::repack_reason::RepackReason;
pub use self::run_report::{Counters, RunReport, Totals, Trigger};
pub use self::settings_error::SettingsError;
pub use self::status::Status;
