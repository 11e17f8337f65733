//! The strings and delays of a packed row or a stream run, summed up in one pass.

use std::ops::Range;

use crate::json::{MAX_SAFE_INTEGER, Value, is_blank};

/// One string of a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Member {
    pub position: u64,
    pub time: i64,
    /// Where it starts in the joined members.
    pub offset: usize,
}

/// A summary of the strings of a run.
#[derive(Clone)]
pub(crate) struct Members {
    pub count: u64,
    /// Where the joined bodies lie in the buffer they were read into.
    pub joined: Range<usize>,
    pub first_time: i64,
    pub last: Member,
    /// The member that DSH takes for the first token: the first with a name or any text.
    pub token: Option<Member>,
    /// The first member with more than whitespace.
    pub visible: Option<Member>,
}

impl Members {
    pub fn single(time: i64, body: &[u8], named: bool) -> Self {
        let only = Member { position: 0, time, offset: 0 };
        Self {
            count: 1,
            joined: 0..body.len(),
            first_time: time,
            last: only,
            token: (named || !body.is_empty()).then_some(only),
            visible: None,
        }
    }

    /// `None` unless there are strings, one delay between each two, and only safe times.
    pub fn read(
        first_time: i64,
        delays: Value,
        strings: Value,
        named: bool,
        joined: &mut Vec<u8>,
    ) -> Option<Self> {
        if !delays.is_array() {
            return None;
        }
        let start = joined.len();
        joined.reserve(strings.raw().len() + SHORT);
        let mut delays = delays.items();
        let mut strings = strings.items();
        let mut member = Member { position: 0, time: first_time, offset: 0 };
        let mut token = None;
        let mut visible = None;
        let mut string = strings.next()?;
        loop {
            let body = string.string()?;
            if visible.is_none() {
                token = token.or((named || !body.is_empty()).then_some(member));
                visible = (!is_blank(body)).then_some(member);
            }
            push_body(joined, string, body);
            let Some(next) = strings.next() else { break };
            string = next;
            member = Member {
                position: member.position + 1,
                time: member.time + delays.next()?.integer()?,
                offset: member.offset + body.len(),
            };
            if member.time.abs() > MAX_SAFE_INTEGER {
                return None;
            }
        }
        delays.next().is_none().then_some(Self {
            count: member.position + 1,
            joined: start..joined.len(),
            first_time,
            last: member,
            token,
            visible,
        })
    }
}

const SHORT: usize = 16;

/// A token is a few bytes. Copying a fixed number and truncating is faster than a call to `memcpy`.
#[inline(always)]
fn push_body(joined: &mut Vec<u8>, string: Value, body: &[u8]) {
    let end = joined.len() + body.len();
    match string.line()[string.span().start + 1..].first_chunk::<SHORT>() {
        Some(padded) if body.len() <= SHORT => joined.extend_from_slice(padded),
        _ => joined.extend_from_slice(body),
    }
    joined.truncate(end);
}
