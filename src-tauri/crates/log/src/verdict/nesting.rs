//! Turns and steps: they are numbered from 1, nest, and hold the events that name them.

use super::report::Report;
use super::{Cause, Effect};
use crate::NEWEST_FORMAT;
use crate::edit::{Change, Fix};
use crate::json::Value;
use crate::rows::{Event, Step};

/// The open turn and step.
#[derive(Default)]
pub(super) struct Nesting {
    pub turn: Option<u64>,
    step: Option<u64>,
    last_turn: u64,
    /// The last step that started in this turn.
    pub last_step: u64,
    /// The step as DSH's token meter sees it. The meter ignores turns.
    metered: Option<Option<Step>>,
    /// Whether the row before this one queued a prompt for the next turn.
    follows_queued_prompt: bool,
    has_had_step: bool,
    early_message: Option<EarlyMessage>,
    system_prompt: u64,
}

/// The first message of a log, if no step has started before it.
struct EarlyMessage {
    row: u64,
    seq: u64,
    turn: Option<u64>,
}

impl Nesting {
    #[inline]
    pub fn is_open(&self, step: Option<Step>) -> bool {
        step.is_some_and(|it| (Some(it.turn), Some(it.step)) == (self.turn, self.step))
    }

    /// Notes a row that means nothing for turns and steps.
    #[inline]
    pub fn pass_over(&mut self) {
        self.follows_queued_prompt = false;
    }

    pub fn event(&mut self, event: &Event, report: &mut Report) {
        let is_append = || event.surface_op.and_then(Value::string) == Some(b"append");
        let is_in_place = match event.kind {
            b"turn/start" | b"turn/end" | b"step/start" | b"step/end" => {
                if !self.boundary(event, report) {
                    report.refuse_strictly(Cause::BrokenNesting, event.kind);
                }
                true
            }
            b"tool/result" if !is_append() => self.turn.is_some(),
            b"assistant/message" | b"assistant/attempt" | b"system/message"
            | b"developer/message" | b"tool/call" | b"tool/result" => self.is_open(event.step()),
            b"request/header" if report.version < 3 && self.changes_prompt(event) => {
                self.step.is_some()
            }
            b"request/header" | b"request/context" => self.turn.is_some(),
            kind if kind.starts_with(b"tool/") => self.turn.is_some(),
            _ => true,
        };
        if !is_in_place {
            report.refuse_strictly(Cause::OutsideStep, event.kind);
        }
        if report.version < NEWEST_FORMAT {
            self.meter(event, report);
        }
        if report.version < 3 && !self.has_had_step && event.is_surface() {
            self.early_message.get_or_insert(EarlyMessage {
                row: report.row,
                seq: report.seq,
                turn: self.turn,
            });
        }
        self.follows_queued_prompt = event.kind == b"agent/inbox/spliced"
            && event.field("target").and_then(Value::string) == Some(b"next-turn")
            && event.field("inserted").is_some_and(|it| it.items().next().is_some());
    }

    /// Whether the start or end is in order. Either way it takes effect, so one mistake counts once.
    fn boundary(&mut self, event: &Event, report: &mut Report) -> bool {
        let turn = event.field("turn").and_then(Value::count);
        let is_in_turn = turn.is_some() && turn == self.turn;
        match event.kind {
            b"turn/start" => {
                // Old hosts left a turn open when they were restarted, and the upgrade closes it.
                let is_restart = report.version < NEWEST_FORMAT
                    && self.step.is_none()
                    && self.follows_queued_prompt;
                let is_in_order =
                    (self.turn.is_none() || is_restart) && turn == Some(self.last_turn + 1);
                self.last_turn = turn.unwrap_or(self.last_turn + 1);
                self.turn = Some(self.last_turn);
                self.step = None;
                self.last_step = 0;
                is_in_order
            }
            b"turn/end" => {
                self.turn = None;
                self.step.take().is_none() && is_in_turn
            }
            b"step/start" => {
                let step = event.field("step").and_then(Value::count);
                let is_in_order =
                    is_in_turn && self.step.is_none() && step == Some(self.last_step + 1);
                self.last_step = step.unwrap_or(self.last_step + 1);
                self.step = Some(self.last_step);
                self.has_had_step = true;
                self.report_early_message(
                    event.data.map(Value::line).filter(|_| is_in_order),
                    report,
                );
                is_in_order
            }
            _ => {
                let is_in_order = self.is_open(event.step());
                self.step = None;
                is_in_order
            }
        }
    }

    fn meter(&mut self, event: &Event, report: &mut Report) {
        let cause = match event.kind {
            b"step/start" if self.metered.replace(event.step()).is_some() => Cause::BrokenNesting,
            b"step/end" if self.metered.take() != Some(event.step()) => Cause::BrokenNesting,
            b"assistant/message" if self.metered != Some(event.step()) => Cause::OutsideStep,
            _ => return,
        };
        report.add(cause, Effect::CompactionFails, event.kind, None);
    }

    /// The upgrade turns each new system prompt into a message, which needs an open step.
    fn changes_prompt(&mut self, event: &Event) -> bool {
        let prompt =
            event.field("header").and_then(|it| it.get("system")).filter(|it| it.raw() != b"\"\"");
        let hash = prompt.map_or(0, Value::fingerprint);
        std::mem::replace(&mut self.system_prompt, hash) != hash
    }

    /// `step_start` is the line of the current row, if that can be moved before the message.
    fn report_early_message(&mut self, step_start: Option<&[u8]>, report: &mut Report) {
        let Some(message) = self.early_message.take() else { return };
        let movable = step_start.filter(|_| message.turn == self.turn);
        let fix = movable.map(|_| Fix::MoveStepStart);
        let id = report.add_at(
            message.row,
            Cause::MessageBeforeFirstStep,
            report.strict(),
            b"step/start",
            fix,
        );
        if let Some(line) = movable {
            report.edit(id, Change::Remove);
            report.edit_at(
                id,
                message.seq,
                Change::Insert { seq: report.seq, line: line.to_vec() },
            );
        }
    }

    pub fn finish(&mut self, report: &mut Report) {
        self.report_early_message(None, report);
    }
}
