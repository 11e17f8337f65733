//! The rules about references that DSH applies when it loads a row log.

use std::ops::Range;

use super::Event;
use crate::Rule;

/// The messages that the model is sent, in order. DSH calls this list the surface.
#[derive(Default)]
pub(crate) struct Surface {
    nodes: Vec<Node>,
}

struct Node {
    seq: u64,
    is_tool_result: bool,
}

impl Surface {
    /// Appends or replaces as `event` says. Fails with the rule that the event breaks.
    pub fn apply(&mut self, seq: u64, event: &Event) -> Result<(), Rule> {
        if !event.is_surface() {
            let plain = event.surface_op.is_none() && event.sources.is_none();
            return if plain { Ok(()) } else { Err(Rule::SurfaceOp) };
        }
        let op = event.surface_op.ok_or(Rule::SurfaceOp)?;
        let sources = sorted_sources(seq, event).ok_or(Rule::Sources)?;
        let node = Node { seq, is_tool_result: event.kind == b"tool/result" };
        if op.string() == Some(b"append") {
            self.nodes.push(node);
            return Ok(());
        }
        let ([Some(name), Some(start), Some(end)], None) = op.fields(["op", "start", "end"]) else {
            return Err(Rule::SurfaceOp);
        };
        if name.string() != Some(b"replace") {
            return Err(Rule::SurfaceOp);
        }
        let place = |seq: Option<u64>| self.nodes.iter().rposition(|node| Some(node.seq) == seq);
        let (start, end) = place(start.count()).zip(place(end.count())).ok_or(Rule::Replacement)?;
        let shadowed = self.nodes.get(start..=end).unwrap_or_default();
        let is_cited = |&Node { seq, .. }: &Node| {
            sources
                .get(sources.partition_point(|span| span.end <= seq))
                .is_some_and(|it| it.contains(&seq))
        };
        let fits_kind = !node.is_tool_result || matches!(shadowed, [only] if only.is_tool_result);
        if shadowed.is_empty() || !fits_kind || !shadowed.iter().all(is_cited) {
            return Err(Rule::Replacement);
        }
        self.nodes.splice(start..=end, [node]);
        Ok(())
    }
}

fn sorted_sources(seq: u64, event: &Event) -> Option<Vec<Range<u64>>> {
    let Some(sources) = event.sources else { return Some(Vec::new()) };
    let mut spans = sources.spans?.to_vec();
    spans.sort_unstable_by_key(|span| span.start);
    let unique = spans.windows(2).all(|pair| pair[0].end <= pair[1].start);
    let earlier = spans.last().map_or(event.kind == b"assistant/message", |last| last.end <= seq);
    (unique && earlier).then_some(spans)
}
