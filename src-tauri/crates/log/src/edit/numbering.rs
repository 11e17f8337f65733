//! The seq that each event has once events have been inserted or moved.

use super::{Change, Edit};
use crate::rows::SeqMap;

/// Inserted events have provisional seqs from here on, far above those of any log.
pub(crate) const FIRST_INSERTED_SEQ: u64 = 1 << 52;

/// Both directions between the seqs of a log and those of its edited version.
pub(super) struct Numbering {
    pub to_new: SeqMap,
    pub to_old: SeqMap,
}

/// Consecutive events that stay together.
struct Stretch {
    old: u64,
    new: u64,
    length: u64,
}

impl Numbering {
    /// `edits` are in the order of the log, which has `events` events.
    pub fn new(edits: &[Edit], events: u64) -> Self {
        let mut stretches: Vec<Stretch> = Vec::new();
        let mut push = |old, length| {
            let new = stretches.last().map_or(0, |last| last.new + last.length);
            stretches.extend((length > 0).then_some(Stretch { old, new, length }));
        };
        let mut next_old = 0;
        for edit in edits {
            match edit.change {
                Change::Insert { seq, .. } => {
                    push(next_old, edit.seq - next_old);
                    push(seq, 1);
                    next_old = edit.seq;
                }
                Change::Remove => {
                    push(next_old, edit.seq - next_old);
                    next_old = edit.seq + 1;
                }
                _ => {}
            }
        }
        push(next_old, events - next_old);

        let mut numbering = Self { to_new: SeqMap::default(), to_old: SeqMap::default() };
        stretches.iter().for_each(|it| numbering.to_old.insert_range(it.new, it.old, it.length));
        stretches.sort_unstable_by_key(|it| it.old);
        stretches.iter().for_each(|it| numbering.to_new.insert_range(it.old, it.new, it.length));
        numbering
    }
}

/// How many events are inherited after `edits`, if `old` were before.
pub(super) fn new_seed_length(edits: &[Edit], old: u64) -> u64 {
    edits.iter().take_while(|edit| edit.seq < old).fold(old, |length, edit| match edit.change {
        Change::Insert { .. } => length + 1,
        Change::Remove => length - 1,
        _ => length,
    })
}
