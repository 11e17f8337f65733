//! What a collapse preserves: every byte outside a run's three values, its text and two times.

use super::ContentHashes;
use crate::rows::{Body, Row};

pub(super) fn row(row: &Row, hashes: &mut ContentHashes) {
    let mut hashed = 0;
    if let Body::Event(event) = &row.body {
        for run in event.stream.runs {
            for (span, _) in &run.parts {
                hashes.events.field(&row.line[hashed..span.start]);
                hashed = span.end;
            }
            hashes.replies.field(event.stream.joined(run));
            hashes.times.time(run.token_time);
            hashes.times.time(run.visible.map_or(run.token_time, |visible| visible.time));
            hashes.has_source_form |= run.count > 2;
        }
    }
    hashes.events.field(&row.line[hashed..]);
}
