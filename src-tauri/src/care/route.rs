//! Serves each home's preview route on the port that its settings name.

use std::collections::HashMap;
use std::path::PathBuf;

use dsh_vacuum_agent::Route;
use dsh_vacuum_engine::text::Explain;

use crate::app::App;
use crate::homes::Tended;
use crate::messages;

/// A route that failed stays as `None`, so that it is tried and told once.
#[derive(Default)]
pub struct Routes(HashMap<(PathBuf, u16), Option<Route>>);

impl Routes {
    pub fn follow(&mut self, app: &'static App, homes: &[Tended]) {
        let address = |home: &Tended| Some((home.root.clone(), home.settings.as_ref()?.http_port?));
        let wanted: Vec<_> = homes.iter().filter_map(address).collect();
        self.0.retain(|address, _| wanted.contains(address));
        for address in wanted {
            self.0.entry(address).or_insert_with_key(|(root, port)| {
                let language = app.language();
                let tell = |problem| messages::of_problem(problem, language).announce(app);
                let route = Route::start(app.engine_at(root).ok()?, *port);
                route.map_err(|error| tell(error.explain(language))).ok()
            });
        }
    }
}
