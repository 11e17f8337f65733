//! What a collapse preserves: every byte outside a run's three values, its text and two times.

use super::Aspects;
use crate::rows::{Body, Row};

pub(super) fn row(row: &Row, aspects: &mut Aspects) {
    let mut hashed = 0;
    if let Body::Event(event) = &row.body {
        for run in event.stream.runs {
            for (span, _) in &run.parts {
                aspects.events.field(&row.line[hashed..span.start]);
                hashed = span.end;
            }
            aspects.replies.field(event.stream.joined(run));
            aspects.times.time(run.token_time);
            aspects.times.time(run.visible.map_or(run.token_time, |visible| visible.time));
            aspects.has_source_form |= run.count > 2;
        }
    }
    aspects.events.field(&row.line[hashed..]);
}
