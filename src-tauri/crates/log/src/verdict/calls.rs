//! Tool calls: the model's message announces each, `tool/call` starts it, `tool/result` ends it.

use std::collections::BTreeMap;

use super::conversation::Conversation;
use super::reply::{Block, Reply};
use super::report::{EntryId, Report};
use super::{Cause, Effect, Issue, sent};
use crate::edit::{Change, Fix, MissingResult, NOT_STARTED_TEXT};
use crate::json::{Value, is_same_string};
use crate::obstacle::excerpt;
use crate::rows::{Event, Step};

const UNKNOWN_NAME: &str = r#""unknown""#;

/// The calls of the open step that have no result yet.
#[derive(Default)]
pub(super) struct Calls {
    open: Vec<Call>,
    /// By the seq of the result, since a replacement of it needs the new id too.
    renamed_results: BTreeMap<u64, Rename>,
}

struct Call {
    /// Raw string bodies, as the message has them.
    id: Vec<u8>,
    name: Vec<u8>,
    arguments: Vec<u8>,
    step: Option<Step>,
    message_seq: u64,
    message_row: u64,
    /// The seq of its `tool/call`.
    started_at: Option<u64>,
    rename: Option<Rename>,
    /// The repair that replaces lone surrogates in its message, and so in its arguments.
    surrogates: Option<EntryId>,
}

#[derive(Clone)]
struct Rename {
    entry: EntryId,
    /// The body of the new id. `None` if only the name was empty.
    id: Option<String>,
}

impl Calls {
    pub fn event(
        &mut self,
        event: &Event,
        reply: Option<&Reply>,
        surrogates: Option<EntryId>,
        conversation: &mut Conversation,
        report: &mut Report,
    ) {
        match event.kind {
            b"assistant/message" => self.announce(event, reply, surrogates, report),
            b"tool/call" => self.start(event, report),
            b"tool/result" => self.end(event, report),
            b"step/end" => {
                for call in std::mem::take(&mut self.open) {
                    call.add_result(event, conversation, report);
                }
            }
            // These can only have been announced outside a step, which is reported elsewhere.
            b"turn/start" | b"turn/end" => self.open.clear(),
            _ => {}
        }
    }

    fn announce(
        &mut self,
        event: &Event,
        reply: Option<&Reply>,
        surrogates: Option<EntryId>,
        report: &mut Report,
    ) {
        let content = event.message().and_then(|it| it.get("content"));
        let mut fragments = reply.into_iter().flat_map(|reply| reply.blocks_of(event));
        for (place, block) in content.into_iter().flat_map(Value::items).enumerate() {
            let fragments = fragments.next();
            if text(Some(block), "type") != b"tool-call" {
                continue;
            }
            let mut call = Call {
                id: text(Some(block), "id").to_vec(),
                name: text(Some(block), "name").to_vec(),
                arguments: raw(Some(block), "arguments").to_vec(),
                step: event.step(),
                message_seq: report.seq,
                message_row: report.row,
                started_at: None,
                rename: None,
                surrogates,
            };
            call.rename = self.rename(&call, block, place, report);
            if let Some(rename) = &call.rename {
                rename.edit_call(block, "id", report);
                fragments.inspect(|it| rename.edit_fragments(it, call.name.is_empty(), report));
            }
            self.open.push(call);
        }
    }

    fn rename(
        &self,
        call: &Call,
        block: Value,
        place: usize,
        report: &mut Report,
    ) -> Option<Rename> {
        if block.get("id").and_then(Value::string).is_none() {
            report.refuse_strictly(Cause::MissingKey, b"id");
            return None;
        }
        let new_id = || Some(format!("call_vacuum_{}_{place}", report.seq));
        let (cause, effect, id) = if call.id.is_empty() {
            (Cause::EmptyCall, Effect::WillNotOpen, new_id())
        } else if self.open.iter().any(|it| it.id == call.id) {
            (Cause::RepeatedCallId, report.strict(), new_id())
        } else if report.version < 3 && raw(Some(block), "name") == b"\"\"" {
            (Cause::EmptyCall, report.strict(), None)
        } else {
            return None;
        };
        Some(Rename { entry: report.add(cause, effect, &call.id, Some(Fix::RenameCall)), id })
    }

