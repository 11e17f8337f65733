//! `keep`.

use std::collections::HashMap;

use rust_i18n::t;
use serde_json::json;

use crate::Context;
use crate::console::session_name;
use crate::exit::{CommandResult, Exit};

/// The options of `keep`.
#[derive(clap::Args)]
pub struct Arguments {
    /// The session; repeatable
    #[arg(long = "session", value_name = "ID", required = true)]
    sessions: Vec<String>,
    /// Remove the mark, so that it is cleaned again
    #[arg(long)]
    off: bool,
}

pub fn run(context: &Context, arguments: &Arguments) -> CommandResult {
    let engine = context.engine()?;
    let console = &context.console;
    let sessions = engine.named_sessions(&arguments.sessions)?;
    let ids: Vec<&str> = arguments.sessions.iter().map(String::as_str).collect();
    engine.set_never_clean(&ids, !arguments.off)?;
    let titles: HashMap<_, _> = sessions.iter().map(|it| (&*it.id, it.title.as_deref())).collect();
    for id in ids {
        let name = session_name(titles[id], id);
        console.say(t!(if arguments.off { "keep.off" } else { "keep.on" }, name = name));
        console.emit(&json!({ "session": id, "neverClean": !arguments.off }));
    }
    Ok(Exit::Done)
}
