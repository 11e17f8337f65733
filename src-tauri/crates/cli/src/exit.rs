//! How a command ends.

use dsh_vacuum_engine::outcome::AsideError;
use dsh_vacuum_engine::support::text::{Explain, Language};
use dsh_vacuum_engine::{Error, Reason};
use serde::Serialize;
use serde_json::{Value, json};

use crate::console::Console;

pub const HELP: &str = "Exit status: 0 done, skips included; 1 a file failed, or damage was found; \
                        2 wrong usage or settings; 3 another run is in progress; 130 interrupted.";

/// The program's exit status.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    Done = 0,
    Failed = 1,
    Usage = 2,
    Busy = 3,
    Interrupted = 130,
}

impl Exit {
    pub fn of(interrupted: bool, failed: bool) -> Self {
        match (interrupted, failed) {
            (true, _) => Self::Interrupted,
            (_, true) => Self::Failed,
            _ => Self::Done,
        }
    }
}

/// What a command returns.
pub type CommandResult = Result<Exit, Failure>;

/// Why a command did nothing.
pub struct Failure {
    exit: Exit,
    fields: Value,
    error: Box<dyn Explain>,
}

impl Failure {
    /// `error` must serialise to an object.
    pub fn new(exit: Exit, error: impl Explain + Serialize + 'static) -> Self {
        Self { exit, fields: json!(error), error: Box::new(error) }
    }

    pub fn report(mut self, console: &Console) -> Exit {
        if console.json {
            self.fields["mark"] = "run-error".into();
            self.fields["error"] = self.error.explain(Language::English).what.into();
            console.emit(&self.fields);
        }
        console.warn(&*self.error);
        self.exit
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let exit = match &error {
            Error::Busy => Exit::Busy,
            Error::Refused(Reason::Cancelled) => Exit::Interrupted,
            Error::Refused(Reason::NoSuchBackup { .. }) => Exit::Usage,
            Error::Aside(AsideError::NoSuchEntry { .. } | AsideError::NotMovable { .. }) => {
                Exit::Usage
            }
            Error::Refused(_) | Error::Aside(_) | Error::ExportNotWritten { .. } => Exit::Failed,
            _ => Exit::Usage,
        };
        Self::new(exit, error)
    }
}
