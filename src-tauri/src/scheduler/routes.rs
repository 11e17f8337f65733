//! Serves each home's preview route on the port that its settings name.

use std::collections::HashMap;
use std::path::PathBuf;

use dsh_vacuum_agent::Route;

use crate::app::App;
use crate::notifications::{announce, messages};
use crate::state::ManagedHome;
use crate::text::explain;

/// The port on which one home is served.
#[derive(PartialEq, Eq, Hash)]
struct Address {
    home: PathBuf,
    port: u16,
}

/// The routes that are served. One that failed stays as `None`, so it is tried and told once.
#[derive(Default)]
pub struct Routes(HashMap<Address, Option<Route>>);

impl Routes {
    /// Starts and stops routes until they match the settings.
    pub fn follow(&mut self, app: &'static App, homes: &[ManagedHome]) {
        let address = |home: &ManagedHome| {
            Some(Address { port: home.settings.as_ref()?.http_port?, home: home.root.clone() })
        };
        let wanted: Vec<Address> = homes.iter().filter_map(address).collect();
        self.0.retain(|address, _| wanted.contains(address));
        for address in wanted {
            self.0.entry(address).or_insert_with_key(|address| start(app, address));
        }
    }
}

fn start(app: &'static App, address: &Address) -> Option<Route> {
    let started = Route::start(app.engine_at(&address.home).ok()?, address.port);
    if let Err(error) = &started {
        let language = app.language();
        tracing::warn!(port = address.port, "the route could not start");
        announce(app, messages::of_problem(explain(error, language), language));
    }
    started.ok()
}
