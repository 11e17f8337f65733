//! `aside add`, `list`, `put-back` and `delete`.

use std::path::PathBuf;

use dsh_vacuum_engine::aside::{AsideEntry, AsideResults, AsideSelection, SessionName};
use dsh_vacuum_engine::outcome::AsideError;
use dsh_vacuum_engine::replace::guards::Overrides;
use dsh_vacuum_engine::support::text::{Explain, Language, size};
use dsh_vacuum_engine::{Engine, Error};
use rust_i18n::t;
use serde_json::json;

use crate::Context;
use crate::console::{Console, date, session_name};
use crate::exit::{CommandResult, Exit};
use crate::options::GuardFlags;

/// The commands under `aside`.
#[derive(clap::Subcommand)]
pub enum Command {
    /// Move sessions or files to dsh-session-vacuum/aside/ in the home
    Add {
        #[command(flatten)]
        what: ItemsToMove,
        #[command(flatten)]
        guards: GuardFlags,
    },
    /// Show what has been set aside
    List,
    /// Return entries to where they were
    PutBack {
        #[command(flatten)]
        which: EntryFilter,
        #[command(flatten)]
        guards: GuardFlags,
    },
    /// Delete entries for good
    Delete {
        #[command(flatten)]
        which: EntryFilter,
        /// Do not ask
        #[arg(long, short)]
        yes: bool,
    },
}

/// What `aside add` moves.
#[derive(clap::Args)]
#[group(required = true)]
pub struct ItemsToMove {
    /// This session, with its subagent sessions; repeatable
    #[arg(long = "session", value_name = "ID")]
    sessions: Vec<String>,
    /// Every session that is archived in DSH
    #[arg(long)]
    archived: bool,
    /// Every session without a turn
    #[arg(long)]
    empty: bool,
    /// A stray file or copied folder among the sessions, alone
    #[arg(long, value_name = "ENTRY", conflicts_with_all = ["sessions", "archived", "empty", "cache"])]
    path: Option<PathBuf>,
    /// Cache entries that have no session, and an oversized single-file cache
    #[arg(long, conflicts_with_all = ["sessions", "archived", "empty"])]
    cache: bool,
}

/// Which set-aside entries to put back or delete.
#[derive(clap::Args)]
#[group(required = true)]
pub struct EntryFilter {
    /// As `aside list` shows it
    #[arg(value_name = "NAME")]
    names: Vec<String>,
    /// The latest entry of this session; repeatable
    #[arg(long = "session", value_name = "ID")]
    sessions: Vec<String>,
    /// Every entry
    #[arg(long, conflicts_with_all = ["names", "sessions"])]
    all: bool,
}

impl EntryFilter {
    /// Newest first, which undoes them in the right order.
    fn entries(&self, engine: &Engine) -> Result<Vec<AsideEntry>, Error> {
        let entries = engine.aside()?;
        let named =
            self.names.iter().map(|name| (name, entries.iter().find(|it| it.name == *name)));
        let latest = self
            .sessions
            .iter()
            .map(|id| (id, entries.iter().find(|it| it.session.as_ref() == Some(id))));
        let chosen = named
            .chain(latest)
            .map(|(name, found)| found.ok_or(AsideError::NoSuchEntry { name: name.clone() }));
        let chosen = chosen.collect::<Result<Vec<_>, _>>()?;
        Ok(entries.iter().filter(|entry| self.all || chosen.contains(entry)).cloned().collect())
    }
}

pub fn run(context: &Context, command: Command) -> CommandResult {
    let engine = context.engine()?;
    let console = &context.console;
    Ok(match command {
        Command::Add { what, guards } => {
            show_all(console, "added", add(&engine, what, &guards.overrides())?)
        }
        Command::List => show_all(
            console,
            "listed",
            engine.aside()?.into_iter().map(|it| (it.name.clone(), Ok(it))),
        ),
        Command::PutBack { which, guards } => {
            let outcomes =
                engine.put_back(&names(&which.entries(&engine)?), &guards.overrides())?;
            let restart = outcomes.iter().flat_map(|(_, outcome)| outcome).any(|it| it.restart_dsh);
            let entries =
                outcomes.into_iter().map(|(name, outcome)| (name, outcome.map(|it| it.entry)));
            let exit = show_all(console, "returned", entries);
            if restart {
                console.say(t!("aside.restart"));
            }
            exit
        }
        Command::Delete { which, yes } => {
            let entries = which.entries(&engine)?;
            if !yes && !entries.is_empty() {
                entries.iter().for_each(|entry| show(console, entry));
                let size = size(entries.iter().map(|entry| entry.bytes).sum());
                if !console.confirm(&t!("aside.question", count = entries.len(), size = size)) {
                    return Ok(Exit::Usage);
                }
            }
            show_all(console, "deleted", engine.delete_aside(&entries)?)
        }
    })
}

fn names(entries: &[AsideEntry]) -> Vec<String> {
    entries.iter().map(|entry| entry.name.clone()).collect()
}

fn add(engine: &Engine, what: ItemsToMove, overrides: &Overrides) -> Result<AsideResults, Error> {
    let ItemsToMove { sessions, archived, empty, path, cache } = what;
    engine.named_sessions(&sessions)?;
    let is_single_entry = path.is_some() || cache;
    let selection =
        AsideSelection { sessions, archived, empty, cache, paths: Vec::from_iter(path) };
    let results = engine.set_aside(engine.plan_set_aside(&selection)?, overrides)?;
    match &results[..] {
        [(_, Err(error))] if is_single_entry => Err(error.clone()),
        _ => Ok(results),
    }
}

fn show_all(
    console: &Console,
    verb: &str,
    outcomes: impl IntoIterator<Item = (String, Result<AsideEntry, Error>)>,
) -> Exit {
    let mut count = 0;
    let mut bytes = 0;
    let mut refused = false;
    for (name, outcome) in outcomes {
        match outcome {
            Ok(entry) => {
                (count, bytes) = (count + 1, bytes + entry.bytes);
                show(console, &entry);
                console.emit_marked(verb, &entry);
            }

            Err(error) => {
                refused = true;
                console.say(t!("aside.refused", name = name));
                console.explain(&error);
                let mut line = json!(error);
                (line["name"], line["error"]) =
                    (name.into(), error.explain(Language::English).what.into());
                console.emit_marked("refused", &line);
            }
        }
    }
    console.say(t!(format!("aside.{verb}"), count = count, size = size(bytes)));
    if verb == "added" && count > 0 {
        console.say(t!("aside.next"));
    }
    Exit::of(false, refused)
}

fn show(console: &Console, entry: &AsideEntry) {
    let name = session_name(entry.title.as_deref(), &entry.name);
    console.say(format!("  {:>8}  {}  {name}", size(entry.bytes), date(entry.set_aside_ms)));
    if let [first, others @ ..] = &entry.origins[..] {
        let others =
            if others.is_empty() { String::new() } else { format!(" (+{})", others.len()) };
        console.say(format!("            {first}{others}"));
    }
    show_subagents(console, &entry.subagents);
}

pub fn show_subagents(console: &Console, subagents: &[SessionName]) {
    for SessionName { id, title } in subagents {
        console.say(t!("aside.subagent", name = session_name(title.as_deref(), id)));
    }
}
