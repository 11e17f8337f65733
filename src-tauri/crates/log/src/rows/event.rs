//! An event's envelope.

use std::ops::Range;

use super::{Step, Stream, StreamRun};
use crate::json::Value;

/// An event that is not a fragment. `kind` is its `type`.
pub(crate) struct Event<'a> {
    pub kind: &'a [u8],
    pub time: i64,
    pub data: Option<Value<'a>>,
    pub ignorable: Option<Value<'a>>,
    pub surface_op: Option<Value<'a>>,
    pub sources: Option<Sources<'a>>,
    pub unknown_key: Option<&'a [u8]>,
    /// Only in a message or attempt of a stream log.
    pub stream: Stream<'a>,
}

/// An event's `sourceEventSeqs`.
#[derive(Clone, Copy)]
pub(crate) struct Sources<'a> {
    pub value: Value<'a>,
    /// The seqs in their order, neighbours merged. `None` if it is not a list of seqs and pairs.
    pub spans: Option<&'a [Range<u64>]>,
}

/// Buffers that are reused from one event to the next.
#[derive(Default)]
pub(super) struct Scratch {
    spans: Vec<Range<u64>>,
    runs: Vec<StreamRun>,
}

impl<'a> Event<'a> {
    /// Returns the value of `seq` too.
    #[inline(always)]
    pub(super) fn parse(
        root: Value<'a>,
        has_rows: bool,
        joined: &'a mut Vec<u8>,
        scratch: &'a mut Scratch,
    ) -> Option<(Value<'a>, Self)> {
        let ([kind, seq, time, data, surface_op, sources, ignorable], unknown_key) = root.fields([
            "type",
            "seq",
            "time",
            "data",
            "surfaceOp",
            "sourceEventSeqs",
            "ignorable",
        ]);
        let kind = kind?.string()?;
        let time = time?.integer()?;
        let Scratch { spans, runs } = scratch;
        let sources = sources.map(|value| Sources {
            value,
            spans: read_spans(value, spans).map(|()| spans.as_slice()),
        });
        let streams = !has_rows && matches!(kind, b"assistant/message" | b"assistant/attempt");
        let stream = match data.filter(|_| streams).and_then(|data| data.get("stream")) {
            Some(records) => Stream::read(records, joined, runs),
            None => Stream::default(),
        };
        Some((seq?, Self { kind, time, data, ignorable, surface_op, sources, unknown_key, stream }))
    }

    pub fn field(&self, key: &str) -> Option<Value<'a>> {
        self.data?.get(key)
    }

    pub fn step(&self) -> Option<Step> {
        Step::of(self.field("turn"), self.field("step"))
    }

    pub fn is_ignorable(&self) -> bool {
        self.ignorable.is_some_and(|flag| flag.raw() == b"true")
    }

    /// Whether the model's conversation is made of events like this one.
    pub fn is_surface(&self) -> bool {
        matches!(
            self.kind,
            b"user/message"
                | b"assistant/message"
                | b"tool/result"
                | b"system/message"
                | b"developer/message"
        )
    }

    /// The message of a surface event.
    pub fn message(&self) -> Option<Value<'a>> {
        if self.kind == b"user/message" { self.data } else { self.field("message") }
    }

    /// Whether no later fragment belongs to the model call before this event.
    pub fn ends_attempt(&self) -> bool {
        matches!(
            self.kind,
            b"assistant/message" | b"step/end" | b"turn/end" | b"llm/retry" | b"llm/retry-started"
        )
    }

    pub fn title(&self) -> Option<String> {
        (self.kind == b"session/title")
            .then(|| self.field("title")?.excerpt(crate::MAX_TITLE_CHARS))?
    }
}

fn read_spans(list: Value, spans: &mut Vec<Range<u64>>) -> Option<()> {
    spans.clear();
    for entry in list.items() {
        let span = match entry.count() {
            Some(seq) => seq..seq + 1,
            None => read_pair(entry)?,
        };
        push_span(spans, span);
    }
    list.is_array().then_some(())
}

fn read_pair(pair: Value) -> Option<Range<u64>> {
    let mut ends = pair.items();
    let (first, last) = (ends.next()?.count()?, ends.next()?.count()?);
    (first <= last && ends.next().is_none()).then_some(first..last + 1)
}

/// Appends `span`, merged with the last one if it continues it.
#[inline(always)]
pub(crate) fn push_span(spans: &mut Vec<Range<u64>>, span: Range<u64>) {
    match spans.last_mut() {
        Some(last) if last.end == span.start => last.end = span.end,
        _ => spans.push(span),
    }
}
