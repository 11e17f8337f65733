//! `completions`.

use clap::CommandFactory;
use clap_complete::{Shell, generate};

use crate::Context;
use crate::exit::{CommandResult, Exit};

/// The options of `completions`.
#[derive(clap::Args)]
pub struct Arguments {
    /// The shell that is to load it
    shell: Shell,
}

pub fn run(context: &Context, arguments: &Arguments) -> CommandResult {
    let mut script = Vec::new();
    generate(arguments.shell, &mut crate::Arguments::command(), "dsh-vacuum", &mut script);
    // For bash, clap_complete spells the hyphen of our name in two ways, and options never match.
    let script = String::from_utf8_lossy(&script).replace("dsh__subcmd__vacuum", "dsh__vacuum");
    script.lines().for_each(|line| context.console.say(line));
    Ok(Exit::Done)
}
