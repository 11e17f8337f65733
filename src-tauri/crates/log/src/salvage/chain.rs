//! Finds the ways to join a file's segments into one unbroken run of seqs.

use std::ops::Range;

use super::Contents;
use super::fingerprint::{EventFingerprint, EventRole, is_reopening};
use super::missing::KeySet;

/// Rows of one file whose seqs follow each other, and so could be a log or continue one.
#[derive(Clone, Debug)]
pub struct Chain {
    pub(super) parts: Vec<Part>,
    /// The seq after its last row, in the new log.
    end: u64,
}

/// Some rows of one segment.
#[derive(Clone, Debug)]
pub(super) struct Part {
    pub segment: usize,
    pub seqs: Range<u64>,
    /// The seq that its first row gets in the new log.
    pub new_start: u64,
}

/// A renumbering that a running host did not notice. It went on at `from`, where `to` was due.
#[derive(Clone, Copy, Debug)]
pub struct Jump {
    pub from: u64,
    pub to: u64,
}

/// How much of the conversation a chain keeps. The fields are in the order of their weight.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Score {
    pub finished_turns: u64,
    pub messages: u64,
    pub started_turns: u64,
}

impl std::ops::Add for Score {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            finished_turns: self.finished_turns + other.finished_turns,
            messages: self.messages + other.messages,
            started_turns: self.started_turns + other.started_turns,
        }
    }
}

impl Chain {
    fn starting_at(seq: u64) -> Self {
        Self { parts: Vec::new(), end: seq }
    }

    pub fn is_empty(&self) -> bool {
        self.parts.is_empty()
    }

    /// The seq that its first row has in the file.
    pub fn first_seq(&self) -> Option<u64> {
        self.parts.first().map(|part| part.seqs.start)
    }

    /// Whether some of its rows get new seqs.
    pub fn renumbers(&self) -> bool {
        self.parts.iter().any(|part| part.new_start != part.seqs.start)
    }

    fn push(&mut self, segment: usize, seqs: Range<u64>) {
        if !seqs.is_empty() {
            let new_start = self.end;
            self.end += seqs.end - seqs.start;
            self.parts.push(Part { segment, seqs, new_start });
        }
    }

    /// The same chain without the rows from `seq` on. It must not renumber.
    fn cut_at(&self, seq: u64) -> Self {
        let mut parts = self.parts.clone();
        parts.retain(|part| part.seqs.start < seq);
        if let Some(last) = parts.last_mut() {
            last.seqs.end = last.seqs.end.min(seq);
        }
        Self { parts, end: seq }
    }
}

impl Contents {
    /// The logs that this file could be made into by itself. There are several if two hosts both
    /// went on from the same place. `jumps` are the renumberings that it is known to have had.
    pub fn chains(&self, jumps: &[Jump]) -> Vec<Chain> {
        let mut chains = self.grow_chains(&[], 0);
        let mut alternatives = Vec::new();
        for jump in jumps {
            let Some(segment) = self.segments.iter().position(|it| it.seqs.start == jump.from)
            else {
                continue;
            };
            if segment > 0 && chains[0].end >= jump.to {
                let mut closed = chains[0].cut_at(jump.to);
                closed.push(segment, self.segments[segment].seqs.clone());
                alternatives.push(closed);
            }
        }
        if let Some(seq) = self.broken_reference.filter(|&seq| seq < chains[0].end) {
            alternatives.push(chains[0].cut_at(seq));
        }
        chains.extend(alternatives);
        chains
    }

    /// The ways in which later rows of this file continue `chain` of the file `base`.
    pub fn continuations(&self, base: &Self, chain: &Chain) -> Vec<Chain> {
        let base_events = base.events_of(chain, &(0..u64::MAX));
        let in_base = KeySet::of(&base_events);
        let repeats =
            |event: &EventFingerprint| event.role == EventRole::TurnStart && in_base.has(event);

        let mut chains = self.grow_chains(&base_events, chain.end);
        chains
            .retain(|it| !it.is_empty() && !self.events_of(it, &(0..u64::MAX)).iter().any(repeats));
        chains
    }

