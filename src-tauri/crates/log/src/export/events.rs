//! Turns the lines of a log into the entries of a conversation.

use std::collections::HashMap;

use super::entry::{Block, Entry, Gap};
use super::partial_reply::{self, PartialReply};
use crate::json::{Scanner, Value};

const BYTE_ORDER_MARK: &[u8] = b"\xef\xbb\xbf";

/// Takes lines one at a time. The caller drains `entries`.
#[derive(Default)]
pub(super) struct EventReader {
    pub entries: Vec<Entry>,
    scanner: Scanner,
    /// The fragment rows since the last reply. They are parsed only if no reply follows.
    fragments: Vec<u8>,
    /// The tool of each call in the last reply, by the call's id.
    calls: HashMap<String, String>,
    /// How many lines in a row could not be read.
    bad_lines: u64,
}

impl EventReader {
    pub fn line(&mut self, line: &[u8]) {
        if partial_reply::starts_like_fragment_row(line) {
            return self.keep_fragment_row(line);
        }
        let line = line.strip_prefix(BYTE_ORDER_MARK).unwrap_or(line);
        let mut scanner = std::mem::take(&mut self.scanner);
        match scanner.scan(line) {
            Ok(event) if event.is_object() => self.event(event),
            _ => self.bad_lines += u64::from(!line.trim_ascii().is_empty()),
        }
        self.scanner = scanner;
    }

    pub fn gap(&mut self, gap: Gap) {
        self.report_bad_lines();
        self.entries.push(Entry::Gap(gap));
    }

    pub fn finish(&mut self) {
        self.end_attempt();
        self.report_bad_lines();
    }

    fn keep_fragment_row(&mut self, line: &[u8]) {
        self.fragments.extend_from_slice(line);
        self.fragments.push(b'\n');
    }

    fn event(&mut self, event: Value) {
        self.report_bad_lines();
        let data = event.get("data").unwrap_or(event);
        // Only a prompt has no wrapper, apart from logs of before the first release.
        let message = data.get("message").unwrap_or(data);
        let is_replacement = event.get("surfaceOp").is_some_and(Value::is_object);
        let entry = match type_of(event) {
            b"session" => Entry::Start {
                project: text(event, "cwd"),
                created_ms: count(event, "createdAt"),
                format: count(event, "version").unwrap_or_default(),
            },
            b"turn/start" => {
                self.end_attempt();
                Entry::TurnStart { number: count(data, "turn"), time_ms: count(event, "time") }
            }
            b"turn/end" => {
                self.end_attempt();
                let reason = data.get("reason").and_then(|reason| text(reason, "kind"));
                Entry::TurnEnd { reason: reason.filter(|kind| kind != "completed") }
            }
            b"step/end" | b"llm/retry" => return self.end_attempt(),
            b"user/message" | b"steering/message" | b"system/message" => {
                return self.message(message, is_replacement);
            }
            b"assistant/message" => {
                self.entries.extend(is_replacement.then_some(Entry::Replacement));
                self.reply(message)
            }
            b"assistant/attempt" => {
                let mut reply = PartialReply::default();
                data.get("stream").into_iter().flat_map(Value::items).for_each(|it| reply.add(it));
                return self.entries.extend(reply.into_entry());
            }
            // The reply has the same call, unless it was lost.
            b"tool/call" if !self.calls.contains_key(&text(data, "callId").unwrap_or_default()) => {
                Entry::Reply(vec![tool_call(data)])
            }
            // A replacement is a shortened copy of an earlier result.
            b"tool/result" if !is_replacement => self.tool_result(message),
            b"compaction/summary" | b"compact/summary" => {
                Entry::Compaction(data.get("summary").map(blocks).unwrap_or_default())
            }
            kind if partial_reply::is_fragment_type(kind) => {
                return self.keep_fragment_row(event.line());
            }
            _ => return,
        };
        self.entries.push(entry);
    }

    fn message(&mut self, message: Value, is_replacement: bool) {
        let source = message.get("source").and_then(|it| text(it, "plugin").or(text(it, "kind")));
        let entry = match source {
            // It repeats the summary of the compaction before it.
            Some(source) if source == "compact" || source == "compact-checkpoint" => return,
            Some(source) if source != "user" => Entry::Context { source, blocks: content(message) },
            _ => Entry::Prompt(content(message)),
        };
        let is_system = text(message, "role").is_some_and(|role| role == "system");
        self.entries.extend((is_replacement && !is_system).then_some(Entry::Replacement));
        self.entries.push(entry);
    }

    fn reply(&mut self, message: Value) -> Entry {
        self.fragments.clear();
        let parts = message.get("content").into_iter().flat_map(Value::items);
        self.calls = parts.filter_map(|part| text(part, "id").zip(text(part, "name"))).collect();
        Entry::Reply(content(message))
    }

    fn tool_result(&self, message: Value) -> Entry {
        // Before v4 the result is wrapped in a block.
        let first = message.get("content").and_then(|content| content.items().next());
        let result = first.filter(|first| type_of(*first) == b"tool-result").unwrap_or(message);
        let call = text(result, "toolCallId").or_else(|| text(result, "callId"));
        Entry::ToolResult {
            tool: call.and_then(|call| self.calls.get(&call).cloned()),
            failed: result.get("isError").is_some_and(|flag| flag.raw() == b"true"),
            blocks: content(message),
        }
    }

    /// Fragments that no reply has followed are the only copy of their text.
    fn end_attempt(&mut self) {
        let mut reply = PartialReply::default();
        for row in self.fragments.split(|&byte| byte == b'\n').filter(|row| !row.is_empty()) {
            match self.scanner.scan(row) {
                Ok(row) => reply.add(row),
                Err(_) => self.bad_lines += 1,
            }
        }
        self.fragments.clear();
        self.entries.extend(reply.into_entry());
    }

    fn report_bad_lines(&mut self) {
        let lines = std::mem::take(&mut self.bad_lines);
        self.entries.extend((lines > 0).then_some(Entry::Gap(Gap::Lines(lines))));
    }
}

fn content(message: Value) -> Vec<Block> {
    message.get("content").map(blocks).unwrap_or_default()
}

fn blocks(content: Value) -> Vec<Block> {
    if let Some(text) = content.text() {
        return vec![Block::Text(text)];
    }
    let mut found = Vec::new();
    for part in content.items() {
        match (type_of(part), text(part, "text")) {
            (b"text", Some(text)) => found.push(Block::Text(text)),
            (b"reasoning", Some(text)) => found.push(Block::Reasoning(text)),
            (b"tool-call", _) => found.push(tool_call(part)),
            (b"tool-result", _) => found.extend(self::content(part)),
            _ => found.push(Block::Other {
                kind: text(part, "type").unwrap_or_default(),
                json: String::from_utf8_lossy(part.raw()).into(),
            }),
        }
    }
    found
}

fn tool_call(call: Value) -> Block {
    let as_text = |it: Value| it.text().unwrap_or_else(|| String::from_utf8_lossy(it.raw()).into());
    let arguments = call.get("arguments").map(as_text).unwrap_or_default();
    Block::ToolCall { tool: text(call, "name").unwrap_or_default(), arguments }
}

pub(super) fn type_of(object: Value<'_>) -> &[u8] {
    object.get("type").and_then(Value::string).unwrap_or_default()
}

fn text(object: Value, key: &str) -> Option<String> {
    object.get(key)?.text()
}

fn count(object: Value, key: &str) -> Option<u64> {
    object.get(key)?.count()
}
