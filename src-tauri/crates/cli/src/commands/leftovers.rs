//! `leftovers`: tells the Windows uninstaller which homes still hold backups or set-aside sessions.

use std::fs;
use std::path::{Path, PathBuf};

use dsh_vacuum_engine::dsh::home::Home;
use dsh_vacuum_engine::dsh::hosts::Hosts;
use dsh_vacuum_engine::dsh::suggestions::suggestions;
use dsh_vacuum_engine::storage::kept_homes::KeptHomes;
use dsh_vacuum_engine::support::disk::DiskError;
use dsh_vacuum_engine::support::paths::distinct;
use dsh_vacuum_engine::support::text::{printable, size};
use dsh_vacuum_engine::{Engine, Error};

use crate::Context;
use crate::exit::{CommandResult, Exit};

/// The options of `leftovers`.
#[derive(clap::Args)]
pub struct Arguments {
    /// The file to write, with one line for each home, in UTF-16 as the uninstaller reads it
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
}

pub fn run(context: &Context, arguments: Arguments) -> CommandResult {
    let environment = &context.environment;
    let kept = KeptHomes::of_user(environment).and_then(|kept| kept.list()).unwrap_or_default();
    let homes = distinct(kept.into_iter().chain(suggestions(&Hosts::default(), environment)));
    let text: String = homes.iter().filter_map(|root| line(root)).collect();
    let bytes: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    fs::write(&arguments.out, bytes)
        .map_err(|source| Error::from(DiskError { path: arguments.out, source }))?;
    Ok(Exit::Done)
}

/// `None` if the home holds nothing of ours, or has gone.
fn line(root: &Path) -> Option<String> {
    let engine = Engine::new(Home::at(root).ok()?);
    let backups = engine.sessions().into_iter().flatten().map(|session| session.backup_bytes);
    let aside = engine.aside().into_iter().flatten().map(|entry| entry.bytes);
    let bytes: u64 = backups.chain(aside).sum();
    (bytes > 0).then(|| format!("{} ({})\n", printable(&root.to_string_lossy()), size(bytes)))
}
