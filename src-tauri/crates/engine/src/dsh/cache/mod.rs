//! DSH's projection cache, which holds seqs of the logs.
//!
//! DSH trusts a cached row whose seq lies inside the log. So before a log is renumbered, or loses
//! events, its record keeps only the rows that the session list needs, marked as stale. That is
//! right for the old log and for the new one.

pub(crate) mod files;
mod single_file;

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use dsh_vacuum_log::json::{Scanner, Value};

pub(crate) use self::single_file::{check_single_files, forget_in_single_files, has_single_file};
use super::encoding::encode_segment;
use super::home::Home;
use crate::support::disk::{Disk, DiskResult, Operation};

pub(crate) const CACHE_NAME: &str = "session_projcache";
const KEPT_ROWS: [&[u8]; 2] = [b"title", b"sessionListMetadata"];

fn record_paths(home: &Home, id: &str) -> impl Iterator<Item = PathBuf> {
    let name = format!("{}.json", encode_segment(id));
    home.storage_roots().iter().map(move |root| root.join(CACHE_NAME).join("sessions").join(&name))
}

/// The title that DSH has cached. `created_at` tells this session from an earlier one with its id.
pub(crate) fn title(home: &Home, id: &str, created_at: Option<u64>) -> Option<String> {
    record_paths(home, id).find_map(|path| {
        let bytes = std::fs::read(path).ok()?;
        let mut scanner = Scanner::default();
        let record = scanner.scan(&bytes).ok()?.get("record")?;
        let cached_created_at = record.get("identity")?.get("createdAt")?.count()?;
        record
            .get("rows")?
            .get("title")?
            .get("val")?
            .excerpt(dsh_vacuum_log::MAX_TITLE_CHARS)
            .filter(|_| created_at.is_none_or(|it| it == cached_created_at))
    })
}

/// Edits both forms of the cache for one session.
pub(crate) fn forget(home: &Home, disk: &Disk, id: &str) -> DiskResult<()> {
    forget_in_record_files(home, disk, id)?;
    forget_in_single_files(home, disk, &[id].into())
}

/// Whether [`forget_in_record_files`] would understand the files.
pub(crate) fn check_record_files(home: &Home, disk: &Disk, id: &str) -> DiskResult<()> {
    record_paths(home, id).try_for_each(|path| edited_record_file(disk, &path).map(drop))
}

pub(crate) fn forget_in_record_files(home: &Home, disk: &Disk, id: &str) -> DiskResult<()> {
    for path in record_paths(home, id) {
        if let Some(edited) = edited_record_file(disk, &path)? {
            disk.replace(&path, &edited)?;
        }
    }
    Ok(())
}

/// `None` if there is no file, or nothing to change in it.
fn edited_record_file(disk: &Disk, path: &Path) -> DiskResult<Option<Vec<u8>>> {
    let Some(bytes) = disk.read(path)? else { return Ok(None) };
    disk.perform(Operation::Read, path, || {
        let mut scanner = Scanner::default();
        let mut edited = Vec::new();
        // DSH passes over a file that is not JSON, so no seq in it can mislead DSH.
        let Ok(file) = scanner.scan(&bytes) else { return Ok(None) };
        let record = file.get("record");
        write_without_rows(record.ok_or_else(malformed)?, &mut edited)?;
        Ok((edited != bytes).then_some(edited))
    })
}

fn malformed() -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, "not a projection cache record")
}

/// Writes the whole text that `record` stands in, with the record's rows edited.
fn write_without_rows(record: Value, out: &mut impl Write) -> io::Result<()> {
    let rows = record.get("rows").filter(|rows| rows.is_object()).ok_or_else(malformed)?;
    let text = record.line();
    out.write_all(&text[..=rows.span().start])?;
    for (place, (name, row)) in
        rows.members().filter(|(name, _)| KEPT_ROWS.contains(name)).enumerate()
    {
        let seq = row.get("seq").ok_or_else(malformed)?.span();
        let row = row.span();
        let opening: &[u8] = if place == 0 { b"\"" } else { b",\"" };
        let parts =
            [opening, name, b"\":", &text[row.start..seq.start], b"-1", &text[seq.end..row.end]];
        out.write_all(&parts.concat())?;
    }
    out.write_all(&text[rows.span().end - 1..])
}
