//! What cannot be undone is planned first, and done only on a person's word.

use dsh_vacuum_engine::{Error, Progress};

use crate::console::Console;
use crate::progress_bar::with_progress;

pub struct Request {
    pub dry_run: bool,
    /// The person has agreed beforehand.
    pub yes: bool,
}

pub struct Ended<T> {
    pub outcome: T,
    pub dry_run: bool,
    pub cancelled: bool,
}

impl Request {
    /// `task` is told whether to only plan. A plan with nothing to ask about is the outcome.
    /// `None` if the person declines.
    pub fn carry_out<T>(
        self,
        console: &Console,
        task: impl Fn(bool, &Progress) -> Result<T, Error>,
        question: impl FnOnce(&T) -> Option<String>,
    ) -> Result<Option<Ended<T>>, Error> {
        let run = |dry_run| {
            with_progress(console, |progress| {
                let outcome = task(dry_run, progress)?;
                Ok(Ended { outcome, dry_run, cancelled: progress.is_cancelled() })
            })
        };
        if self.dry_run || !self.yes {
            let plan: Ended<T> = run(true)?;
            match question(&plan.outcome).filter(|_| !self.dry_run && !plan.cancelled) {
                None => return Ok(Some(plan)),
                Some(question) if !console.confirm(&question) => return Ok(None),
                Some(_) => {}
            }
        }
        run(false).map(Some)
    }
}
