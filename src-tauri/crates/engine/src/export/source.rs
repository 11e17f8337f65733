//! Finds the file that an export reads: a session's log, a backup, or a log that was set aside.

use std::cmp::Reverse;

use dsh_vacuum_log::Encoding;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::aside::folder::AsideFolder;
use crate::dsh::context::Context;
use crate::outcome::{AsideError, Error, Reason};
use crate::sessions::LogFile;
use crate::sessions::scan::find_session;
use crate::sessions::walk::log_files;

/// Names one file that holds a conversation. A session that is not in use is looked for among
/// those that were set aside, the latest first.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum ExportSource {
    /// The session's current log.
    Session { id: String },
    /// The file of this name in the session's folder: a backup, or a copy from before an upgrade.
    Backup { id: String, name: String },
    /// A session in this set-aside entry. Without an id, the one that was asked to be set aside.
    Aside { entry: String, id: Option<String> },
}

/// The file to read, and the session that it belongs to.
pub(super) struct Located {
    pub session: String,
    /// As DSH's cache or our own records have it.
    pub title: Option<String>,
    pub file: LogFile,
}

/// A session's folder, wherever it is now.
struct Folder {
    session: String,
    title: Option<String>,
    files: Vec<LogFile>,
}

impl ExportSource {
    pub(super) fn locate(&self, context: Context) -> Result<Located, Error> {
        let Folder { session, title, files } = match self {
            Self::Session { id } | Self::Backup { id, .. } => session_folder(context, id)?,
            Self::Aside { entry, id } => aside_folder(context, Some(entry), id.as_deref())?
                .ok_or(AsideError::NoSuchEntry { name: entry.clone() })?,
        };
        let newest = |is_wanted: &dyn Fn(&LogFile) -> bool| {
            let wanted = files.into_iter().filter(is_wanted);
            wanted.max_by_key(|file| (file.name.version, file.name.encoding == Encoding::Zstd))
        };
        let file = match self {
            Self::Backup { name, .. } => newest(&|file| is_named(file, name))
                .ok_or(Reason::NoSuchBackup { name: name.clone() })?,
            _ => newest(&|file| file.name.is_log())
                .ok_or(Error::NoSuchSession { id: session.clone() })?,
        };
        if !file.metadata.is_file() {
            return Err(Reason::Linked.into());
        }
        Ok(Located { session, title, file })
    }
}

/// As for a restore, a backup also goes by its ending, such as `orig`.
fn is_named(file: &LogFile, name: &str) -> bool {
    match file.name.is_backup() {
        true => file.file_name() == name || file.name.suffix == name,
        false => file.name.is_log() && file.file_name() == name,
    }
}

fn session_folder(context: Context, id: &str) -> Result<Folder, Error> {
    match find_session(context, id) {
        Ok(found) => Ok(Folder { session: found.id, title: found.title, files: found.files }),
        Err(error @ Error::NoSuchSession { .. }) => {
            aside_folder(context, None, Some(id))?.ok_or(error)
        }
        Err(error) => Err(error),
    }
}

fn aside_folder(
    context: Context,
    entry: Option<&str>,
    id: Option<&str>,
) -> Result<Option<Folder>, Error> {
    let mut entries = AsideFolder::all(context)?;
    entries.retain(|folder| folder.is_in_use() && entry.is_none_or(|name| folder.name == name));
    entries.sort_by_key(|folder| Reverse(folder.record.set_aside_ms));
    for folder in entries {
        let head = folder.record.items.first().and_then(|item| item.session.as_deref());
        let wanted = id.or(head);
        if let Some((_, place)) = folder.held().find(|(item, _)| item.session.as_deref() == wanted)
        {
            return Ok(Some(Folder {
                session: wanted.unwrap_or(&folder.name).into(),
                title: folder.record.title.clone().filter(|_| wanted == head),
                files: log_files(&place)?,
            }));
        }
    }
    Ok(None)
}
