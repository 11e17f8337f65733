//! `backups list`, `shrink` and `delete`.

use dsh_vacuum_engine::Error;
use dsh_vacuum_engine::replace::backups::Backup;
use dsh_vacuum_engine::space::{BackupDeletionPlan, Freed, Selection};
use dsh_vacuum_engine::support::text::{Explain, size};
use rust_i18n::t;

use crate::Context;
use crate::console::{Console, date, session_name};
use crate::exit::{CommandResult, Exit};
use crate::irreversible::{DeletionFlags, Ended};
use crate::options::SessionFilter;
use crate::progress_bar::with_progress;

/// The commands under `backups`.
#[derive(clap::Subcommand)]
pub enum Command {
    /// Show each backup with its date, turns and size
    List(SessionFilter),
    /// Recompress backups without losing an event
    Shrink(BackupFilter),
    /// Delete the backups that hold nothing which their session lacks
    Delete {
        #[command(flatten)]
        which: BackupFilter,
        /// Only this backup of one session, even if it holds turns that the session lacks
        #[arg(long, value_name = "NAME", requires = "sessions")]
        backup: Option<String>,
        /// Do not ask
        #[arg(long, short)]
        yes: bool,
    },
}

/// Which backups to shrink or delete.
#[derive(clap::Args)]
pub struct BackupFilter {
    #[command(flatten)]
    only: SessionFilter,
    /// Only backups made at least this many days ago
    #[arg(long, value_name = "DAYS")]
    older_than: Option<u32>,
    /// Say what would be freed, and change nothing
    #[arg(long)]
    dry_run: bool,
}

impl BackupFilter {
    fn selection(&self) -> Selection {
        Selection {
            sessions: self.only.sessions.clone(),
            older_than_days: self.older_than,
            backup: None,
        }
    }
}

pub fn run(context: &Context, command: Command) -> CommandResult {
    let engine = context.engine()?;
    let console = &context.console;
    match command {
        Command::List(SessionFilter { sessions }) => {
            list(console, &engine.backups(&sessions)?);
            Ok(Exit::Done)
        }
        Command::Shrink(which) => with_progress(console, |progress| {
            let items = engine.shrink_backups(&which.selection(), which.dry_run, progress)?;
            Ok::<_, Error>(Ended {
                items,
                dry_run: which.dry_run,
                cancelled: progress.is_cancelled(),
            })
        })
        .map(|ended| show_freed(console, ended))
        .map_err(Into::into),
        Command::Delete { which, backup, yes } => {
            let selection = Selection { backup, ..which.selection() };
            let plan = with_progress(console, |progress| {
                engine.plan_backup_deletion(&selection, progress)
            })?;
            let ended = DeletionFlags { dry_run: which.dry_run, yes }.carry_out(
                console,
                plan,
                |plan| ask(console, plan),
                |plan, progress| engine.delete_backups(plan, progress),
            )?;
            Ok(ended.map_or(Exit::Usage, |ended| show_freed(console, ended)))
        }
    }
}

fn ask(console: &Console, plan: &BackupDeletionPlan) -> bool {
    plan.items().for_each(|item| show_item(console, item));
    console.confirm(&t!("backups.question", count = plan.count(), size = size(plan.bytes())))
}

fn show_item(console: &Console, item: &Freed) {
    let Backup { title, session, name, bytes, .. } = &item.backup;
    let session = session_name(title.as_deref(), session);
    console.say(format!(
        "  {:>8} → {:>8}  {session}  {name}",
        size(*bytes),
        size(item.bytes_after)
    ));
    match (&item.reason, item.backup.holds_more()) {
        (Some(reason), _) => console.explain(reason),
        (None, Some(holding)) => {
            console.say(format!("    {}", holding.explain(console.language).what))
        }
        (None, None) => {}
    }
    if item.reason.is_some() && item.reason == item.backup.holds_more() {
        console.say(t!("backups.by-name", id = item.backup.session, name = name));
    }
}

pub fn describe(backup: &Backup) -> String {
    let made = backup.made_ms.map_or_else(|| t!("backups.undated").into(), date);
    let turns = backup.turns.map(|turns| t!("backups.turns", count = turns));
    let notes = [(backup.shrunk, "backups.shrunk"), (backup.superseded, "backups.superseded")];
    let notes = notes.into_iter().filter(|(applies, _)| *applies).map(|(_, key)| t!(key));
    let details: Vec<_> = std::iter::once(made.into()).chain(turns).chain(notes).collect();
    format!("  {:>8}  {}  ({})", size(backup.bytes), backup.name, details.join(", "))
}

fn list(console: &Console, backups: &[Backup]) {
    for of_session in backups.chunk_by(|a, b| a.session == b.session) {
        console.say(session_name(of_session[0].title.as_deref(), &of_session[0].session));
        for backup in of_session {
            console.say(describe(backup));
            backup.holds_more().inspect(|holding| console.explain(holding));
            console.emit(backup);
        }
    }
    console.say(match backups.len() {
        0 => t!("backups.none"),
        count => {
            t!("backups.total", count = count, size = size(backups.iter().map(|it| it.bytes).sum()))
        }
    });
}

fn show_freed(console: &Console, ended: Ended<Freed>) -> Exit {
    let Ended { items: freed, dry_run, cancelled } = ended;
    for item in &freed {
        console.emit(item);
        show_item(console, item);
    }
    let size = size(freed.iter().map(Freed::bytes_freed).sum());
    console.say(match freed[..] {
        [] => t!("backups.none-chosen"),
        _ if dry_run => t!("backups.would-free", size = size),
        _ => t!("backups.freed", size = size),
    });
    Exit::of(cancelled, freed.iter().any(Freed::is_failure))
}
