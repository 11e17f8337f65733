//! `serve`.

use dsh_vacuum_agent::Route;
use dsh_vacuum_engine::Error;
use dsh_vacuum_engine::storage::settings::Settings;
use rust_i18n::t;
use serde_json::json;

use crate::Context;
use crate::exit::{CommandResult, Exit, Failure};

/// The options of `serve`.
#[derive(clap::Args)]
pub struct Arguments {
    /// The port on 127.0.0.1; 0 takes any that is free
    #[arg(long, value_name = "N")]
    port: u16,
}

pub fn run(context: &Context, arguments: &Arguments) -> CommandResult {
    let engine = context.engine()?;
    Settings::load(&engine.home).map_err(Error::from)?;
    let route =
        Route::start(engine, arguments.port).map_err(|error| Failure::new(Exit::Failed, error))?;
    context.console.say(t!("serve.listening", url = route.url()));
    context.console.emit_marked("listening", &json!({ "url": route.url() }));
    // A preview changes no log, so a signal may end the process at any moment.
    loop {
        std::thread::park();
    }
}
