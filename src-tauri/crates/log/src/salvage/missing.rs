//! Answers one question for every caller: what do these files hold that this one lacks?

use std::collections::HashSet;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::fingerprint::{EventFingerprint, EventRole};
use super::{Contents, Unreadable};

/// What would be lost if some files were gone.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Missing {
    /// A turn counts if its start or its end is missing.
    pub turns: u64,
    /// Including the messages of those turns.
    pub messages: u64,
    /// Bytes that cannot be decoded, and so may be turns.
    pub unreadable_bytes: u64,
}

impl Missing {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }
}

/// What identifies a turn's start or end, or a message, through cleans, repairs and upgrades.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Key {
    role: EventRole,
    time: i64,
    name: Option<u64>,
}

impl Key {
    fn of(event: &EventFingerprint) -> Self {
        Self { role: event.role, time: event.time, name: event.name }
    }

    /// A message is delivered later than it is queued, so only its id tells that they are one.
    fn of_queued(event: &EventFingerprint) -> Self {
        Self { role: EventRole::Queued, time: 0, name: event.name }
    }
}

/// The keys that some events answer to.
pub(super) struct KeySet(HashSet<Key>);

impl KeySet {
    pub fn of(events: &[EventFingerprint]) -> Self {
        let mut keys = HashSet::new();
        for event in events {
            // A repair gives an id to a message that had none.
            keys.extend([Key::of(event), Key { name: None, ..Key::of(event) }]);
            if matches!(event.role, EventRole::Message | EventRole::Queued) {
                keys.insert(Key::of_queued(event));
            }
        }
        Self(keys)
    }

    pub fn has(&self, event: &EventFingerprint) -> bool {
        self.0.contains(&Key::of(event))
    }
}

impl Contents {
    /// What `others` hold and this file does not. What several of them hold counts once.
    pub fn lacks(&self, others: &[&Self]) -> Missing {
        let held = KeySet::of(&self.events);
        let mut turns = HashSet::new();
        let mut messages = HashSet::new();
        let mut queued = HashSet::new();
        for other in others {
            let mut open_turn = None;
            for event in &other.events {
                if event.role == EventRole::TurnStart {
                    open_turn = Some(Key::of(event));
                }
                match event.role {
                    _ if held.has(event) => {}
                    EventRole::TurnStart | EventRole::TurnEnd => {
                        let turn = open_turn.filter(|start| start.name == event.name);
                        turns.insert(turn.unwrap_or(Key::of(event)));
                    }
                    EventRole::Message => _ = messages.insert(Key::of(event)),
                    EventRole::Queued if !held.0.contains(&Key::of_queued(event)) => {
                        queued.extend(event.name);
                    }
                    _ => {}
                }
            }
        }
        for delivered in messages.iter().filter_map(|message| message.name) {
            queued.remove(&delivered);
        }
        let holes = others.iter().flat_map(|other| &other.holes);
        Missing {
            turns: turns.len() as u64,
            messages: (messages.len() + queued.len()) as u64,
            unreadable_bytes: holes.map(|hole| hole.damage.bytes).sum(),
        }
    }

    /// The damage in `damaged` that this sound log does not reach past.
    /// If it has the event after some damage, it also has what the damage hid.
    pub fn damage_not_bridged(&self, damaged: &Self) -> Vec<Unreadable> {
        let held = KeySet::of(&self.events);
        let is_bridged = |place: usize| damaged.events.get(place).is_some_and(|it| held.has(it));
        let open = damaged.holes.iter().filter(|hole| !is_bridged(hole.next_event));
        open.map(|hole| hole.damage).collect()
    }
}
