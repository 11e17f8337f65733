//! Checks each row by itself: its type, its envelope, and its `data` against the tables.

use super::report::Report;
use super::shapes::{Place, Table, Violation};
use super::{Cause, Effect};
use crate::edit::{Change, Fix};
use crate::json::{Scanner, Value};
use crate::rows::{Chunk, ChunkRole, Event, Row, vocabulary};
use crate::{Header, NEWEST_FORMAT, has_rows};

const ENVELOPE: [&str; 7] =
    ["type", "seq", "time", "data", "surfaceOp", "sourceEventSeqs", "ignorable"];

/// How much the other checks can make of an event.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Reading {
    Known,
    /// DSH passes over it, or would after a repair.
    Foreign,
    /// It may take part in the conversation in a way that we do not know.
    Unfamiliar,
}

pub(super) fn check_header(header: &Header, report: &mut Report) {
    let mut scanner = Scanner::default();
    let Ok(line) = scanner.scan(&header.line) else { return };
    for (table, effect) in tables(report) {
        table.check(b"Header", line, &mut |at, violation| {
            let (cause, name) = describe(at, violation);
            report.add(cause, effect, name, None);
        });
    }
}

pub(super) fn check_chunk(row: &Row, chunk: &Chunk, report: &mut Report) {
    if matches!(chunk.role, ChunkRole::IrregularPacked) {
        if chunk.step.is_none() || chunk.index.is_none() {
            return report.refuse(Cause::WrongValue, b"data");
        }
        let fix = Some(Fix::ExpandPackedRow);
        let id = report.add(Cause::IrregularPackedRow, report.strict(), b"tool-call-chunks", fix);
        return report.edit(id, Change::Expand);
    }
    if chunk.unknown_key.is_some() {
        check_envelope(row.root, report);
        if row.root.get("surfaceOp").or(row.root.get("sourceEventSeqs")).is_some() {
            report.refuse(Cause::WrongReference, b"assistant/chunk");
        }
    }
    check_data(b"assistant/chunk", row.root.get("data"), report);
}

pub(super) fn check_event(row: &Row, event: &Event, report: &mut Report) -> Reading {
    if event.unknown_key.is_some() {
        check_envelope(row.root, report);
    }
    if event.ignorable.is_some() && !event.is_ignorable() {
        report.refuse(Cause::WrongValue, b"ignorable");
    }
    if has_rows(report.version) && is_prerelease(event) {
        report.add(Cause::UnfamiliarEvent, Effect::Unknown, event.kind, None);
        return Reading::Unfamiliar;
    }
    if !vocabulary::is_known(event.kind, report.version) {
        return check_unknown_type(row, event, report);
    }
    check_data(event.kind, event.data, report);
    if event.kind == b"request/header" {
        check_defaults(event, report);
    }
    Reading::Known
}

/// `adapterDefaults` names keys of `config`. From v3 on it must name at least one.
fn check_defaults(event: &Event, report: &mut Report) {
    let header = event.field("header");
    let Some(defaults) = header.and_then(|it| it.get("adapterDefaults")) else { return };
    let config = header.and_then(|it| it.get("config"));
    let is_set = |key: &[u8]| config.is_some_and(|it| it.members().any(|(name, _)| name == key));
    let is_empty = report.version >= 3 && defaults.members().next().is_none();
    if is_empty || !defaults.members().all(|(key, _)| is_set(key)) {
        report.refuse(Cause::WrongValue, b"adapterDefaults");
    }
}

/// Whether it has a form from before DSH's first release, which DSH still converts.
fn is_prerelease(event: &Event) -> bool {
    let is_flat = matches!(event.kind, b"assistant/message" | b"tool/result")
        && event.field("content").is_some()
        && event.message().is_none();
    is_flat || vocabulary::is_prerelease(event.kind)
}

fn check_unknown_type(row: &Row, event: &Event, report: &mut Report) -> Reading {
    let joins_conversation = event.surface_op.is_some();
    if event.data.is_none() {
        report.refuse(Cause::MissingKey, b"data");
    }
    if report.version < 3 {
        let fix = (!joins_conversation).then_some(Fix::ParkEvent);
        let id = report.add(Cause::PluginEvent, Effect::RefusedAfterUpgrade, event.kind, fix);
        report.edit(id, Change::Park);
    }
    if event.ignorable.is_some() {
        return Reading::Foreign;
    }
    if report.version == NEWEST_FORMAT && vocabulary::is_in_dsh_namespace(event.kind) {
        report.add(Cause::UnfamiliarEvent, Effect::Unknown, event.kind, None);
        return if joins_conversation { Reading::Unfamiliar } else { Reading::Foreign };
    }
    let fix =
        (!joins_conversation && !vocabulary::is_retired(event.kind)).then_some(Fix::MarkIgnorable);
    let id = report.add(Cause::PluginEvent, Effect::WillNotOpen, event.kind, fix);
    report.edit(id, Change::add_member(row.root, "ignorable", "true"));
    Reading::Foreign
}

fn check_envelope(root: Value, report: &mut Report) {
    for (key, value) in root.members() {
        if !ENVELOPE.iter().any(|it| it.as_bytes() == key) {
            let id =
                report.add(Cause::UnexpectedKey, Effect::WillNotOpen, key, Some(Fix::DeleteKey));
            report.edit(id, Change::remove_member(key, value));
        }
    }
}

