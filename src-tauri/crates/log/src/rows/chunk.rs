//! The fragments of a row log: `assistant/chunk` events and packed rows.

use super::{Body, Event, Members, ParsedLine};
use crate::json::{Value, push_integer};

/// The turn and step that an event belongs to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Step {
    pub turn: u64,
    pub step: u64,
}

impl Step {
    pub fn of(turn: Option<Value>, step: Option<Value>) -> Option<Self> {
        Some(Self { turn: turn?.count()?, step: step?.count()? })
    }

    /// Opens a fragment's `data`.
    pub fn write(self, out: &mut Vec<u8>) {
        out.extend_from_slice(br#","data":{"turn":"#);
        push_integer(out, self.turn);
        out.extend_from_slice(br#","step":"#);
        push_integer(out, self.step);
    }
}

/// The kind of block that a delta adds to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum DeltaKind {
    #[default]
    Text,
    Reasoning,
    ToolCall,
}

impl DeltaKind {
    pub fn of_block(name: &[u8]) -> Option<Self> {
        match name {
            b"text" => Some(Self::Text),
            b"reasoning" => Some(Self::Reasoning),
            b"tool-call" => Some(Self::ToolCall),
            _ => None,
        }
    }

    pub fn of_packed(name: &[u8]) -> Option<Self> {
        Self::of_block(name.strip_suffix(b"-chunks")?)
    }

    pub fn block_name(self) -> &'static [u8] {
        match self {
            Self::Text => b"text",
            Self::Reasoning => b"reasoning",
            Self::ToolCall => b"tool-call",
        }
    }

    /// The payload of this kind: `text` or, for a tool call, `call`.
    /// `None` if a key of another kind is present too.
    pub fn select<'a>(
        self,
        text: Option<Value<'a>>,
        call: Option<Value<'a>>,
        id: Option<Value>,
        name: Option<Value>,
    ) -> Option<Value<'a>> {
        match self {
            Self::ToolCall => call.filter(|_| text.is_none() && id.is_some()),
            _ => text.filter(|_| call.is_none() && id.is_none() && name.is_none()),
        }
    }
}

/// What the deltas of one run share. An absent `id` or `name` is empty; a present one never is.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct DeltaKey<S> {
    pub kind: DeltaKind,
    pub index: u64,
    pub id: S,
    pub name: S,
}

impl<S: AsRef<[u8]>> PartialEq for DeltaKey<S> {
    fn eq(&self, other: &Self) -> bool {
        // Most are empty, and `memcmp` is very slow on the dangling pointer of an empty vector.
        let same = |a: &[u8], b: &[u8]| a.len() == b.len() && (a.is_empty() || a == b);
        self.kind == other.kind
            && self.index == other.index
            && same(self.id.as_ref(), other.id.as_ref())
            && same(self.name.as_ref(), other.name.as_ref())
    }
}

impl<'a> DeltaKey<&'a [u8]> {
    pub fn regular(
        kind: DeltaKind,
        index: Option<Value>,
        id: Option<Value<'a>>,
        name: Option<Value<'a>>,
    ) -> Option<Self> {
        let absent_or_filled = |value: Option<Value<'a>>| match value {
            None => Some(&b""[..]),
            Some(value) => value.string().filter(|body| !body.is_empty()),
        };
        let (id, name) = (absent_or_filled(id)?, absent_or_filled(name)?);
        Some(Self { kind, index: index?.count()?, id, name })
    }

    pub fn owned(self) -> DeltaKey<Vec<u8>> {
        DeltaKey { kind: self.kind, index: self.index, id: self.id.into(), name: self.name.into() }
    }

    pub fn write(self, out: &mut Vec<u8>) {
        out.extend_from_slice(br#","index":"#);
        push_integer(out, self.index);
    }

    pub fn write_call(self, out: &mut Vec<u8>) {
        for (key, value) in [(&br#","id":""#[..], self.id), (br#","name":""#, self.name)] {
            if !value.is_empty() {
                out.extend_from_slice(key);
                out.extend_from_slice(value);
                out.push(b'"');
            }
        }
    }
}

impl DeltaKey<Vec<u8>> {
    pub fn borrowed(&self) -> DeltaKey<&[u8]> {
        DeltaKey { kind: self.kind, index: self.index, id: &self.id, name: &self.name }
    }
}

/// One regular delta, or the deltas of a packed row.
pub(crate) struct Deltas<'a> {
    pub step: Step,
    pub key: DeltaKey<&'a [u8]>,
    pub members: Members,
    pub joined: &'a [u8],
    pub packed: bool,
    /// The members with their quotes, and the delays between them, as lists without brackets.
    pub strings_raw: &'a [u8],
    pub delays_raw: &'a [u8],
}

/// A fragment that is not a regular delta.
pub(crate) struct Chunk<'a> {
    /// `None` if it does not say which step it belongs to.
    pub step: Option<Step>,
    pub index: Option<u64>,
    pub role: ChunkRole<'a>,
    pub last_time: i64,
    /// The time of its first token, if it is an irregular delta with one.
    pub token_time: Option<i64>,
    pub unknown_key: Option<&'a [u8]>,
}

