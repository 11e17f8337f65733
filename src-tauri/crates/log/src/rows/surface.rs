//! The rules by which events join the conversation or replace a part of it.

use std::ops::{Range, RangeInclusive};
use std::slice::SliceIndex;

use super::Event;
use crate::json::Value;
use crate::{Rule, has_rows};

/// The messages that the model is sent, in order. DSH calls this list the surface.
/// The default is that of a row log.
#[derive(Default)]
pub(crate) struct Surface {
    version: u32,
    nodes: Vec<Node>,
}

/// One message of the surface.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Node {
    pub seq: u64,
    pub kind: NodeKind,
}

/// The kinds of message that the rules tell apart.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum NodeKind {
    System,
    ToolResult,
    /// A result that a repair will insert. No event of the log names it yet.
    InsertedResult,
    Other,
}

impl Node {
    pub fn of(seq: u64, event: &Event) -> Self {
        let kind = match event.kind {
            b"system/message" => NodeKind::System,
            b"tool/result" => NodeKind::ToolResult,
            _ => NodeKind::Other,
        };
        Self { seq, kind }
    }

    pub fn is_inserted(&self) -> bool {
        self.kind == NodeKind::InsertedResult
    }
}

impl Surface {
    pub fn new(version: u32) -> Self {
        Self { version, nodes: Vec::new() }
    }

    pub fn push(&mut self, node: Node) {
        self.nodes.push(node);
    }

    pub fn first(&self) -> Option<&Node> {
        self.nodes.first()
    }

    pub fn nodes(&self, places: impl SliceIndex<[Node], Output = [Node]>) -> &[Node] {
        &self.nodes[places]
    }

    /// The places from the message `start` to the message `end`. `with_inserted` takes in the
    /// inserted results that follow it, which must go wherever their calls go.
    pub fn span(
        &self,
        start: Option<Value>,
        end: Option<Value>,
        with_inserted: bool,
    ) -> Option<RangeInclusive<usize>> {
        let place = |seq: u64| self.nodes.iter().rposition(|node| node.seq == seq);
        let start = place(start?.count()?)?;
        let end = place(end?.count()?).filter(|&end| start <= end)?;
        let inserted =
            self.nodes[end + 1..].iter().take_while(|it| with_inserted && it.is_inserted());
        Some(start..=end + inserted.count())
    }

    /// Appends or replaces as `event` says, and returns what it replaced.
    /// Fails with the rule that the event breaks.
    pub fn apply(&mut self, seq: u64, event: &Event) -> Result<Vec<Node>, Rule> {
        if !event.is_surface() {
            let plain = event.surface_op.is_none() && event.sources.is_none();
            return if plain { Ok(Vec::new()) } else { Err(Rule::SurfaceOp) };
        }
        let op = event.surface_op.ok_or(Rule::SurfaceOp)?;
        let sources = self.sorted_sources(seq, event).ok_or(Rule::Sources)?;
        let node = Node::of(seq, event);
        if op.string() == Some(b"append") {
            self.nodes.push(node);
            return Ok(Vec::new());
        }
        let keys =
            if self.version < 3 { ["op", "start", "end"] } else { ["op", "startSeq", "endSeq"] };
        let ([Some(name), start @ Some(_), end @ Some(_)], None) = op.fields(keys) else {
            return Err(Rule::SurfaceOp);
        };
        if name.string() != Some(b"replace") {
            return Err(Rule::SurfaceOp);
        }
        let span = self.span(start, end, node.kind == NodeKind::Other).ok_or(Rule::Replacement)?;
        let shadowed = &self.nodes[span.clone()];
        let is_cited = |node: &Node| {
            let source = sources.get(sources.partition_point(|span| span.end <= node.seq));
            node.is_inserted() || source.is_some_and(|it| it.contains(&node.seq))
        };
        // A result replaces one result, and only a system prompt replaces the first one.
        let hides_prompt = *span.start() == 0 && shadowed[0].kind == NodeKind::System;
        let is_like_for_like = matches!(shadowed, [only] if only.kind == node.kind);
        let fits_kind = is_like_for_like || !(hides_prompt || node.kind == NodeKind::ToolResult);
        if !fits_kind || !shadowed.iter().all(is_cited) {
            return Err(Rule::Replacement);
        }
        Ok(self.nodes.splice(span, [node]).collect())
    }

    fn sorted_sources(&self, seq: u64, event: &Event) -> Option<Vec<Range<u64>>> {
        let Some(sources) = event.sources else { return Some(Vec::new()) };
        let is_reply = event.kind == b"assistant/message";
        let mut spans = sources.spans.filter(|_| !is_reply || has_rows(self.version))?.to_vec();
        spans.sort_unstable_by_key(|span| span.start);
        let unique = spans.windows(2).all(|pair| pair[0].end <= pair[1].start);
        let earlier = spans.last().map_or(is_reply, |last| last.end <= seq);
        (unique && earlier).then_some(spans)
    }
}
