//! Finds the subagent sessions that belong to a session.

use std::collections::{HashMap, HashSet};

use crate::outcome::Error;
use crate::sessions::Session;

/// The sessions of a home, by id and by parent.
pub(crate) struct Families<'a> {
    by_id: HashMap<&'a str, Vec<&'a Session>>,
    subagents: HashMap<&'a str, Vec<&'a Session>>,
}

impl<'a> Families<'a> {
    pub fn of(sessions: &'a [Session]) -> Self {
        let mut families = Self { by_id: HashMap::new(), subagents: HashMap::new() };
        for session in sessions {
            families.by_id.entry(&session.id).or_default().push(session);
            if let Some(parent) = session.parent.as_ref().filter(|_| session.subagent) {
                families.subagents.entry(parent).or_default().push(session);
            }
        }
        families
    }

    pub fn with_id(&self, id: &str) -> &[&'a Session] {
        self.by_id.get(id).map_or(&[], Vec::as_slice)
    }

    pub fn head(&self, id: &str) -> Result<&'a Session, Error> {
        match self.with_id(id) {
            [session] => Ok(session),
            [] => Err(Error::NoSuchSession { id: id.into() }),
            _ => Err(Error::AmbiguousSession { id: id.into() }),
        }
    }

    /// `head` first, then its subagents and theirs. A user's forks stand alone.
    pub fn members(&self, head: &'a Session) -> Vec<&'a Session> {
        let mut members = vec![head];
        let mut seen = HashSet::from([&head.id]);
        let mut next = 0;
        while let Some(parent) = members.get(next) {
            let children = self.subagents.get(parent.id.as_str()).into_iter().flatten();
            members.extend(children.filter(|child| seen.insert(&child.id)));
            next += 1;
        }
        members
    }
}
