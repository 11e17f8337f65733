//! Adds up the fragments of a reply as DSH does. The upgrade demands that the message says the same.

use std::collections::BTreeMap;
use std::ops::Range;

use super::Cause;
use super::report::Report;
use crate::json::{Scanner, Value, is_blank, is_same_string, surrogate_escapes};
use crate::rows::{DeltaKey, DeltaKind, Event, Row};

/// What the fragments of one model call add up to.
#[derive(Default)]
pub(super) struct Reply {
    /// In the order of their first mention.
    blocks: Vec<Block>,
    places: BTreeMap<Option<u64>, usize>,
    /// The block that the last fragment belonged to.
    current: usize,
    has_fragments: bool,
    usage: Option<Vec<u8>>,
    replay_state: Option<Vec<u8>>,
    hit_token_limit: bool,
}

/// One block of a reply. Strings are raw bodies.
#[derive(Default)]
pub(super) struct Block {
    index: Option<u64>,
    kind: Option<DeltaKind>,
    id: Vec<u8>,
    name: Vec<u8>,
    pub text: Vec<u8>,
    /// The JSON of its `block-end`, which overrules the deltas.
    ended: Option<Vec<u8>>,
    /// Where its fragments spell it out. Noted only for a repair.
    pub ids: Vec<Site>,
    pub empty_names: Vec<Site>,
    /// Each escaped surrogate in its deltas, in order.
    pub surrogates: Vec<Site>,
    pub lone_surrogates_in_end: Vec<Site>,
}

/// Part of the row that starts with `seq`.
pub(super) struct Site {
    pub seq: u64,
    pub span: Range<usize>,
}

impl Reply {
    /// Reads `data.stream`. If DSH reads it too, each run must be valid.
    pub fn of_stream(event: &Event, is_read: bool, report: &mut Report) -> Self {
        let mut reply = Self::default();
        let mut runs = event.stream.runs.iter().peekable();
        for record in event.field("stream").into_iter().flat_map(Value::items) {
            let run = runs.next_if(|run| record.span().contains(&run.parts[0].0.start));
            if let Some((run, key)) = run.and_then(|run| Some((run, run_key(record)?))) {
                reply.add_deltas(key, event.stream.joined(run));
                if report.keeps_edits {
                    reply.block(Some(key.index)).note(record, report.seq);
                }
            } else if let Some(chunk) = record.get("chunk") {
                reply.add_chunk(chunk, report);
            } else if is_read {
                report.refuse_strictly(Cause::WrongValue, b"stream");
            }
        }
        reply
    }

    #[inline]
    pub fn add_deltas(&mut self, key: DeltaKey<&[u8]>, joined: &[u8]) {
        self.has_fragments = true;
        let block = self.block(Some(key.index));
        block.kind.get_or_insert(key.kind);
        block.text.extend_from_slice(joined);
        if key.kind == DeltaKind::ToolCall {
            key.id.clone_into(&mut block.id);
            if !key.name.is_empty() {
                key.name.clone_into(&mut block.name);
            }
        }
    }

    /// Notes where a row of regular deltas spells out its block.
    pub fn note_row(&mut self, row: &Row, index: u64) {
        if let Some(data) = row.root.get("data") {
            self.block(Some(index)).note(data.get("chunk").unwrap_or(data), row.seq);
        }
    }

    /// Adds the `data` of a packed tool call with an empty `id` or `name`.
    pub fn add_irregular_run(&mut self, data: Value, report: &Report) {
        let members = data.get("args").into_iter().flat_map(Value::items).filter_map(Value::string);
        self.add_delta(DeltaKind::ToolCall, data, &members.collect::<Vec<_>>().concat(), report);
    }

    pub fn add_chunk(&mut self, chunk: Value, report: &Report) {
        self.has_fragments = true;
        let text = |key| chunk.get(key).and_then(Value::string).unwrap_or_default();
        let json = |key| chunk.get(key).map(|it| it.raw().to_vec());
        let index = chunk.get("index").and_then(Value::count);
        match text("type") {
            b"block-start" => {
                let block = self.block(index);
                block.kind = block.kind.or(DeltaKind::of_block(text("blockType")));
            }
            b"block-end" => {
                let block = self.block(index);
                let Some(whole) = chunk.get("block").filter(|_| block.ended.is_none()) else {
                    return;
                };
                block.kind = whole.get("type").and_then(|it| DeltaKind::of_block(it.string()?));
                block.ended = Some(whole.raw().to_vec());
                if report.keeps_edits {
                    block.note_call(whole, report.seq);
                    let lone = surrogate_escapes(whole).filter(|it| it.is_lone);
                    block
                        .lone_surrogates_in_end
                        .extend(lone.map(|it| Site { seq: report.seq, span: it.span }));
                }
            }
            b"usage" => self.usage = json("usage"),
            b"finish" => {
                let reason = chunk.get("reason").and_then(|it| it.get("kind")?.string());
                self.hit_token_limit = reason == Some(b"max-tokens");
                self.replay_state = json("replayState");
            }
            b"tool-call-delta" => {
                self.add_delta(DeltaKind::ToolCall, chunk, text("argumentsDelta"), report)
            }
            b"text-delta" => self.add_delta(DeltaKind::Text, chunk, text("text"), report),
            b"reasoning-delta" => self.add_delta(DeltaKind::Reasoning, chunk, text("text"), report),
            _ => {}
        }
    }