    fn start(&mut self, event: &Event, report: &mut Report) {
        let id = text(event.data, "callId");
        let waiting = || {
            self.open.iter().enumerate().filter(|(_, it)| it.id == id && it.started_at.is_none())
        };
        let is_same = |call: &Call| {
            is_same_string(&call.name, text(event.data, "name"))
                && is_same_string(&call.arguments, raw(event.data, "arguments"))
        };
        let exact = waiting().find(|(_, call)| is_same(call));
        if exact.is_none() {
            report.refuse_strictly(Cause::UnmatchedCall, id);
        }
        let Some(((place, _), data)) = exact.or(waiting().next()).zip(event.data) else { return };
        let call = &mut self.open[place];
        call.started_at = Some(report.seq);
        call.rename.iter().for_each(|rename| rename.edit_call(data, "callId", report));
        if let Some((entry, arguments)) = call.surrogates.zip(data.get("arguments")) {
            sent::replace_surrogates(entry, arguments, report);
        }
    }

    fn end(&mut self, event: &Event, report: &mut Report) {
        let message = event.message();
        let holder = result_holder(event, report.version);
        let id = text(message.and_then(|it| it.get("source")), "callId");
        let is_error = raw(holder, "isError") == b"true";
        if id != text(holder, "toolCallId") {
            report.refuse(Cause::UnmatchedCall, id);
        }
        if event.field("error").is_some() && !is_error {
            let effect = if report.version < 3 { report.strict() } else { Effect::WillNotOpen };
            report.add(Cause::WrongValue, effect, b"isError", None);
        }
        let rename = match event.surface_op.filter(|op| op.is_object()) {
            Some(op) => {
                let original = op.get("start").or(op.get("startSeq")).and_then(Value::count);
                original.and_then(|seq| self.renamed_results.remove(&seq))
            }
            None => self.take_call(event, id, is_error, report).and_then(|call| call.rename),
        };
        match rename {
            Some(rename) => {
                rename.edit_result(event, id, report);
                self.renamed_results.insert(report.seq, rename);
            }
            None if id.is_empty() => report.refuse(Cause::EmptyCall, id),
            None => {}
        }
    }

    /// Where ids repeat, the result belongs to the call that it cites.
    fn take_call(
        &mut self,
        event: &Event,
        id: &[u8],
        is_error: bool,
        report: &mut Report,
    ) -> Option<Call> {
        let cited = event.sources.and_then(|it| Some(it.spans?.first()?.start));
        let place = (self.open.iter().position(|it| it.id == id && it.started_at == cited))
            .or_else(|| self.open.iter().position(|it| it.id == id));
        let call = place.map(|place| self.open.remove(place));
        let is_matched = call.as_ref().is_some_and(|it| {
            it.started_at.is_some() || (is_error && says_not_started(event, id, report.version))
        });
        if !is_matched {
            report.refuse_strictly(Cause::UnmatchedCall, id);
        }
        call
    }
}

impl Call {
    /// Reports that the step ends without this call's result.
    fn add_result(self, step_end: &Event, conversation: &mut Conversation, report: &mut Report) {
        let step = self.step.filter(|_| self.step == step_end.step());
        let issue = Issue {
            cause: Cause::UnansweredCall,
            effect: report.strict(),
            row: self.message_row,
            name: excerpt(&self.id),
            count: 1,
            fix: step.map(|_| Fix::AddResult),
        };
        let entry = report.add_while_sent(self.message_seq, issue);
        let Some(step) = step else { return };
        let seq = conversation.insert_result(entry);
        // The result has the new id, so it cannot come without the renaming.
        let renamed = self.rename.as_ref().and_then(|it| Some((it.entry, it.id.as_ref()?)));
        let call_id = renamed.map_or(self.id.as_slice(), |(_, id)| id.as_bytes());
        if let Some((rename, _)) = renamed {
            report.require(entry, rename);
        }
        let result = MissingResult {
            seq,
            time: step_end.time,
            step,
            call_id,
            started_at: self.started_at,
            number: report.seq,
        };
        report.edit(entry, Change::Insert { seq, line: result.line(report.version) });
    }
}

