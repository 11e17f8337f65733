//! The `dsh-vacuum` command.

mod commands;
mod console;
mod exit;
mod help;
mod irreversible;
mod options;
mod progress_bar;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use dsh_vacuum_engine::Engine;
use dsh_vacuum_engine::dsh::environment::Environment;
use dsh_vacuum_engine::support::text::Language;

use crate::commands::Command;
use crate::console::Console;
use crate::exit::{Exit, Failure};

rust_i18n::i18n!("locales", fallback = "en");

/// Shrinks DeepSeek Harness session logs, and never loses a message.
#[derive(Parser)]
#[command(name = "dsh-vacuum", version, after_help = exit::HELP)]
pub struct Arguments {
    /// The DSH home [default: DSH_HOME, else ~/.dsh]
    #[arg(long, global = true, value_name = "DIR", help_heading = "Global options")]
    home: Option<PathBuf>,
    /// Print JSON Lines
    #[arg(long, global = true, help_heading = "Global options")]
    json: bool,
    #[command(subcommand)]
    command: Command,
}

/// What every command is handed.
pub struct Context {
    home: Option<PathBuf>,
    pub environment: Environment,
    pub console: Console,
}

impl Context {
    pub fn engine(&self) -> Result<Engine, Failure> {
        Ok(Engine::locate(self.home.as_deref(), &self.environment)?)
    }
}

fn main() -> ExitCode {
    let Arguments { home, json, command } = help::parse(Language::of_system());
    let context =
        Context { home, environment: Environment::of_process(), console: Console::new(json) };
    let exit = command.run(&context).unwrap_or_else(|failure| failure.report(&context.console));
    let is_output_whole = context.console.finish();
    ExitCode::from(if exit == Exit::Done && !is_output_whole { Exit::Failed } else { exit } as u8)
}

#[test]
fn every_argument_has_help() {
    let mut commands = vec![<Arguments as clap::CommandFactory>::command()];
    while let Some(command) = commands.pop() {
        for argument in command.get_arguments() {
            assert!(argument.get_help().is_some(), "{command} {}", argument.get_id());
        }
        commands.extend(command.get_subcommands().cloned());
    }
}
