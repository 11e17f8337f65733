//! The events of plugins in which we can be sure to find every seq.

use super::Event;
use crate::json::Value;

/// Types that we know, and the exact keys of their `data`. Only `messageSeqs` holds seqs.
const LISTED: [(&str, &[&str]); 1] = [(
    "session/distill-review-request",
    &["messageSeqs", "route", "prompt", "toolFilter", "maxTokens"],
)];

/// The seqs of user messages that `event` holds, if its type and keys are listed.
pub(crate) fn listed_message_seqs<'a>(event: &Event<'a>) -> Option<Value<'a>> {
    let (_, keys) = LISTED.iter().find(|(kind, _)| kind.as_bytes() == event.kind)?;
    let data = event.data?;
    let is_exact =
        data.members().count() == keys.len() && keys.iter().all(|key| data.get(key).is_some());
    let holds_no_other = data.members().all(|(key, value)| {
        key == b"messageSeqs"
            || (key == b"maxTokens" && value.count().is_some())
            || is_without_seqs(value)
    });
    data.get("messageSeqs").filter(|seqs| is_exact && holds_no_other && seqs.is_array())
}

/// Whether a plugin's `event` is listed, or has no number but `turn` and `step` and no key with `seq`.
pub(crate) fn has_only_known_seqs(event: &Event) -> bool {
    let is_plain = |data: Value| match data.is_object() {
        true => data.members().all(|(key, value)| {
            (matches!(key, b"turn" | b"step") && value.count().is_some())
                || is_plain_member(key, value)
        }),
        false => is_without_seqs(data),
    };
    event.surface_op.is_none()
        && event.sources.is_none()
        && (listed_message_seqs(event).is_some() || event.data.is_some_and(is_plain))
}

/// An escape could spell `seq` too.
pub(crate) fn may_name_seq(key: &[u8]) -> bool {
    key.contains(&b'\\') || key.windows(3).any(|part| part.eq_ignore_ascii_case(b"seq"))
}

fn is_without_seqs(value: Value) -> bool {
    match value.raw()[0] {
        b'"' => !value.string().is_some_and(is_number),
        b'[' | b'{' if value.hides_children() => false,
        b'[' => value.items().all(is_without_seqs),
        b'{' => value.members().all(|(key, value)| is_plain_member(key, value)),
        first => first.is_ascii_alphabetic(),
    }
}

fn is_plain_member(key: &[u8], value: Value) -> bool {
    !may_name_seq(key) && !is_number(key) && is_without_seqs(value)
}

/// A number written as a string, or used as a key, may be a seq as well.
fn is_number(text: &[u8]) -> bool {
    !text.is_empty() && text.iter().all(u8::is_ascii_digit)
}
