//! Decides which fragments of an attempt say nothing that the others do not.

use std::ops::Range;

use super::attempt::{Attempt, Edge, LastDelta, Piece, Run};
use crate::rows::{Block, DeltaKind};

/// Each step sees what the one before left, so thinning again finds nothing more.
pub(super) fn thin(attempt: &mut Attempt) {
    let groups = simple_groups(&attempt.pieces);
    let last_fragment = last_fragment(&attempt.pieces);
    for group in &groups {
        // DSH takes the time of repair events and of failed attempts from the last fragment.
        if let Some(end) = group.end.filter(|&end| Some(end) != last_fragment)
            && end_repeats_deltas(attempt, group, end)
        {
            attempt.pieces[end] = Piece::Dropped;
        }
    }
    for group in &groups {
        // The first mention of a block decides its place in the message.
        if let Some(start) = group.start
            && attempt.pieces[start + 1..group.runs[0]]
                .iter()
                .all(|it| matches!(it, Piece::Dropped))
        {
            attempt.pieces[start] = Piece::Dropped;
        }
    }
    attempt.pieces.retain(|piece| !matches!(piece, Piece::Dropped));
    attempt.pieces.dedup_by(merge_into_earlier);
    set_last_delta_apart(&mut attempt.pieces);
}

/// One block's pieces, by their place: at most a start, regular deltas of one kind, and an end.
struct SimpleGroup {
    kind: DeltaKind,
    start: Option<usize>,
    runs: Vec<usize>,
    end: Option<usize>,
}

fn last_fragment(pieces: &[Piece]) -> Option<usize> {
    pieces.iter().rposition(|piece| !matches!(piece, Piece::Event { .. }))
}

fn simple_groups(pieces: &[Piece]) -> Vec<SimpleGroup> {
    let index = |piece: &Piece| match piece {
        Piece::Run(run) => Some(run.key.index),
        Piece::Chunk { index, .. } => *index,
        _ => None,
    };
    let indexed = pieces.iter().enumerate().filter_map(|(place, it)| Some((index(it)?, place)));
    let mut indexed: Vec<(u64, usize)> = indexed.collect();
    indexed.sort_unstable();
    let groups = indexed.chunk_by(|a, b| a.0 == b.0);
    groups.filter_map(|group| simple_group(pieces, group.iter().map(|it| it.1).collect())).collect()
}

fn simple_group(pieces: &[Piece], mut places: Vec<usize>) -> Option<SimpleGroup> {
    let edge = |place: usize| match &pieces[place] {
        Piece::Chunk { edge, .. } => edge.as_ref(),
        _ => None,
    };
    let end = places.pop_if(|&mut place| matches!(edge(place), Some(Edge::End(_))));
    let (start, announced) = match edge(*places.first()?) {
        Some(Edge::Start(kind)) => (Some(places.remove(0)), Some(*kind)),
        _ => (None, None),
    };
    let kind_at = |place: usize| run_at(pieces, place).map(|run| run.key.kind);
    let kind = kind_at(*places.first()?)?;
    let uniform = places.iter().all(|&place| kind_at(place) == Some(kind));
    (uniform && announced.is_none_or(|it| it == kind)).then_some(SimpleGroup {
        kind,
        start,
        runs: places,
        end,
    })
}

fn run_at(pieces: &[Piece], place: usize) -> Option<&Run> {
    match &pieces[place] {
        Piece::Run(run) => Some(run),
        _ => None,
    }
}

fn end_repeats_deltas(attempt: &Attempt, group: &SimpleGroup, end: usize) -> bool {
    let Piece::Chunk { edge: Some(Edge::End(Block { kind, id, name, text })), .. } =
        &attempt.pieces[end]
    else {
        return false;
    };
    let bytes = |range: &Range<usize>| &attempt.lines[range.clone()];
    let runs = || group.runs.iter().filter_map(|&place| run_at(&attempt.pieces, place));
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

fn merge_into_earlier(later: &mut Piece, earlier: &mut Piece) -> bool {
    match (earlier, later) {
        (Piece::Run(earlier), Piece::Run(later)) if earlier.key == later.key => {
            let last = LastDelta { copy: later.last.copy.take(), ..later.last };
            earlier.extend(later.events, later.payload.end, later.token, last);
            true
        }
        _ => false,
    }
}

fn set_last_delta_apart(pieces: &mut Vec<Piece>) {
    let Some(place) = last_fragment(pieces) else { return };
    let Piece::Run(run) = &mut pieces[place] else { return };
    if run.events == 1 {
        return;
    }
    let last = LastDelta { copy: run.last.copy.take(), ..run.last };
    let payload = last.payload_start..run.payload.end;
    run.events -= 1;
    run.payload.end = payload.start;
    run.token = run.token.filter(|&(place, _)| place < run.events);
    let apart =
        Run { key: run.key.clone(), events: 1, payload, first_time: last.time, token: None, last };
    pieces.insert(place + 1, Piece::Run(apart));
}
