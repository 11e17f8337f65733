//! Errors on their way to a person, who is told in the language of the moment.

use std::fmt::Display;

use dsh_vacuum_engine::text::{Explain, Explanation, Language};
use rust_i18n::t;

pub struct Problem(Box<dyn Explain + Send + Sync>);

impl<E: Explain + Send + Sync + 'static> From<E> for Problem {
    fn from(error: E) -> Self {
        Self(Box::new(error))
    }
}

impl Problem {
    pub fn explain(&self, language: Language) -> Explanation {
        self.0.explain(language)
    }
}

/// What can go wrong in the app itself, as against the engine.
pub enum Trouble {
    NoHome,
    NotAHome(String),
    NotInDemo,
    OutOfDate,
    NoWebview,
    NoWindow(String),
    NoCommandLine(String),
    Autostart(String),
    Reveal(String),
    Preferences(String),
    Internal(String),
}

/// For `map_err`: puts a library's error into one of the variants that take a cause.
pub fn because<E: Display>(trouble: fn(String) -> Trouble) -> impl Fn(E) -> Problem {
    move |error| trouble(error.to_string()).into()
}

impl Explain for Trouble {
    fn explain(&self, language: Language) -> Explanation {
        let (key, detail) = match self {
            Self::NoHome => ("no-home", ""),
            Self::NotAHome(path) => ("not-a-home", path.as_str()),
            Self::NotInDemo => ("not-in-demo", ""),
            Self::OutOfDate => ("out-of-date", ""),
            Self::NoWebview => ("no-webview", ""),
            Self::NoWindow(cause) => ("no-window", cause.as_str()),
            Self::NoCommandLine(path) => ("no-command-line", path.as_str()),
            Self::Autostart(cause) => ("autostart", cause.as_str()),
            Self::Reveal(cause) => ("reveal", cause.as_str()),
            Self::Preferences(cause) => ("preferences", cause.as_str()),
            Self::Internal(cause) => ("internal", cause.as_str()),
        };
        let part =
            |part| t!(format!("trouble.{key}.{part}"), locale = language.tag(), detail = detail);
        Explanation { what: part("what").into(), next: part("next").into() }
    }
}
