//! Writes the edited log.

use std::io::{self, BufRead};

use super::change::{expand, parked, spliced};
use super::numbering::{Numbering, new_seed_length};
use super::verify::{UneditedRows, confirm};
use super::{Change, Edit, EditPlan};
use crate::frames::{Encoder, FRAME_TEXT_BYTES, Level, lines};
use crate::hasher::RunningHash;
use crate::inspect::inspect_rows;
use crate::json::Splice;
use crate::rows::renumber::renumber;
use crate::rows::{Row, RowParser};
use crate::{Blocks, Encoding, Error, Mismatch, Obstacle, Outline, Sink};

/// A log that has been edited and verified.
pub struct Edited {
    /// Its verdict tells which issues are left.
    pub outline: Outline,
    pub bytes: u64,
}

/// Writes `log` to `sink` with the edits of `plan`, and reads the result back to verify it.
pub fn apply(
    log: impl BufRead + Send,
    encoding: Encoding,
    plan: &EditPlan,
    sink: Sink,
) -> Result<Edited, Error> {
    let mut blocks = Blocks::new(log, encoding);
    let header = blocks.sound_header()?;
    let numbering = Numbering::new(&plan.edits, plan.events);
    let mut editor = Editor {
        edits: &plan.edits,
        numbering: &numbering,
        renumbers: plan.renumbers(),
        parser: RowParser::new(header.version),
    };
    let mut rows = RowParser::new(header.version);
    let mut source = UneditedRows::of_source(&plan.edits);
    let mut source_hash = RunningHash::default();
    source_hash.field(&header.line);

    let mut next_text = || -> Result<Vec<u8>, Error> {
        let mut text = Vec::new();
        while text.len() < FRAME_TEXT_BYTES
            && let Some(block) = blocks.next()
        {
            for line in lines(&block?) {
                let row = rows.next(line)?;
                source_hash.field(line);
                source.row(&row);
                editor.row(&row, &mut text).ok_or(Obstacle::OddReference { row: row.number })?;
            }
        }
        Ok(text)
    };
    let body = std::iter::from_fn(|| {
        Some(next_text()).filter(|text| !text.as_ref().is_ok_and(Vec::is_empty))
    });
    let seed_length = header.seed_length.map(|old| new_seed_length(&plan.edits, old));
    let texts = std::iter::once(Ok(header.text(seed_length))).chain(body);

    let mut result = UneditedRows::of_result(&plan.edits, &numbering);
    let encoder = Encoder { encoding, level: Level::Fast, width: 1 };
    let (outline, bytes) = encoder.write_checked(io::empty(), texts, sink, |written| {
        inspect_rows(written, encoding, |row| result.row(row))
    })?;
    if let Some(fault) = outline.faults.first() {
        return Err(Error::Mismatch(Mismatch::Unsound(fault.clone())));
    }
    if source_hash.finish() != plan.source_hash {
        return Err(Error::Mismatch(Mismatch::OtherSource));
    }
    confirm(&source, &result, &plan.before, &outline.verdict).map_err(Error::Mismatch)?;
    Ok(Edited { outline, bytes })
}

/// Applies the edits to one row after another.
struct Editor<'a> {
    /// Those of this and later rows.
    edits: &'a [Edit],
    numbering: &'a Numbering,
    renumbers: bool,
    /// For edited and inserted lines.
    parser: RowParser,
}

impl Editor<'_> {
    /// `None` if the row names a seq that the log does not have.
    fn row(&mut self, row: &Row, out: &mut Vec<u8>) -> Option<()> {
        let count = self.edits.iter().take_while(|edit| edit.seq <= row.seq).count();
        let edits = self.edits.split_off(..count)?;
        if edits.is_empty() && !self.renumbers {
            Splice::new(row.line, out).finish();
            return Some(());
        }
        let map = &self.numbering.to_new;
        let changes = edits.iter().map(|edit| &edit.change);
        let has = |wanted| changes.clone().any(|change| *change == wanted);
        for change in changes.clone() {
            if let Change::Insert { seq, line } = change {
                renumber(&self.parser.next_at_any_seq(line).ok()?, map.get(*seq)?, map, out)?;
            }
        }
        if has(Change::Remove) {
            return Some(());
        }
        let seq = map.get(row.seq)?;
        if edits.is_empty() {
            return renumber(row, seq, map, out);
        }
        let line = if has(Change::Park) { parked(row) } else { spliced(row.line, changes.clone()) };
        let edited = self.parser.next_at_any_seq(&line).ok()?;
        if has(Change::Expand) {
            expand(&edited, seq, out)
        } else if self.renumbers {
            renumber(&edited, seq, map, out)
        } else {
            Splice::new(&line, out).finish();
            Some(())
        }
    }
}