/// What a fragment does in its reply.
pub(crate) enum ChunkRole<'a> {
    /// A `block-start` of a known kind, with exactly the expected keys.
    Start(DeltaKind),
    /// A `block-end` whose block holds nothing that deltas cannot.
    End(Block<&'a [u8]>),
    Finish,
    /// A packed row that DSH loads but will not upgrade.
    IrregularPacked,
    Unknown(&'a [u8]),
    Other,
}

/// The complete content of a block, as a `block-end` gives it.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Block<S> {
    pub kind: DeltaKind,
    pub id: S,
    pub name: S,
    pub text: S,
}

#[inline(always)]
pub(super) fn parse_packed<'a>(
    root: Value<'a>,
    kind: DeltaKind,
    joined: &'a mut Vec<u8>,
) -> Option<ParsedLine<'a>> {
    let ([_, seq, time, data], None) = root.fields(["type", "seq0", "time0", "data"]) else {
        return None;
    };
    let ([turn, step, index, delays, texts, id, name, args], None) =
        data?.fields(["turn", "step", "index", "dt", "texts", "id", "name", "args"])
    else {
        return None;
    };
    let delays = delays?;
    let strings = kind.select(texts, args, id, name)?;
    let members = Members::read(time?.integer()?, delays, strings, name.is_some(), joined)?;
    let step = Step::of(turn, step);
    let count = members.count;
    let body = match (step, DeltaKey::regular(kind, index, id, name)) {
        (Some(step), Some(key)) => Body::Deltas(Deltas {
            step,
            key,
            members,
            joined,
            packed: true,
            strings_raw: strings.items_raw(),
            delays_raw: delays.items_raw(),
        }),
        _ => Body::Chunk(Chunk {
            step,
            index: index.and_then(Value::count),
            role: ChunkRole::IrregularPacked,
            last_time: members.last.time,
            token_time: members.token.map(|token| token.time),
            unknown_key: None,
        }),
    };
    Some(ParsedLine { seq: seq?, events: count, body })
}

#[inline(always)]
pub(super) fn parse_single(event: Event) -> Body {
    let ([turn, step, chunk], unknown_data_key) =
        event.data.map_or(([None; 3], None), |data| data.fields(["turn", "step", "chunk"]));
    let cites = event.surface_op.is_some() || event.sources.is_some();
    let unknown_key =
        event.unknown_key.or(unknown_data_key).or(cites.then_some(b"sourceEventSeqs"));
    let exact = unknown_key.is_none() && event.ignorable.is_none();
    let step = Step::of(turn, step);
    if let Some(deltas) =
        chunk.filter(|_| exact).and_then(|it| regular_delta(it, step?, event.time))
    {
        return Body::Deltas(deltas);
    }
    let field = |key| chunk.and_then(|chunk| chunk.get(key));
    let kind = field("type").and_then(Value::string).unwrap_or_default();
    let exact_chunk = chunk.filter(|_| exact);
    let has_text = |key| field(key).and_then(Value::string).is_some_and(|body| !body.is_empty());
    let is_delta = matches!(kind, b"text-delta" | b"reasoning-delta" | b"tool-call-delta");
    let is_token = is_delta && (has_text("text") || has_text("argumentsDelta") || has_text("name"));
    let role = match kind {
        b"block-start" => {
            exact_chunk.and_then(exact_start).map_or(ChunkRole::Other, ChunkRole::Start)
        }
        b"block-end" => exact_chunk.and_then(exact_end).map_or(ChunkRole::Other, ChunkRole::End),
        b"finish" => ChunkRole::Finish,
        _ if is_delta || kind == b"usage" => ChunkRole::Other,
        _ => ChunkRole::Unknown(kind),
    };
    Body::Chunk(Chunk {
        step,
        index: field("index").and_then(Value::count),
        role,
        last_time: event.time,
        token_time: is_token.then_some(event.time),
        unknown_key,
    })
}

fn regular_delta(chunk: Value, step: Step, time: i64) -> Option<Deltas> {
    let ([kind, index, text, id, name, arguments], None) =
        chunk.fields(["type", "index", "text", "id", "name", "argumentsDelta"])
    else {
        return None;
    };
    let kind = DeltaKind::of_block(kind?.string()?.strip_suffix(b"-delta")?)?;
    let string = kind.select(text, arguments, id, name)?;
    let joined = string.string()?;
    Some(Deltas {
        step,
        key: DeltaKey::regular(kind, index, id, name)?,
        members: Members::single(time, joined, name.is_some()),
        joined,
        packed: false,
        strings_raw: string.raw(),
        delays_raw: b"",
    })
}

fn exact_start(chunk: Value) -> Option<DeltaKind> {
    let ([_, index, kind], None) = chunk.fields(["type", "index", "blockType"]) else {
        return None;
    };
    index?.count()?;
    DeltaKind::of_block(kind?.string()?)
}

fn exact_end<'a>(chunk: Value<'a>) -> Option<Block<&'a [u8]>> {
    let ([_, index, block], None) = chunk.fields(["type", "index", "block"]) else { return None };
    let ([kind, text, id, name, arguments], None) =
        block?.fields(["type", "text", "id", "name", "arguments"])
    else {
        return None;
    };
    let kind = DeltaKind::of_block(kind?.string()?)?;
    let text = kind.select(text, arguments, id, name)?.string()?;
    let DeltaKey { id, name, .. } = DeltaKey::regular(kind, index, id, name)?;
    (kind != DeltaKind::ToolCall || !name.is_empty()).then_some(Block { kind, id, name, text })
}
