//! Rewrites one row of any format under a new seq, with its references pointing at the same events.

use std::ops::Range;

use super::references::{self, Reference};
use super::{Body, Event, Row, SeqMap};
use crate::json::{Splice, Value, push_integer};

/// DSH requires the id of such a result to end in the seq under which it was first appended.
const FORKED_RESULT_PREFIX: &[u8] = b"forked-tool-result-";

/// New numbers for one part of a line.
struct Replacement {
    span: Range<usize>,
    /// Separated by commas.
    text: Vec<u8>,
}

/// Appends `row` and its line end to `out`, with `seq` as its own (first) seq and every reference
/// looked up in `map`. If a reference has no entry, it writes nothing and returns `None`.
pub(crate) fn renumber(row: &Row, seq: u64, map: &SeqMap, out: &mut Vec<u8>) -> Option<()> {
    renumber_citing(row, seq, map, None, out)
}

/// As [`renumber`]. If `sources` are given, `sourceEventSeqs` lists those new seqs instead.
pub(crate) fn renumber_citing(
    row: &Row,
    seq: u64,
    map: &SeqMap,
    sources: Option<&[Range<u64>]>,
    out: &mut Vec<u8>,
) -> Option<()> {
    let mut replacements = Vec::from_iter(number(row.seq_value, seq));
    if let Body::Event(event) = &row.body {
        for reference in references::of(event, sources.is_none()) {
            remap(reference, map, &mut replacements)?;
        }
        if let Some((old, new)) = event.sources.zip(sources) {
            // Always a flat list: hosts before 0.1.2 refuse pairs.
            let text = [b"[", &*joined(new.iter().cloned().flatten()), b"]"].concat();
            replacements.push(Replacement { span: old.value.span(), text });
        }
        if let Some((span, old)) = seq_in_forked_id(event) {
            let new = if old == row.seq { seq } else { map.get(old)? };
            replacements.push(Replacement { span, text: joined([new]) });
        }
    }
    replacements.sort_unstable_by_key(|it| it.span.start);
    let mut splice = Splice::new(row.line, out);
    for replacement in replacements {
        splice.replace(replacement.span).extend_from_slice(&replacement.text);
    }
    splice.finish();
    Some(())
}

fn remap(reference: Reference, map: &SeqMap, replacements: &mut Vec<Replacement>) -> Option<()> {
    match reference {
        Reference::Seq(value) => replacements.extend(number(value, map.get(value.count()?)?)),
        Reference::Pair { first, last, .. } if map.is_unbroken(first.count()?, last.count()?) => {
            remap(Reference::Seq(first), map, replacements)?;
            remap(Reference::Seq(last), map, replacements)?;
        }
        // An event was inserted inside the range, so the pair becomes a list.
        Reference::Pair { whole, first, last } => {
            let seqs: Option<Vec<u64>> =
                (first.count()?..=last.count()?).map(|old| map.get(old)).collect();
            let seqs = seqs.filter(|seqs| !seqs.is_empty())?;
            replacements.push(Replacement { span: whole.span(), text: joined(seqs) });
        }
    }
    Some(())
}

/// A number that keeps its value also keeps its spelling.
fn number(old: Value, new: u64) -> Option<Replacement> {
    (old.count() != Some(new)).then(|| Replacement { span: old.span(), text: joined([new]) })
}

fn joined(seqs: impl IntoIterator<Item = u64>) -> Vec<u8> {
    let mut text = Vec::new();
    for seq in seqs {
        if !text.is_empty() {
            text.push(b',');
        }
        push_integer(&mut text, seq);
    }
    text
}

/// Where the id of a result that closed a forked turn holds a seq, and that seq.
pub(crate) fn seq_in_forked_id(event: &Event) -> Option<(Range<usize>, u64)> {
    let id = (event.kind == b"tool/result").then(|| event.message()?.get("id"))??;
    let digits =
        id.string()?.strip_prefix(FORKED_RESULT_PREFIX)?.rsplit(|&it| it == b'-').next()?;
    let end = id.span().end - 1;
    Some((end - digits.len()..end, str::from_utf8(digits).ok()?.parse().ok()?))
}