    pub fn score(&self, chain: &Chain) -> Score {
        let mut score = Score::default();
        for event in chain.parts.iter().flat_map(|part| self.events_in(part.segment, &part.seqs)) {
            score.finished_turns += u64::from(event.role == EventRole::TurnEnd);
            score.messages += u64::from(event.role == EventRole::Message);
            score.started_turns += u64::from(event.role == EventRole::TurnStart);
        }
        score
    }

    /// Whether `chain` is every row of the file.
    pub(super) fn is_all_in(&self, chain: &Chain) -> bool {
        let parts = chain.parts.iter().map(|part| &part.seqs);
        parts.eq(self.segments.iter().map(|segment| &segment.seqs))
    }

    /// Adds the segments, in the order of the file, to chains that start at the seq `start`.
    /// `base` is the events before that seq. The result is never empty.
    fn grow_chains(&self, base: &[EventFingerprint], start: u64) -> Vec<Chain> {
        let mut chains = vec![Chain::starting_at(start)];
        for (segment, found) in self.segments.iter().enumerate() {
            // If it differs from the base where they overlap, it has another numbering or history.
            let shared = found.seqs.start..found.seqs.end.min(start);
            let seqs = found.seqs.start.max(start)..found.seqs.end;
            if seqs.is_empty() || !are_same(self.events_in(segment, &shared), within(base, &shared))
            {
                continue;
            }
            if let Some(chain) = chains.iter_mut().rfind(|chain| chain.end == seqs.start) {
                chain.push(segment, seqs);
            } else if let Some(chain) = chains.iter_mut().rfind(|chain| chain.end > seqs.start) {
                let branch = self.merge_overlap(chain, segment, seqs);
                chains.extend(branch);
            }
        }
        chains
    }

    /// Adds rows that start before the end of `chain`. If both sides have real events of their own,
    /// `chain` stays as it is, and the new branch is returned.
    fn merge_overlap(&self, chain: &mut Chain, segment: usize, seqs: Range<u64>) -> Option<Chain> {
        let replaced = seqs.start..chain.end;
        let overlap = seqs.start..chain.end.min(seqs.end);
        let earlier = self.events_of(chain, &replaced);
        let later = self.events_in(segment, &seqs);

        let mut branch = chain.cut_at(seqs.start);
        branch.push(segment, seqs.clone());
        if only_reopens(&earlier, &replaced) {
            *chain = branch;
        } else if only_reopens(later, &overlap)
            || are_same(within(later, &overlap), within(&earlier, &overlap))
        {
            chain.push(segment, chain.end..seqs.end);
        } else {
            return Some(branch);
        }
        None
    }

    fn events_in(&self, segment: usize, seqs: &Range<u64>) -> &[EventFingerprint] {
        within(&self.events[self.segments[segment].events.clone()], seqs)
    }

    fn events_of(&self, chain: &Chain, seqs: &Range<u64>) -> Vec<EventFingerprint> {
        let parts = chain.parts.iter().map(|part| self.events_in(part.segment, &part.seqs));
        parts.flat_map(|events| within(events, seqs)).copied().collect()
    }
}

/// Those of `events`, whose seqs must rise, that lie in `seqs`.
fn within<'a>(events: &'a [EventFingerprint], seqs: &Range<u64>) -> &'a [EventFingerprint] {
    let from_start = &events[events.partition_point(|event| event.seq < seqs.start)..];
    &from_start[..from_start.partition_point(|event| event.seq < seqs.end)]
}

fn are_same(ours: &[EventFingerprint], theirs: &[EventFingerprint]) -> bool {
    ours.len() == theirs.len()
        && ours.iter().zip(theirs).all(|(a, b)| a.seq == b.seq && a.is_like(b))
}

/// Whether all of `seqs`, with which `events` start, only record that a host opened the session.
fn only_reopens(events: &[EventFingerprint], seqs: &Range<u64>) -> bool {
    let reopens = |(place, seq)| is_reopening(events, place) && events[place].seq == seq;
    seqs.clone().enumerate().all(reopens)
}
