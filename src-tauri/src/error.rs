//! Errors on their way to a person. They are put into words only when they are shown.

use std::fmt::Display;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;

use dsh_vacuum_engine::support::text::{Explain, Explanation, Language};
use rust_i18n::t;
use serde::Serialize;

use crate::text;

/// Any error of the engine or of the app.
#[derive(Clone)]
pub struct AppError {
    source: Arc<dyn Explain + Send + Sync>,
    code: String,
}

/// The result of anything that a person may have to be told about.
pub type AppResult<T> = Result<T, AppError>;

impl<E: Explain + Serialize + Send + Sync + 'static> From<E> for AppError {
    fn from(error: E) -> Self {
        Self { code: text::code_of(&error), source: Arc::new(error) }
    }
}

impl AppError {
    pub fn explain(&self, language: Language) -> Explanation {
        text::with_own_advice(self.source.explain(language), &self.code, language)
    }

    /// The kind of error, which is safe to write to the diagnostic log.
    pub fn code(&self) -> &str {
        &self.code
    }
}

/// What can go wrong in the app itself. The sentences are `error.<variant>` in `locales/`.
#[derive(Serialize)]
#[serde(tag = "reason", content = "detail", rename_all = "kebab-case")]
pub enum OwnError {
    NoHome,
    NotAHome(String),
    NotInDemo,
    OutOfDate,
    CannotStart(String),
    NoWebview,
    NoWindow(String),
    NoCommandLine(String),
    Autostart(String),
    Reveal(String),
    Browser(String),
    Preferences(String),
    Internal(String),
}

/// For `map_err`: puts a library's error into one of the variants that take a cause.
pub fn because<E: Display>(variant: fn(String) -> OwnError) -> impl Fn(E) -> AppError {
    move |error| variant(error.to_string()).into()
}

/// Runs `work`, and turns a panic in it into an error.
pub fn catching_panics<T>(work: impl FnOnce() -> AppResult<T>) -> AppResult<T> {
    panic::catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|panic| {
        let message = panic.downcast_ref::<String>().cloned().unwrap_or_default();
        Err(OwnError::Internal(message).into())
    })
}

impl Explain for OwnError {
    fn explain(&self, language: Language) -> Explanation {
        let fields = serde_json::json!(self);
        let detail = fields["detail"].as_str().unwrap_or_default();
        let code = text::code_of(self);
        let part =
            |part| t!(format!("error.{code}.{part}"), locale = language.tag(), detail = detail);
        Explanation { what: part("what").into(), next: part("next").into() }
    }
}
