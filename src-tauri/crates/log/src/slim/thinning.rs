//! Drops and merges the fragments of an attempt that only repeat what the others say.

use std::ops::Range;

use super::attempt::{Attempt, AttemptPart, BlockEdge, DeltaRun, LastDelta};
use crate::rows::{Block, DeltaKind};

/// Applying this twice changes nothing more than applying it once.
pub(super) fn thin(attempt: &mut Attempt) {
    let groups = simple_groups(&attempt.parts);
    let last_fragment = last_fragment(&attempt.parts);
    for group in &groups {
        // DSH takes the time of repair events and of failed attempts from the last fragment.
        if let Some(end) = group.end.filter(|&end| Some(end) != last_fragment)
            && end_repeats_deltas(attempt, group, end)
        {
            attempt.parts[end] = AttemptPart::Dropped;
        }
    }
    for group in &groups {
        // The first mention of a block decides its place in the message.
        if let Some(start) = group.start
            && attempt.parts[start + 1..group.runs[0]]
                .iter()
                .all(|it| matches!(it, AttemptPart::Dropped))
        {
            attempt.parts[start] = AttemptPart::Dropped;
        }
    }
    attempt.parts.retain(|part| !matches!(part, AttemptPart::Dropped));
    attempt.parts.dedup_by(merge_into_earlier);
    set_last_delta_apart(&mut attempt.parts);
}

/// One block's parts, by their place: at most a start, regular deltas of one kind, and an end.
struct SimpleGroup {
    kind: DeltaKind,
    start: Option<usize>,
    runs: Vec<usize>,
    end: Option<usize>,
}

fn last_fragment(parts: &[AttemptPart]) -> Option<usize> {
    parts.iter().rposition(|part| !matches!(part, AttemptPart::Event { .. }))
}

fn simple_groups(parts: &[AttemptPart]) -> Vec<SimpleGroup> {
    let index = |part: &AttemptPart| match part {
        AttemptPart::DeltaRun(run) => Some(run.key.index),
        AttemptPart::Chunk { index, .. } => *index,
        _ => None,
    };
    let indexed = parts.iter().enumerate().filter_map(|(place, it)| Some((index(it)?, place)));
    let mut indexed: Vec<(u64, usize)> = indexed.collect();
    indexed.sort_unstable();
    let groups = indexed.chunk_by(|a, b| a.0 == b.0);
    groups.filter_map(|group| simple_group(parts, group.iter().map(|it| it.1).collect())).collect()
}

fn simple_group(parts: &[AttemptPart], mut places: Vec<usize>) -> Option<SimpleGroup> {
    let edge = |place: usize| match &parts[place] {
        AttemptPart::Chunk { edge, .. } => edge.as_ref(),
        _ => None,
    };
    let end = places.pop_if(|&mut place| matches!(edge(place), Some(BlockEdge::End(_))));
    let (start, announced) = match edge(*places.first()?) {
        Some(BlockEdge::Start(kind)) => (Some(places.remove(0)), Some(*kind)),
        _ => (None, None),
    };
    let kind_at = |place: usize| run_at(parts, place).map(|run| run.key.kind);
    let kind = kind_at(*places.first()?)?;
    let uniform = places.iter().all(|&place| kind_at(place) == Some(kind));
    (uniform && announced.is_none_or(|it| it == kind)).then_some(SimpleGroup {
        kind,
        start,
        runs: places,
        end,
    })
}

fn run_at(parts: &[AttemptPart], place: usize) -> Option<&DeltaRun> {
    match &parts[place] {
        AttemptPart::DeltaRun(run) => Some(run),
        _ => None,
    }
}

fn end_repeats_deltas(attempt: &Attempt, group: &SimpleGroup, end: usize) -> bool {
    let AttemptPart::Chunk { edge: Some(BlockEdge::End(Block { kind, id, name, text })), .. } =
        &attempt.parts[end]
    else {
        return false;
    };
    let bytes = |range: &Range<usize>| &attempt.lines[range.clone()];
    let runs = || group.runs.iter().filter_map(|&place| run_at(&attempt.parts, place));
    let mut names = runs().map(|run| &run.key.name).filter(|name| !name.is_empty()).peekable();
    let unmatched = runs().try_fold(bytes(text), |rest, run| {
        rest.strip_prefix(&attempt.payloads[run.payload.clone()])
    });
    *kind == group.kind
        && unmatched.is_some_and(<[u8]>::is_empty)
        && runs().all(|run| run.key.id == bytes(id))
        && names.peek().is_some() != name.is_empty()
        && names.all(|it| it == bytes(name))
}

fn merge_into_earlier(later: &mut AttemptPart, earlier: &mut AttemptPart) -> bool {
    match (earlier, later) {
        (AttemptPart::DeltaRun(earlier), AttemptPart::DeltaRun(later))
            if earlier.key == later.key =>
        {
            let last = LastDelta { copy: later.last.copy.take(), ..later.last };
            earlier.extend(later.events, later.payload.end, later.token, last);
            true
        }
        _ => false,
    }
}

fn set_last_delta_apart(parts: &mut Vec<AttemptPart>) {
    let Some(place) = last_fragment(parts) else { return };
    let AttemptPart::DeltaRun(run) = &mut parts[place] else { return };
    if run.events == 1 {
        return;
    }
    let last = LastDelta { copy: run.last.copy.take(), ..run.last };
    let payload = last.payload_start..run.payload.end;
    run.events -= 1;
    run.payload.end = payload.start;
    run.token = run.token.filter(|&(place, _)| place < run.events);
    let apart = DeltaRun {
        key: run.key.clone(),
        events: 1,
        payload,
        first_time: last.time,
        token: None,
        last,
    };
    parts.insert(place + 1, AttemptPart::DeltaRun(apart));
}
