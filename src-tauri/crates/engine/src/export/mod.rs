//! Writes a session's conversation as Markdown, and gives an overview of it. Nothing in the home
//! changes, so no guard applies.

mod document;
mod markdown;
mod source;

use std::io::{self, BufWriter, Write};
use std::path::Path;

use dsh_vacuum_log::export::{Block, Entry, early_title, read_conversation};
use dsh_vacuum_log::{self as log, salvage};
use serde::Serialize;
use ts_rs::TS;

use self::document::Document;
pub use self::source::ExportSource;
use self::source::Located;
use crate::dsh::context::Context;
use crate::outcome::{Error, Reason};
use crate::support::disk::DiskError;
use crate::support::progress::Progress;
use crate::support::text::Language;

const PROMPT_CHARS: usize = 300;

/// What to export, and how.
#[derive(Clone, Debug)]
pub struct ExportRequest {
    pub source: ExportSource,
    /// Whether to include the model's reasoning.
    pub reasoning: bool,
    /// The language of the headings and notes.
    pub language: Language,
}

/// What an export wrote.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, TS)]
pub struct Exported {
    /// The turns that have ended.
    pub turns: u64,
    /// The places where a part of the log could not be read. The file marks each.
    pub gaps: u64,
}

/// What tells a person which conversation a session is.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Overview {
    /// The turns that have ended.
    pub turns: u64,
    /// The start of the first and of the last text that the person wrote.
    pub first_prompt: Option<String>,
    pub last_prompt: Option<String>,
}

pub(crate) fn export(
    context: Context,
    request: &ExportRequest,
    out: &mut dyn Write,
    progress: &Progress,
) -> Result<Exported, Error> {
    let located = request.source.locate(context)?;
    let encoding = located.file.name.encoding;
    read(context, &located, progress, |log| {
        let title = located.title.clone().or_else(|| early_title(&mut *log, encoding));
        log.rewind().map_err(log::Error::Read)?;
        let mut document = Document::new(BufWriter::with_capacity(128 << 10, out), request);
        document.start(title.as_ref(), &located).map_err(log::Error::Write)?;
        read_conversation(log, encoding, |entry| document.add(&entry))?;
        document.finish().map_err(log::Error::Write)
    })
}

/// The file appears whole or not at all, and replaces one that is there.
pub(crate) fn export_to_file(
    context: Context,
    request: &ExportRequest,
    path: &Path,
    progress: &Progress,
) -> Result<Exported, Error> {
    let failed = |source: io::Error| DiskError { path: path.into(), source };
    let whole = std::path::absolute(path).map_err(failed)?;
    let folder = whole.parent().unwrap_or(&whole).canonicalize().map_err(failed)?;
    let home = context.home;
    let own_dir = home.own_dir();
    let mut reserved = home.session_roots().iter().chain(home.storage_roots()).chain([&own_dir]);
    if reserved.any(|root| root.canonicalize().is_ok_and(|root| folder.starts_with(root)))
        || whole.symlink_metadata().is_ok_and(|existing| !existing.is_file())
    {
        return Err(Error::ExportTargetRefused { path: path.display().to_string() });
    }
    let mut draft = tempfile::NamedTempFile::new_in(folder).map_err(failed)?;
    let exported = export(context, request, draft.as_file_mut(), progress)?;
    draft.as_file().sync_all().map_err(failed)?;
    draft.persist(&whole).map_err(|error| failed(error.error))?;
    Ok(exported)
}

pub(crate) fn overview(
    context: Context,
    source: &ExportSource,
    progress: &Progress,
) -> Result<Overview, Error> {
    let mut overview = Overview::default();
    let mut add = |entry: Entry| match entry {
        Entry::TurnEnd { .. } => overview.turns += 1,
        Entry::Prompt(blocks) => {
            if let Some(text) = blocks.iter().find_map(start_of_text) {
                overview.first_prompt.get_or_insert_with(|| text.clone());
                overview.last_prompt = Some(text);
            }
        }
        _ => {}
    };
    let located = source.locate(context)?;
    read(context, &located, progress, |log| {
        read_conversation(log, located.file.name.encoding, |entry| {
            add(entry);
            Ok(())
        })
    })?;
    Ok(overview)
}

fn start_of_text(block: &Block) -> Option<String> {
    let Block::Text(text) = block else { return None };
    Some(log::shortened(text.trim().chars(), PROMPT_CHARS)).filter(|text| !text.is_empty())
}

/// Opens the located log for `work`, and words what goes wrong.
fn read<T>(
    context: Context,
    located: &Located,
    progress: &Progress,
    work: impl FnOnce(&mut dyn salvage::Source) -> Result<T, log::Error>,
) -> Result<T, Error> {
    let file = &located.file;
    progress.expect(file.metadata.len());
    let meter = progress.meter(file.metadata.len());
    let mut reader = meter.reader(context.disk.open(&file.path).map_err(Reason::of_read)?);
    work(&mut reader).map_err(|error| match error {
        log::Error::Write(error) if error.kind() == io::ErrorKind::BrokenPipe => {
            Reason::Cancelled.into()
        }
        log::Error::Write(error) => Error::ExportNotWritten { cause: error.to_string() },
        other => Reason::of_log_error(other, &file.path).into(),
    })
}
