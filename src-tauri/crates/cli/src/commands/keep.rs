//! `keep`.

use rust_i18n::t;
use serde_json::json;

use crate::Context;
use crate::console::session_name;
use crate::exit::{Exit, Outcome};

#[derive(clap::Args)]
pub struct Arguments {
    /// The session; repeatable
    #[arg(long = "session", value_name = "ID", required = true)]
    sessions: Vec<String>,
    /// Remove the mark, so that it is cleaned again
    #[arg(long)]
    off: bool,
}

pub fn run(context: &Context, arguments: &Arguments) -> Outcome {
    let (engine, console) = (context.engine()?, &context.console);
    for id in &arguments.sessions {
        let name = session_name(engine.session(id)?.title.as_deref(), id);
        engine.set_never_clean(id, !arguments.off)?;
        console.say(t!(if arguments.off { "keep.off" } else { "keep.on" }, name = name));
        console.emit(&json!({ "session": id, "neverClean": !arguments.off }));
    }
    Ok(Exit::Done)
}
