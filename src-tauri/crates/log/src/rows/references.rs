//! Where an event names other events by their seq.

use super::{Event, vocabulary};
use crate::json::Value;

/// The keys of `data` that hold seqs of this log, and the event types that have each.
const DATA_KEYS: [(&str, &[&str]); 7] = [
    ("shadowedRange", &["compaction/summary", "compaction/prune"]),
    ("shadowedSeqs", &["compaction/summary", "compaction/prune"]),
    ("messageSeqs", &["session/title", "session/title-llm-request"]),
    ("sourceEventSeq", &["command/done"]),
    ("throughSeq", &["session-log-deepseek/delivery-accepted"]),
    ("headerSeq", &["developer/message"]),
    ("targets", &["image/offload"]),
];

/// Those of the keys that are taken to hold seqs in a plugin's event too.
const PLUGIN_KEYS: [&str; 4] = ["shadowedRange", "shadowedSeqs", "messageSeqs", "sourceEventSeq"];

/// One mention of other events.
#[derive(Clone, Copy)]
pub(crate) enum Reference<'a> {
    Seq(Value<'a>),
    /// An inclusive range, written `[first,last]`.
    Pair {
        whole: Value<'a>,
        first: Value<'a>,
        last: Value<'a>,
    },
}

/// Whether `data[key]` holds seqs. A plugin's event is taken to use DSH's names.
pub(crate) fn holds_seqs(kind: &[u8], key: &[u8]) -> bool {
    let is_plugin = || vocabulary::is_plugins(kind);
    DATA_KEYS.iter().any(|(name, kinds)| {
        name.as_bytes() == key
            && (kinds.iter().any(|it| it.as_bytes() == kind)
                || (PLUGIN_KEYS.contains(name) && is_plugin()))
    })
}

/// Every reference of `event`. A message that cites its own reply is the caller's to handle,
/// and is left out without `with_sources`.
pub(crate) fn of<'a>(event: &Event<'a>, with_sources: bool) -> Vec<Reference<'a>> {
    let members = event.data.into_iter().flat_map(Value::members);
    let in_data = members.filter(|(key, _)| holds_seqs(event.kind, key)).map(|(_, value)| value);
    let replacement = event.surface_op.filter(|op| op.is_object());
    let sources = event.sources.filter(|_| with_sources).map(|sources| sources.value);
    let mut references = Vec::new();
    for value in in_data.chain(replacement).chain(sources) {
        if value.is_array() {
            references.extend(value.items().map(entry));
        } else if value.is_object() {
            let ends = [["start", "startSeq"], ["end", "endSeq"]]
                .map(|[old, new]| value.get(old).or_else(|| value.get(new)).unwrap_or(value));
            references.extend(ends.map(Reference::Seq));
        } else if value.raw() != b"null" {
            references.push(Reference::Seq(value));
        }
    }
    references
}

fn entry(entry: Value) -> Reference {
    let mut ends = entry.items();
    match (ends.next(), ends.next(), ends.next()) {
        (Some(first), Some(last), None) => Reference::Pair { whole: entry, first, last },
        // The targets of `image/offload` are objects.
        _ => Reference::Seq(entry.get("seq").unwrap_or(entry)),
    }
}

/// Each number in `references` with what `map` makes of it, in the order of the line.
/// `None` if one is not a seq with an entry.
pub(crate) fn resolve<'a>(
    references: &[Reference<'a>],
    map: &super::SeqMap,
) -> Option<Vec<(Value<'a>, u64)>> {
    let mapped = |value: Value<'a>| Some((value, map.get(value.count()?)?));
    let mut resolved = Vec::new();
    for &reference in references {
        match reference {
            Reference::Seq(seq) => resolved.push(mapped(seq)?),
            Reference::Pair { first, last, .. } => {
                map.is_unbroken(first.count()?, last.count()?).then_some(())?;
                resolved.extend([mapped(first)?, mapped(last)?]);
            }
        }
    }
    resolved.sort_unstable_by_key(|(value, _)| value.span().start);
    Some(resolved)
}