fn tables(report: &Report) -> [(&'static Table, Effect); 2] {
    [
        (Table::for_loading(report.version), Effect::WillNotOpen),
        (Table::strict(report.version), report.strict()),
    ]
}

fn check_data(kind: &[u8], data: Option<Value>, report: &mut Report) {
    let Some(data) = data else { return report.refuse(Cause::MissingKey, b"data") };
    let is_loaded = !(kind == b"agent/inbox/spliced" && report.is_inherited());
    for (table, effect) in
        tables(report).into_iter().filter(|(_, it)| is_loaded || *it != Effect::WillNotOpen)
    {
        table.check(kind, data, &mut |at, violation| {
            let (cause, name) = describe(at, violation);
            if is_early_prompt(kind, data, violation) && has_rows(report.version) {
                return;
            }
            match repair(kind, at, violation, report) {
                Some(Repair { cause, fix, change }) => {
                    let id = report.add(cause, effect, name, Some(fix));
                    report.edit(id, change);
                }
                None => _ = report.add(cause, effect, name, None),
            }
        });
    }
}

/// Early prompts have neither `id` nor `role`, and DSH gives them both.
fn is_early_prompt(kind: &[u8], data: Value, violation: Violation) -> bool {
    kind == b"user/message"
        && matches!(violation, Violation::Missing { key: "id" | "role" })
        && data.get("id").or(data.get("role")).is_none()
}

fn describe<'a>(at: Place<'a>, violation: Violation<'a>) -> (Cause, &'a [u8]) {
    match violation {
        Violation::Unexpected { key, .. } => (Cause::UnexpectedKey, key),
        Violation::Missing { key } => (Cause::MissingKey, key.as_bytes()),
        Violation::Wrong => (Cause::WrongValue, at.key),
    }
}

/// The edit for a violation that has a well-known cause.
struct Repair {
    cause: Cause,
    fix: Fix,
    change: Change,
}

fn repair(kind: &[u8], at: Place, violation: Violation, report: &Report) -> Option<Repair> {
    let repair = |cause, fix, change| Some(Repair { cause, fix, change });
    let (shape, whole) = at.within.unwrap_or(("", at.value));
    if shape == "Source"
        && report.version < 3
        && let Some(source) = plugin_source(whole, report.version)
    {
        return repair(Cause::InvalidSource, Fix::RewriteSource, Change::replace(whole, source));
    }
    let identified = |change| repair(Cause::MessageWithoutId, Fix::AddMessageId, change);
    let is_message = |value: Value| shape.ends_with("Message") && value.span() == whole.span();
    match violation {
        Violation::Missing { key: "id" } if is_message(at.value) => {
            identified(Change::add_member(whole, "id", &new_message_id(kind, whole, report.seq)))
        }
        Violation::Wrong
            if shape.ends_with("Message")
                && whole.get("id").is_some_and(|id| id.span() == at.value.span()) =>
        {
            identified(Change::replace(at.value, new_message_id(kind, whole, report.seq)))
        }
        Violation::Missing { key: "role" } if is_message(at.value) && shape == "UserMessage" => {
            identified(Change::add_member(whole, "role", r#""user""#))
        }
        Violation::Wrong
            if kind == b"subagent/descriptor" && at.key == b"version" && at.value.raw() == b"2" =>
        {
            repair(
                Cause::OldSubagentDescriptor,
                Fix::RaiseDescriptorVersion,
                Change::replace(at.value, "3"),
            )
        }
        // Deeper keys, such as those of `usage`, must agree with copies in other rows.
        Violation::Unexpected { key, value }
            if matches!(at.key, b"data" | b"message" | b"inserted" | b"source" | b"reason") =>
        {
            repair(Cause::UnexpectedKey, Fix::DeleteKey, Change::remove_member(key, value))
        }
        _ => None,
    }
}

/// An id as a JSON string. A result and its later replacements must get the same one.
pub(super) fn new_message_id(kind: &[u8], message: Value, seq: u64) -> String {
    let mut scanner = Scanner::default();
    let original = (kind == b"tool/result").then(|| {
        let op = scanner.scan(message.line()).ok()?.get("surfaceOp")?;
        op.get("start").or(op.get("startSeq"))?.count()
    });
    match original {
        Some(original) => format!(r#""dsh-vacuum-result-{}""#, original.unwrap_or(seq)),
        None => format!(r#""dsh-vacuum-message-{seq}-{}""#, message.span().start),
    }
}

/// A plugin's `source` in a form that the upgrade accepts, with as much of it as that allows.
/// `None` if it is of one of DSH's own kinds.
fn plugin_source(source: Value, version: u32) -> Option<Vec<u8>> {
    let kind = source.get("kind").filter(|it| it.string().is_some_and(|it| !it.is_empty()))?;
    let plugin = match kind.string()? {
        b"plugin" => {
            source.get("plugin").filter(|it| it.string().is_some_and(|it| it != b"compact"))?
        }
        other if vocabulary::is_source_kind(other) => return None,
        _ => kind,
    };
    let with = |keys: &[&str]| {
        let mut text = [br#"{"kind":"plugin","plugin":"#, plugin.raw()].concat();
        for (key, value) in keys.iter().filter_map(|key| Some((key, source.get(key)?))) {
            text.extend([b",\"", key.as_bytes(), b"\":", value.raw()].concat());
        }
        text.push(b'}');
        text
    };
    let choices: [&[&str]; 5] = [
        &["form", "summary", "sections"],
        &["form", "summary"],
        &["form", "sections"],
        &["form"],
        &["summary", "sections"],
    ];
    let mut scanner = Scanner::default();
    let table = Table::strict(version);
    choices
        .into_iter()
        .map(with)
        .find(|text| scanner.scan(text).is_ok_and(|it| table.allows("Source", it)))
}
