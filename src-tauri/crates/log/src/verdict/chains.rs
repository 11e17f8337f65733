//! Events that come in a fixed order: compactions, retries, commands, nested calls and titles.

use std::collections::{BTreeMap, BTreeSet};

use super::Cause;
use super::nesting::Nesting;
use super::report::Report;
use crate::json::Value;
use crate::rows::{Event, Step};

/// The fingerprint of a value. `None` if the key is absent.
type Id = Option<u64>;

/// What earlier events have started.
#[derive(Default)]
pub(super) struct Chains {
    compaction: Option<Compaction>,
    provider: Id,
    /// The last retry under each turn, step, provider and policy.
    retries: BTreeMap<[Id; 4], Retry>,
    /// Retries that have not started yet, by id and number.
    scheduled: BTreeMap<[Id; 2], Option<Step>>,
    commands: BTreeSet<Id>,
    command_seqs: BTreeSet<u64>,
    /// Nested calls by id: what their end must repeat, until it has come.
    dispatches: BTreeMap<Id, Option<[Id; 3]>>,
    children: BTreeSet<Id>,
    prompt_seqs: BTreeSet<u64>,
    header_seqs: BTreeSet<u64>,
}

struct Compaction {
    id: Id,
    command: Id,
    turn: Option<u64>,
    has_summary: bool,
    /// The row of a turn's start or end inside it. That is allowed if DSH was restarted meanwhile.
    crossed_at: Option<u64>,
}

struct Retry {
    id: Id,
    number: u64,
}

impl Chains {
    pub fn event(&mut self, event: &Event, nesting: &Nesting, report: &mut Report) {
        let id = |key| event.field(key).map(Value::fingerprint);
        let is_in_order = match event.kind {
            b"compaction/start" | b"compaction/summary" | b"compaction/end" => {
                self.compaction(event, nesting, report)
            }
            b"turn/start" | b"turn/end" => {
                if let Some(open) = &mut self.compaction {
                    open.crossed_at.get_or_insert(report.row);
                }
                true
            }
            b"session/end-seed" => {
                self.compaction = None;
                if event.field("inherited").is_some() {
                    self.children.clear();
                }
                true
            }
            b"user/message" => self.user_message(event, report),
            b"request/header" => {
                let provider =
                    event.field("header").and_then(|it| it.get("config")?.get("provider"));
                self.provider = provider.map(Value::fingerprint);
                self.header_seqs.insert(report.seq);
                true
            }
            b"llm/retry" => self.retry(event, nesting),
            b"llm/retry-started" => {
                self.scheduled.remove(&[id("retryId"), id("retry")]) == Some(event.step())
            }
            b"command/run" => {
                self.command_seqs.insert(report.seq);
                self.commands.insert(id("commandId"))
            }
            b"command/done" => {
                let is_success = event.field("kind").and_then(Value::string) == Some(b"success");
                let is_source =
                    |seq| is_success && seq < report.seq && !self.command_seqs.contains(&seq);
                let cites_well = event
                    .field("sourceEventSeq")
                    .is_none_or(|it| it.count().is_some_and(is_source));
                self.command_seqs.insert(report.seq);
                cites_well && self.commands.contains(&id("commandId"))
            }
            b"tool/code-dispatch-start" | b"tool/ptc-dispatch-start" => {
                let call = ["rootCallId", "parentCallId", "name"].map(id);
                self.dispatches.insert(id("subCallId"), Some(call)).is_none()
            }
            b"tool/code-dispatch" | b"tool/ptc-dispatch" => {
                let call = ["rootCallId", "parentCallId", "name"].map(id);
                self.dispatches.insert(id("subCallId"), None) == Some(Some(call))
            }
            b"subagent/catalog" => self.children.insert(id("childId")),
            _ => true,
        };
        if !is_in_order {
            report.refuse_strictly(Cause::BrokenChain, event.kind);
        }
        if !self.cites_well(event) {
            report.refuse_strictly(Cause::WrongReference, event.kind);
        }
    }

