//! What agents and scripts get: the same guarded run as everyone, told in plain English.

mod report;
mod route;

use std::sync::Arc;

use dsh_vacuum_engine::clean::RunRequest;
use dsh_vacuum_engine::dsh::home::Home;
use dsh_vacuum_engine::outcome::Trigger;
use dsh_vacuum_engine::{Engine, Error, Progress};

pub use self::report::{refusal, text_report};
pub use self::route::{ROUTE_PATH, Route, RouteError};

struct CancelOnDrop(Arc<Progress>);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.cancel();
    }
}

/// Runs under the settings' switches and limit, with no guard lifted. Dropping the future cancels.
pub async fn run_and_report(
    mut engine: Engine,
    trigger: Trigger,
    dry_run: bool,
) -> Result<String, Error> {
    let progress = Arc::new(Progress::default());
    let _cancel = CancelOnDrop(progress.clone());
    let run = move || {
        // A server outlives changes to the patch files.
        engine.home = Home::at(engine.home.root())?;
        let request = RunRequest {
            trigger,
            dry_run,
            automatic: true,
            journal: true,
            ..RunRequest::default()
        };
        Ok(text_report(&engine.home, &engine.run(&request, &progress, &|_| {})?))
    };
    tokio::task::spawn_blocking(run).await.expect("a run does not panic")
}
