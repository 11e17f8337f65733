//! The two queues of waiting messages, which DSH replays when it opens a session.

use super::keys::new_message_id;
use super::report::Report;
use super::{Cause, Effect};
use crate::edit::{Change, Fix};
use crate::json::Value;
use crate::rows::Event;

/// The fingerprints of the ids that wait for the next turn and for the next step.
#[derive(Default)]
pub(super) struct Inbox {
    queues: [Vec<Option<u64>>; 2],
}

impl Inbox {
    /// A splice must lie inside its queue, and no id may wait twice.
    pub fn splice(&mut self, event: &Event, effect: Effect, report: &mut Report) {
        let count = |key| event.field(key).and_then(Value::count).unwrap_or(0) as usize;
        let target =
            usize::from(event.field("target").and_then(Value::string) == Some(b"next-step"));
        let length = self.queues[target].len();
        let start = count("start");
        let end = start.saturating_add(count("removedCount"));
        if end > length {
            report.add(Cause::InvalidQueue, effect, event.kind, None);
        }
        let start = start.min(length);
        self.queues[target].drain(start..end.min(length));
        for (place, message) in
            (start..).zip(event.field("inserted").into_iter().flat_map(Value::items))
        {
            let id = message.get("id").map(Value::fingerprint);
            match (self.queues.iter().any(|queue| queue.contains(&id)), id) {
                (false, _) => {}
                (true, None) if message.is_object() => {
                    let entry =
                        report.add(Cause::MessageWithoutId, effect, b"id", Some(Fix::AddMessageId));
                    let id = new_message_id(event.kind, message, report.seq);
                    report.edit(entry, Change::add_member(message, "id", &id));
                }
                (true, _) => _ = report.add(Cause::InvalidQueue, effect, event.kind, None),
            }
            self.queues[target].insert(place, id);
        }
    }
}