    fn compaction(&mut self, event: &Event, nesting: &Nesting, report: &mut Report) -> bool {
        let turn = event.field("turn").and_then(Value::count);
        if event.kind == b"compaction/start" {
            let id = |key| event.field(key).map(Value::fingerprint);
            let new = Compaction {
                id: id("compactionId"),
                command: id("sourceCommandId"),
                turn,
                has_summary: false,
                crossed_at: None,
            };
            return self.compaction.replace(new).is_none() && turn == nesting.turn;
        }
        let is_owned = self.owns(event.data, report);
        let Some(open) = &mut self.compaction else { return false };
        let is_in_turn = is_owned && open.turn == nesting.turn && open.crossed_at.is_none();
        if event.kind == b"compaction/summary" {
            return !std::mem::replace(&mut open.has_summary, true) && is_in_turn;
        }
        let is_complete = open.has_summary || event.field("error").is_some();
        let has_same_turn = event.field("turn").is_some() && turn == open.turn;
        self.compaction = None;
        is_in_turn && is_complete && has_same_turn
    }

    /// Whether `holder` names the open compaction. The upgrade of v0 fills in a missing id.
    fn owns(&self, holder: Option<Value>, report: &Report) -> bool {
        let id = |key| holder?.get(key).map(Value::fingerprint);
        self.compaction.as_ref().is_some_and(|open| {
            let is_filled_in = report.version == 0 && id("compactionId").is_none();
            (is_filled_in || open.id == id("compactionId")) && open.command == id("sourceCommandId")
        })
    }

    fn user_message(&mut self, event: &Event, report: &Report) -> bool {
        let source = event.field("source");
        let text = |key| source?.get(key)?.string();
        let is_checkpoint = match text("kind") {
            Some(b"user") => return self.prompt_seqs.insert(report.seq),
            Some(b"plugin") => text("plugin") == Some(b"compact"),
            kind => kind == Some(b"compact-checkpoint"),
        };
        !is_checkpoint
            || !event.surface_op.is_some_and(Value::is_object)
            || self.owns(source, report)
    }

    fn retry(&mut self, event: &Event, nesting: &Nesting) -> bool {
        let id = |key| event.field(key).map(Value::fingerprint);
        let number = event.field("retry").and_then(Value::count).unwrap_or(0);
        let chain = ["turn", "step", "provider", "policyKey"].map(id);
        let previous = self.retries.insert(chain, Retry { id: id("retryId"), number });
        self.scheduled.insert([id("retryId"), id("retry")], event.step());
        let follows =
            previous.map_or(number == 1, |it| it.number + 1 == number && it.id == id("retryId"));
        let current = nesting.turn.map(|turn| Step { turn, step: nesting.last_step });
        follows && current.is_some() && current == event.step() && id("provider") == self.provider
    }

    /// A title is made from distinct prompts of the user, and a tool change names a request header.
    fn cites_well(&self, event: &Event) -> bool {
        match event.kind {
            b"session/title" | b"session/title-llm-request" => {
                let mut seen = BTreeSet::new();
                let mut seqs = event.field("messageSeqs").into_iter().flat_map(Value::items);
                let are_prompts = seqs.all(|it| {
                    it.count()
                        .is_some_and(|seq| self.prompt_seqs.contains(&seq) && seen.insert(seq))
                });
                let is_users =
                    event.field("source").and_then(|it| it.get("kind")?.string()) == Some(b"user");
                are_prompts && (event.kind != b"session/title" || is_users == seen.is_empty())
            }
            b"developer/message" => event
                .field("headerSeq")
                .and_then(Value::count)
                .is_none_or(|seq| self.header_seqs.contains(&seq)),
            _ => true,
        }
    }

    pub fn finish(&mut self, report: &mut Report) {
        if let Some(row) = self.compaction.take().and_then(|open| open.crossed_at) {
            report.add_at(row, Cause::BrokenChain, report.strict(), b"compaction/start", None);
        }
    }
}
