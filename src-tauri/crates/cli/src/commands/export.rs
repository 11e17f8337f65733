//! `export`.

use std::io;
use std::path::PathBuf;

use clap::CommandFactory;
use clap::error::ErrorKind;
use dsh_vacuum_engine::export::{ExportRequest, ExportSource};
use dsh_vacuum_engine::{Error, Progress, Reason};
use rust_i18n::t;

use crate::Context;
use crate::exit::{CommandResult, Exit};
use crate::progress_bar::with_progress;

/// The options of `export`.
#[derive(clap::Args)]
pub struct Arguments {
    /// The session; it may be damaged or set aside
    #[arg(long, value_name = "ID")]
    session: String,
    /// Read this backup of it, by its name in `backups list`
    #[arg(long, value_name = "NAME")]
    backup: Option<String>,
    /// Write to this file, and replace it if it exists [default: standard output]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Include the model's reasoning
    #[arg(long)]
    reasoning: bool,
}

pub fn run(context: &Context, arguments: Arguments) -> CommandResult {
    if context.console.json && arguments.out.is_none() {
        crate::Arguments::command()
            .error(ErrorKind::MissingRequiredArgument, "--json needs --out")
            .exit();
    }
    let engine = context.engine()?;
    let console = &context.console;
    let source = match arguments.backup {
        Some(name) => ExportSource::Backup { id: arguments.session, name },
        None => ExportSource::Session { id: arguments.session },
    };
    let request =
        ExportRequest { source, reasoning: arguments.reasoning, language: console.language };
    let exported = match &arguments.out {
        Some(path) => {
            let exported =
                with_progress(console, |progress| engine.export_to_file(&request, path, progress))?;
            console.emit_marked("export", &exported);
            console.say(t!("export.written", path = path.display(), turns = exported.turns));
            exported
        }
        None => match engine.export(&request, &mut io::stdout().lock(), &Progress::default()) {
            // The reader has had enough, as `head` does.
            Err(Error::Refused(Reason::Cancelled)) => return Ok(Exit::Done),
            exported => exported?,
        },
    };
    if exported.gaps > 0 {
        eprintln!("dsh-vacuum: {}", t!("export.gaps", count = exported.gaps));
    }
    Ok(Exit::of(false, exported.gaps > 0))
}
