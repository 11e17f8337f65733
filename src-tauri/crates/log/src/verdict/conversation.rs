//! The list of messages that the model is sent, and the events that replace parts of it.

use std::collections::{BTreeMap, BTreeSet};

use super::Cause;
use super::report::{EntryId, Report};
use crate::edit::{Change, FIRST_INSERTED_SEQ};
use crate::json::Value;
use crate::rows::Event;
use crate::rows::surface::{Node, NodeKind, Surface};

/// The surface of a log, as it will be once the missing tool results have been added.
pub(super) struct Conversation {
    surface: Surface,
    /// For each result, a fingerprint of all but its content. A replacement must keep that.
    results: BTreeMap<u64, u64>,
    /// The entry that inserts each missing result, in the order of their provisional seqs.
    inserted: Vec<EntryId>,
    /// Messages from which DSH has taken images out.
    offloaded: BTreeSet<u64>,
}

/// The messages that the model is sent at the end of the log.
pub(super) struct Sent {
    messages: BTreeSet<u64>,
    offloaded: BTreeSet<u64>,
}

impl Sent {
    pub fn has(&self, message: u64, cause: Cause) -> bool {
        self.messages.contains(&message)
            && !(cause == Cause::MissingImage && self.offloaded.contains(&message))
    }
}

impl Conversation {
    pub fn new(version: u32) -> Self {
        Self {
            surface: Surface::new(version),
            results: BTreeMap::new(),
            inserted: Vec::new(),
            offloaded: BTreeSet::new(),
        }
    }

    /// Appends a result that `entry` will insert. Returns the provisional seq that stands for it.
    pub fn insert_result(&mut self, entry: EntryId) -> u64 {
        let seq = FIRST_INSERTED_SEQ + self.inserted.len() as u64;
        self.inserted.push(entry);
        self.surface.push(Node { seq, kind: NodeKind::InsertedResult });
        seq
    }

    pub fn event(&mut self, event: &Event, report: &mut Report) {
        match event.kind {
            b"compaction/summary" | b"compaction/prune" => self.check_shadowed(event, report),
            b"image/offload" => {
                let targets = event.field("targets").into_iter().flat_map(Value::items);
                self.offloaded.extend(targets.filter_map(|it| it.get("seq")?.count()));
            }
            b"system/message"
                if self.surface.first().is_some_and(|it| it.kind != NodeKind::System) =>
            {
                report.refuse_strictly(Cause::WrongReference, event.kind);
            }
            _ => {}
        }
        let Ok(shadowed) = self.surface.apply(report.seq, event) else {
            report.refuse(Cause::WrongReference, event.kind);
            if event.is_surface() {
                self.surface.push(Node::of(report.seq, event));
            }
            return;
        };
        let original = shadowed.iter().filter_map(|node| self.results.remove(&node.seq)).last();
        if event.kind == b"tool/result" {
            let kept = fingerprint_around_content(event, report.version);
            self.results.insert(report.seq, kept);
            if original.is_some_and(|it| it != kept) {
                report.refuse(Cause::WrongReference, event.kind);
            }
        }
        if let Some((sources, op)) =
            event.sources.zip(event.surface_op).filter(|_| !shadowed.is_empty())
        {
            let cited = sources.spans.unwrap_or_default().iter().cloned().flatten();
            let inserted = shadowed.iter().filter(|it| it.is_inserted()).map(|it| it.seq);
            let end = op.get("end").or(op.get("endSeq"));
            self.cover_inserted(&shadowed, sources.value, cited.chain(inserted), end, report);
        }
    }

    /// A compaction lists exactly the messages of its range, and never the system prompt.
    fn check_shadowed(&self, event: &Event, report: &mut Report) {
        let Some((range, list)) = event.field("shadowedRange").zip(event.field("shadowedSeqs"))
        else {
            return;
        };
        let is_one_result = event.kind == b"compaction/prune";
        let span = self.surface.span(range.get("start"), range.get("end"), !is_one_result);
        let nodes = span.map_or(&[][..], |span| self.surface.nodes(span));
        let expected = nodes.iter().filter(|it| !it.is_inserted()).map(|it| Some(it.seq));
        let hides_prompt = nodes
            .first()
            .is_some_and(|it| it.kind == NodeKind::System && Some(it) == self.surface.first());
        if nodes.is_empty() || hides_prompt || !expected.eq(list.items().map(Value::count)) {
            return report.refuse_strictly(Cause::WrongReference, event.kind);
        }
        self.cover_inserted(nodes, list, nodes.iter().map(|it| it.seq), range.get("end"), report);
    }

    /// An event that replaces the call of an inserted result must name that result too.
    fn cover_inserted(
        &self,
        nodes: &[Node],
        list: Value,
        seqs: impl Iterator<Item = u64>,
        end: Option<Value>,
        report: &mut Report,
    ) {
        // These results all come or stay away together, so the first one's repair takes the edits.
        let Some(first) = nodes.iter().find(|it| it.is_inserted()).filter(|_| report.keeps_edits)
        else {
            return;
        };
        let entry = self.inserted[(first.seq - FIRST_INSERTED_SEQ) as usize];
        let seqs: Vec<String> = seqs.map(|seq| seq.to_string()).collect();
        report.edit(entry, Change::replace(list, format!("[{}]", seqs.join(","))));
        if let Some((end, last)) = end.zip(nodes.last()) {
            report.edit(entry, Change::replace(end, last.seq.to_string()));
        }
    }

    pub fn sent(self) -> Sent {
        Sent {
            messages: self.surface.nodes(..).iter().map(|it| it.seq).collect(),
            offloaded: self.offloaded,
        }
    }
}

/// The order of keys makes no difference.
fn fingerprint_around_content(event: &Event, version: u32) -> u64 {
    let message = event.message();
    let wrapper = message.filter(|_| version < 4).and_then(|it| it.get("content")?.items().next());
    let members = [event.data, message, wrapper].into_iter().flatten().flat_map(Value::members);
    let kept = members.filter(|(key, _)| !matches!(*key, b"message" | b"content"));
    kept.fold(0, |sum, (key, value)| {
        sum.wrapping_add(xxhash_rust::xxh3::xxh3_64_with_seed(key, value.fingerprint()))
    })
}
