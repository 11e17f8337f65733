//! The edits that repairs are made of, and how each changes a line.

use std::ops::Range;

use crate::json::{Value, push_integer};
use crate::rows::Row;

/// A change to the row that starts with `seq`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Edit {
    pub seq: u64,
    pub change: Change,
}

/// Spans are bytes of the unchanged line, and seqs are those of the unchanged log.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Change {
    Replace {
        span: Range<usize>,
        text: Vec<u8>,
    },
    /// Adds `"key":value` before the closing brace at `at`.
    AddMember {
        at: usize,
        text: Vec<u8>,
    },
    /// Removes `"key":value` and one comma beside it.
    RemoveMember {
        span: Range<usize>,
    },
    Park,
    /// Turns a packed row into one event for each delta.
    Expand,
    Remove,
    /// Puts an event before the row. `seq` is the one in `line`: a provisional one, or that of a removed row.
    Insert {
        seq: u64,
        line: Vec<u8>,
    },
}

impl Change {
    pub fn replace(value: Value, text: impl Into<Vec<u8>>) -> Self {
        Self::Replace { span: value.span(), text: text.into() }
    }

    pub fn add_member(object: Value, key: &str, json: &str) -> Self {
        Self::AddMember { at: object.span().end - 1, text: format!("\"{key}\":{json}").into() }
    }

    /// `key` must be a slice of the line that `value` stands in.
    pub fn remove_member(key: &[u8], value: Value) -> Self {
        let before = &value.line()[..value.span().start];
        let closing_quote = memchr::memrchr(b'"', before).unwrap_or_default();
        Self::RemoveMember { span: closing_quote - key.len() - 1..value.span().end }
    }

    /// The part of the line that it replaces, if it works inside a line.
    pub(super) fn span(&self) -> Option<Range<usize>> {
        match self {
            Self::Replace { span, .. } | Self::RemoveMember { span } => Some(span.clone()),
            Self::AddMember { at, .. } => Some(*at..*at),
            _ => None,
        }
    }
}

/// `line` with the changes that work inside it. They come in order, and an outer one wins.
pub(super) fn spliced<'a>(line: &[u8], changes: impl Iterator<Item = &'a Change>) -> Vec<u8> {
    let mut out = Vec::with_capacity(line.len());
    let mut copied = 0;
    for change in changes {
        let Some(span) =
            change.span().filter(|span| copied <= span.start && span.end <= line.len())
        else {
            continue;
        };
        out.extend_from_slice(&line[copied..span.start]);
        copied = span.end;
        let before = out.trim_ascii_end();
        match change {
            Change::AddMember { text, .. } => {
                out.extend((!before.ends_with(b"{")).then_some(b','));
                out.extend_from_slice(text);
            }
            Change::RemoveMember { .. } if before.ends_with(b",") => out.truncate(before.len() - 1),
            Change::RemoveMember { .. } => {
                let rest = line[copied..].trim_ascii_start();
                copied = line.len() - rest.strip_prefix(b",").unwrap_or(rest).len();
            }
            Change::Replace { text, .. } => out.extend_from_slice(text),
            _ => {}
        }
    }
    out.extend_from_slice(&line[copied..]);
    out
}

/// An `approval/decided` event in the place of `row`, whose id holds all of the row's line.
pub(super) fn parked(row: &Row) -> Vec<u8> {
    let mut out = br#"{"type":"approval/decided","seq":"#.to_vec();
    push_integer(&mut out, row.seq);
    out.extend_from_slice(br#","time":"#);
    out.extend_from_slice(row.root.get("time").map_or(b"0", Value::raw));
    out.extend_from_slice(br#","data":{"id":"dsh-vacuum:"#);
    for &byte in row.line {
        match byte {
            b'"' | b'\\' => out.extend([b'\\', byte]),
            b'\t' => out.extend(br"\t"),
            b'\r' => out.extend(br"\r"),
            _ => out.push(byte),
        }
    }
    out.extend_from_slice(br#"","outcome":"unavailable"}}"#);
    out
}

/// Writes the deltas of a packed row as events, numbered from `first_seq`.
pub(super) fn expand(row: &Row, first_seq: u64, out: &mut Vec<u8>) -> Option<()> {
    let data = row.root.get("data")?;
    let is_call = data.get("args").is_some();
    let kind = row.root.get("type")?.string()?.strip_suffix(b"-chunks")?;
    let member = |key: &str| {
        data.get(key).map(|it| [b"\"", key.as_bytes(), b"\":", it.raw(), b","].concat())
    };
    let step = [member("turn")?, member("step")?].concat();
    let keys = ["index", "id", "name"].into_iter().filter_map(member).collect::<Vec<_>>().concat();
    let mut delays = data.get("dt")?.items();
    let mut time = row.root.get("time0")?.integer()?;
    for (seq, payload) in
        (first_seq..).zip(data.get(if is_call { "args" } else { "texts" })?.items())
    {
        out.extend(
            format!(r#"{{"type":"assistant/chunk","seq":{seq},"time":{time},"data":{{"#).bytes(),
        );
        let payload_key: &[u8] = if is_call { br#""argumentsDelta":"# } else { br#""text":"# };
        out.extend(
            [
                &step,
                &br#""chunk":{"type":""#[..],
                kind,
                br#"-delta","#,
                &keys,
                payload_key,
                payload.raw(),
                b"}}}\n",
            ]
            .concat(),
        );
        time += delays.next().and_then(Value::integer).unwrap_or(0);
    }
    Some(())
}
