//! Shows each row of a log to every check.

use super::calls::Calls;
use super::chains::Chains;
use super::citations::Citations;
use super::conversation::Conversation;
use super::inbox::Inbox;
use super::keys::{self, Reading};
use super::nesting::Nesting;
use super::reply::Reply;
use super::report::Report;
use super::{Cause, Effect, Verdict, sent};
use crate::edit::Proposal;
use crate::rows::{Body, Event, Row};
use crate::{Header, NEWEST_FORMAT, has_rows};

/// Reads the rows of one log in order, and gives its [`Verdict`].
pub(crate) struct Checker {
    report: Report,
    is_seeded: bool,
    has_fork_marker: bool,
    /// Set by a row whose meaning we do not know. Later rows are then checked only one by one.
    has_lost_track: bool,
    nesting: Nesting,
    citations: Citations,
    calls: Calls,
    chains: Chains,
    conversation: Conversation,
    inbox: Inbox,
    /// The queue as the hosts of row logs replay it: without the inherited events.
    own_inbox: Inbox,
}

impl Checker {
    pub fn new(header: &Header) -> Self {
        Self::start(header, false)
    }

    /// A checker whose [`Self::proposals`] have their edits.
    pub fn for_repair(header: &Header) -> Self {
        Self::start(header, true)
    }

    fn start(header: &Header, keeps_edits: bool) -> Self {
        let mut report = Report::new(header.version, keeps_edits);
        report.seed_length = header.seed_length.filter(|_| has_rows(header.version));
        keys::check_header(header, &mut report);
        Self {
            report,
            is_seeded: header.is_seeded,
            has_fork_marker: false,
            has_lost_track: false,
            nesting: Nesting::default(),
            citations: Citations::new(header.seed_length),
            calls: Calls::default(),
            chains: Chains::default(),
            conversation: Conversation::new(header.version),
            inbox: Inbox::default(),
            own_inbox: Inbox::default(),
        }
    }

    #[inline]
    pub fn row(&mut self, row: &Row) {
        let report = &mut self.report;
        report.enter(row);
        match &row.body {
            Body::Deltas(deltas) => self.citations.deltas(row, deltas, &mut self.nesting, report),
            Body::Chunk(chunk) => {
                keys::check_chunk(row, chunk, report);
                self.citations.chunk(row, chunk, &mut self.nesting, report);
            }
            Body::Event(event) => self.event(row, event),
        }
    }

    fn event(&mut self, row: &Row, event: &Event) {
        if event.kind == b"session/end-seed" {
            self.marker(event);
        }
        let reading = keys::check_event(row, event, &mut self.report);
        self.has_lost_track |= reading == Reading::Unfamiliar;
        if reading != Reading::Known || self.has_lost_track {
            return self.nesting.pass_over();
        }
        let report = &mut self.report;
        let mut reply = self.citations.event(event, report);
        if matches!(event.kind, b"assistant/message" | b"assistant/attempt")
            && !has_rows(report.version)
        {
            // DSH 0.2 does not read the streams of its own format.
            let is_read = report.version < NEWEST_FORMAT;
            reply =
                (is_read || report.keeps_edits).then(|| Reply::of_stream(event, is_read, report));
        }
        if let Some(reply) = reply.as_ref().filter(|_| report.version < NEWEST_FORMAT) {
            reply.compare(event, report);
        }
        let surrogates = sent::check(event, reply.as_ref(), report);
        self.calls.event(event, reply.as_ref(), surrogates, &mut self.conversation, report);
        self.chains.event(event, &self.nesting, report);
        self.nesting.event(event, report);
        self.conversation.event(event, report);
        if event.kind == b"agent/inbox/spliced" {
            self.splice(event);
        }
    }

    fn splice(&mut self, event: &Event) {
        let report = &mut self.report;
        if !has_rows(report.version) {
            return self.inbox.splice(event, Effect::WillNotOpen, report);
        }
        self.inbox.splice(event, Effect::RefusedAfterUpgrade, report);
        if !report.is_inherited() {
            self.own_inbox.splice(event, Effect::WillNotOpen, report);
        }
    }

    /// DSH writes `session/end-seed` when it opens a session again, and when it forks one.
    fn marker(&mut self, event: &Event) {
        let is_forks = if has_rows(self.report.version) {
            self.report.seed_length.is_some_and(|length| self.report.seq <= length)
        } else {
            event.field("inherited").is_some_and(|it| it.raw() == b"true")
        };
        if !is_forks {
            return self.report.note_reopened();
        }
        self.has_fork_marker = true;
        if !self.is_seeded {
            self.report.refuse(Cause::WrongForkMarker, event.kind);
        }
    }

    pub fn finish(self) -> Verdict {
        Verdict::of(self.proposals().iter().map(|it| &it.issue))
    }

    /// Each issue with the edits that repair it. Every image that the model is sent counts as missing.
    pub fn proposals(mut self) -> Vec<Proposal> {
        let report = &mut self.report;
        if !self.has_lost_track {
            self.citations.close(report);
            self.chains.finish(report);
            self.nesting.finish(report);
        }
        if self.is_seeded && !self.has_fork_marker && !has_rows(report.version) {
            report.add_at(1, Cause::WrongForkMarker, Effect::WillNotOpen, b"isSeeded", None);
        }
        let sent = self.conversation.sent();
        self.report.finish(|seq, cause| !self.has_lost_track && sent.has(seq, cause))
    }
}