impl Rename {
    fn set_id(&self, value: Option<Value>, report: &mut Report) {
        if let Some((value, id)) = value.zip(self.id.as_ref()) {
            report.edit(self.entry, Change::replace(value, format!("\"{id}\"")));
        }
    }

    fn edit_call(&self, holder: Value, id_key: &str, report: &mut Report) {
        self.set_id(holder.get(id_key), report);
        if let Some(name) = holder.get("name").filter(|it| it.raw() == b"\"\"") {
            report.edit(self.entry, Change::replace(name, UNKNOWN_NAME));
        }
    }

    fn edit_fragments(&self, block: &Block, lacks_name: bool, report: &mut Report) {
        let ids = self
            .id
            .iter()
            .flat_map(|id| block.ids.iter().map(move |site| (site, format!("\"{id}\""))));
        let names =
            block.empty_names.iter().filter(|_| lacks_name).map(|site| (site, UNKNOWN_NAME.into()));
        for (site, text) in ids.chain(names) {
            report.edit_at(
                self.entry,
                site.seq,
                Change::Replace { span: site.span.clone(), text: text.into() },
            );
        }
    }

    fn edit_result(&self, event: &Event, old_id: &[u8], report: &mut Report) {
        let message = event.message();
        self.set_id(message.and_then(|it| it.get("source")?.get("callId")), report);
        self.set_id(
            result_holder(event, report.version).and_then(|it| it.get("toolCallId")),
            report,
        );
        // The id of a result that DSH added after a crash repeats the call's id.
        if let Some((own_id, new_id)) = message.and_then(|it| it.get("id")).zip(self.id.as_ref())
            && let Some(number) = number_in_id(own_id, b"interrupted", old_id)
        {
            report.edit(
                self.entry,
                Change::replace(own_id, format!("\"interrupted-tool-result-{new_id}-{number}\"")),
            );
        }
    }
}

/// The object with a result's `toolCallId`, `isError` and `content`. Before v4 it is a block.
fn result_holder<'a>(event: &Event<'a>, version: u32) -> Option<Value<'a>> {
    if version < 4 { event.message()?.get("content")?.items().next() } else { event.message() }
}

/// Whether it is exactly the result that DSH gives a call which never started.
fn says_not_started(event: &Event, call_id: &[u8], version: u32) -> bool {
    let error = event.field("error");
    let own_id = event.message().and_then(|it| it.get("id"));
    let is_from = |origin| own_id.and_then(|it| number_in_id(it, origin, call_id)).is_some();
    let block = result_holder(event, version).and_then(|it| it.get("content")?.items().next());
    text(error, "name") == b"ToolNotStartedError"
        && text(error, "code") == b"TOOL_NOT_STARTED"
        && event.sources.is_none()
        && (is_from(b"forked")
            || (is_from(b"interrupted") && text(block, "text") == NOT_STARTED_TEXT.as_bytes()))
}

/// The number that ends the id `<origin>-tool-result-<call id>-<number>`.
fn number_in_id(id: Value, origin: &[u8], call_id: &[u8]) -> Option<u64> {
    let digits = id.string()?.strip_prefix(&*[origin, b"-tool-result-", call_id, b"-"].concat())?;
    str::from_utf8(digits).ok()?.parse().ok()
}

/// The body of a string. Empty if there is none.
fn text<'a>(holder: Option<Value<'a>>, key: &str) -> &'a [u8] {
    holder.and_then(|it| it.get(key)?.string()).unwrap_or_default()
}

fn raw<'a>(holder: Option<Value<'a>>, key: &str) -> &'a [u8] {
    holder.and_then(|it| it.get(key)).map_or(&[], Value::raw)
}