    fn add_delta(&mut self, kind: DeltaKind, holder: Value, joined: &[u8], report: &Report) {
        let text = |key| holder.get(key).and_then(Value::string).unwrap_or_default();
        let Some(index) = holder.get("index").and_then(Value::count) else { return };
        self.add_deltas(DeltaKey { kind, index, id: text("id"), name: text("name") }, joined);
        if report.keeps_edits {
            self.block(Some(index)).note(holder, report.seq);
        }
    }

    #[inline]
    fn block(&mut self, index: Option<u64>) -> &mut Block {
        if self.blocks.get(self.current).is_none_or(|block| block.index != index) {
            self.current = *self.places.entry(index).or_insert(self.blocks.len());
            if self.current == self.blocks.len() {
                self.blocks.push(Block { index, ..Block::default() });
            }
        }
        &mut self.blocks[self.current]
    }

    /// The blocks that the message `event` should have, in order.
    pub fn blocks_of(&self, event: &Event) -> impl Iterator<Item = &Block> {
        let is_interrupted = event.field("interrupted").is_some_and(|it| it.raw() == b"true");
        self.blocks.iter().filter(move |block| match block.kind {
            Some(DeltaKind::ToolCall) => !is_interrupted && !self.hit_token_limit,
            Some(_) => !is_interrupted || !block.is_blank(),
            None => !is_interrupted,
        })
    }

    pub fn compare(&self, event: &Event, report: &mut Report) {
        let Some(message) = event.message().filter(|_| self.has_fragments && event.is_surface())
        else {
            return;
        };
        let mut content = message.get("content").into_iter().flat_map(Value::items);
        let has_same_blocks =
            self.blocks_of(event).all(|block| content.next().is_some_and(|it| block.is(it)));
        let replay_state = message.get("source").and_then(|it| it.get("replayState"));
        let differing: &[u8] = if !has_same_blocks || content.next().is_some() {
            b"content"
        } else if !is_same(event.field("usage"), self.usage.as_deref()) {
            b"usage"
        } else if !self.has_replay_state(replay_state) {
            b"replayState"
        } else {
            return;
        };
        report.refuse_strictly(Cause::ReplyDisagrees, differing);
    }

    /// DSH discards a state that lists other blocks, and rebuilds one whose calls it cuts off.
    fn has_replay_state(&self, found: Option<Value>) -> bool {
        let mut scanner = Scanner::default();
        let state = self.replay_state.as_deref().and_then(|json| scanner.scan(json).ok());
        let cuts_calls = self.hit_token_limit
            && self.blocks.iter().any(|it| it.kind == Some(DeltaKind::ToolCall));
        match state.and_then(|it| it.get("blocks")) {
            Some(blocks) if blocks.items().count() != self.blocks.len() => found.is_none(),
            Some(_) if cuts_calls => found.is_some_and(|it| it.get("response").is_some()),
            _ => is_same(found, self.replay_state.as_deref()),
        }
    }
}

impl Block {
    fn is(&self, block: Value) -> bool {
        if let Some(ended) = &self.ended {
            return block.is_same_as_text(ended);
        }
        let has = |key, text: &[u8]| {
            block.get(key).and_then(Value::string).is_some_and(|it| is_same_string(it, text))
        };
        let keys = block.members().count();
        match self.kind {
            None => false,
            Some(kind) if !has("type", kind.block_name()) => false,
            Some(DeltaKind::ToolCall) => {
                keys == 4
                    && has("id", &self.id)
                    && has("name", &self.name)
                    && has("arguments", &self.text)
            }
            Some(_) => keys == 2 && has("text", &self.text),
        }
    }

    fn is_blank(&self) -> bool {
        let mut scanner = Scanner::default();
        let ended =
            self.ended.as_deref().and_then(|json| scanner.scan(json).ok()?.get("text")?.string());
        is_blank(ended.unwrap_or(&self.text))
    }

    /// `holder` is a delta or a run.
    fn note(&mut self, holder: Value, seq: u64) {
        self.note_call(holder, seq);
        let payloads = ["text", "texts", "argumentsDelta", "args"]
            .into_iter()
            .filter_map(|key| holder.get(key));
        self.surrogates
            .extend(payloads.flat_map(surrogate_escapes).map(|it| Site { seq, span: it.span }));
    }

    fn note_call(&mut self, holder: Value, seq: u64) {
        let site = |value: Value| Site { seq, span: value.span() };
        self.ids.extend(holder.get("id").map(site));
        self.empty_names.extend(holder.get("name").filter(|it| it.raw() == b"\"\"").map(site));
    }
}

fn run_key(record: Value<'_>) -> Option<DeltaKey<&[u8]>> {
    let kind = DeltaKind::of_packed(record.get("type")?.string()?)?;
    DeltaKey::regular(kind, record.get("index"), record.get("id"), record.get("name"))
}

fn is_same(value: Option<Value>, json: Option<&[u8]>) -> bool {
    value.map_or(json.is_none(), |value| json.is_some_and(|json| value.is_same_as_text(json)))
}
