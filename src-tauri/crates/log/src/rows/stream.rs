//! The runs in `data.stream` of a v2 to v4 message or attempt.

use std::ops::Range;

use super::members::Member;
use super::{DeltaKey, DeltaKind, Members};
use crate::json::Value;

/// The records of one `data.stream`.
#[derive(Clone, Copy, Default)]
pub(crate) struct Stream<'a> {
    /// Records of any kind.
    pub records: u64,
    /// The valid runs. Other records are never touched.
    pub runs: &'a [StreamRun],
    joined: &'a [u8],
}

/// A value of a run that a collapse replaces.
#[derive(Clone, Copy)]
pub(crate) enum RunField {
    Time,
    Delays,
    Strings,
}

/// A valid record of consecutive deltas.
pub(crate) struct StreamRun {
    /// The three values that a collapse replaces, in the order of the line.
    pub parts: [(Range<usize>, RunField); 3],
    pub count: u64,
    /// When the first token came.
    pub token_time: i64,
    /// The first visible text, if that came later.
    pub visible: Option<Member>,
    joined: Range<usize>,
}

impl<'a> Stream<'a> {
    pub(super) fn read(list: Value, joined: &'a mut Vec<u8>, runs: &'a mut Vec<StreamRun>) -> Self {
        runs.clear();
        let mut records = 0;
        for record in list.items() {
            records += 1;
            runs.extend(StreamRun::read(record, joined));
        }
        Self { records, runs, joined }
    }

    pub fn joined(&self, run: &StreamRun) -> &'a [u8] {
        &self.joined[run.joined.clone()]
    }

    /// How many members a collapse would merge away.
    pub fn removable(&self) -> u64 {
        self.runs.iter().map(StreamRun::removable).sum()
    }
}

impl StreamRun {
    fn read(record: Value, joined: &mut Vec<u8>) -> Option<Self> {
        let ([kind, time, index, delays, texts, id, name, args], None) =
            record.fields(["type", "time0", "index", "dt", "texts", "id", "name", "args"])
        else {
            return None;
        };
        let kind = DeltaKind::of_packed(kind?.string()?)?;
        DeltaKey::regular(kind, index, id, name)?;
        let time = time?;
        let delays = delays?;
        let strings = kind.select(texts, args, id, name)?;
        let members = Members::read(time.integer()?, delays, strings, name.is_some(), joined)?;
        let mut parts = [
            (time.span(), RunField::Time),
            (delays.span(), RunField::Delays),
            (strings.span(), RunField::Strings),
        ];
        parts.sort_unstable_by_key(|(span, _)| span.start);
        Some(Self {
            parts,
            count: members.count,
            token_time: members.token.map_or(members.first_time, |token| token.time),
            visible: members
                .visible
                .filter(|_| kind != DeltaKind::ToolCall && members.visible != members.token),
            joined: members.joined,
        })
    }

    pub fn removable(&self) -> u64 {
        self.count - 1 - u64::from(self.visible.is_some())
    }
}
