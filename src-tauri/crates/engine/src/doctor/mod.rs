//! `check`: reads every log and says what is wrong, what that means, and what would mend it.

mod diagnosis;
mod layout;

use std::path::Path;

use dsh_vacuum_log::Fault;
use serde::Serialize;
use ts_rs::TS;

pub(crate) use self::diagnosis::Diagnosis;
use crate::sessions::Session;
use crate::text::{Explain, Explanation, Language, explain_variant};
use crate::{Engine, Error, Progress, Reason, parallel};

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Finding {
    /// `None` for a stray file.
    pub session: Option<String>,
    pub title: Option<String>,
    /// The file or folder at fault, from the home.
    pub path: String,
    pub meaning: Meaning,
    /// Its code is the line's `reason`, and its fields stand beside that.
    #[serde(flatten)]
    #[ts(skip)]
    pub reason: Reason,
    pub remedy: Option<Remedy>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Meaning {
    /// DSH cannot list any session.
    DshWillNotStart,
    WillNotOpen,
    /// DSH mends it, if it has the memory to load the log.
    MayNotOpen,
    OpensWrongly,
    Unreadable,
    /// No damage: its own DSH opens it.
    RefusedAfterUpgrade,
    /// No damage that we know of: it is beyond what we can read.
    NotChecked,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(tag = "kind", rename_all = "kebab-case", rename_all_fields = "camelCase")]
pub enum Remedy {
    KeepWholeLines,
    Reframe,
    DropDuplicates,
    Heal {
        backup: String,
    },
    FixSeedLength,
    /// `loses_turns` is also set if damage hides how many.
    Restore {
        backup: String,
        loses_turns: bool,
    },
    /// The session, with its subagent sessions.
    SetAside,
    /// Only the file or folder at the finding's path.
    SetAsidePath,
}

impl Meaning {
    pub fn is_damage(self) -> bool {
        self < Self::RefusedAfterUpgrade
    }

    pub fn sentence(self, language: Language) -> String {
        explain_variant("meaning", &serde_json::json!({ "reason": self }), language).what
    }

    fn of(reason: &Reason) -> Self {
        match reason {
            Reason::WrongVersion
            | Reason::CopiedFolder { .. }
            | Reason::StrayLog
            | Reason::MixedEncoding
            | Reason::DuplicateId { .. } => Self::DshWillNotStart,
            Reason::Fault(Fault::TornTail { .. }) => Self::MayNotOpen,
            Reason::Linked
            | Reason::Fault(
                Fault::NewerFormat { .. }
                | Fault::LineTooLong { .. }
                | Fault::NestingTooDeep { .. },
            ) => Self::NotChecked,
            Reason::Fault(_) | Reason::StaleAppend => Self::WillNotOpen,
            Reason::StaleSeedLength { found, events, .. } if found > events => Self::WillNotOpen,
            Reason::StaleSeedLength { .. } => Self::OpensWrongly,
            Reason::Refusal(_) => Self::RefusedAfterUpgrade,
            _ => Self::Unreadable,
        }
    }
}

impl Explain for Remedy {
    /// What a repair would do, and what it has done once it is made.
    fn explain(&self, language: Language) -> Explanation {
        let mut fields = serde_json::json!(self);
        fields["reason"] = fields["kind"].clone();
        explain_variant("remedy", &fields, language)
    }
}

impl Explain for Finding {
    /// The cause, and what a repair would do if there is one.
    fn explain(&self, language: Language) -> Explanation {
        let Explanation { what, next } = self.reason.explain(language);
        Explanation {
            what,
            next: self.remedy.as_ref().map_or(next, |it| it.explain(language).what),
        }
    }
}

impl Engine {
    /// Checks the sessions with these ids, or the whole home if there are none. Gravest first.
    pub fn check(&self, ids: &[String], progress: &Progress) -> Result<Vec<Finding>, Error> {
        let scan = self.scan_named(ids)?;
        progress.expect(scan.sessions.iter().map(|session| session.bytes).sum());
        let examined = parallel::map(&scan.sessions, |session| self.examine(session, progress));
        if progress.is_cancelled() {
            return Err(Reason::Cancelled.into());
        }
        let (findings, well_placed): (Vec<_>, Vec<_>) = examined.into_iter().unzip();
        let mut findings: Vec<Finding> = findings.into_iter().flatten().collect();
        findings.extend(layout::duplicate_ids(self, &scan.sessions, &well_placed));
        findings.extend(layout::mixed_encodings(self, &scan.sessions));
        let stray =
            |path: &Path| self.finding(None, path, Reason::StrayLog, Some(Remedy::SetAsidePath));
        findings.extend(scan.tree.strays.iter().map(|path| stray(path)));
        for error in scan.tree.unreadable {
            findings.push(self.finding(None, &error.path.clone(), Reason::of_read(error), None));
        }
        findings.sort_by(|a, b| (a.meaning, &a.path).cmp(&(b.meaning, &b.path)));
        Ok(findings)
    }

    /// The session's finding, and whether its header names its folder.
    pub(crate) fn examine(
        &self,
        session: &Session,
        progress: &Progress,
    ) -> (Option<Finding>, bool) {
        let meter = progress.meter(session.bytes);
        let found = |path, reason, remedy| Some(self.finding(Some(session), path, reason, remedy));
        let diagnosis =
            match session.require_readable().and_then(|()| self.diagnose(session, &meter)) {
                Ok(diagnosis) => diagnosis,
                Err(reason) => return (found(&session.log, reason, None), false),
            };
        let header = diagnosis.outline.header.as_ref();
        if let Some(reason) = header.and_then(|header| layout::misplacement(self, session, header))
        {
            return (found(&session.folder, reason, Some(Remedy::SetAsidePath)), false);
        }
        let is_being_written = |reason: &Reason| {
            matches!(reason, Reason::Fault(Fault::TornTail { .. }))
                && self.refreshed(session).is_ok_and(|now| now.stamp() != session.stamp())
        };
        let damage = diagnosis.problem.clone().filter(|reason| !is_being_written(reason));
        let finding = match (damage, diagnosis.outline.refusal.clone()) {
            (Some(reason), _) => found(&session.log, reason, diagnosis.remedy().cloned()),
            (None, refusal) => {
                refusal.and_then(|it| found(&session.log, Reason::Refusal(it), None))
            }
        };
        // Hosts that write v4 pass over such a log. Older ones give up on all.
        let stops_listing = diagnosis.outline.has_bad_first_frame && session.format < 4;
        let completed = |it: Finding| Finding {
            title: diagnosis.outline.title.clone().or(it.title),
            meaning: if stops_listing { Meaning::DshWillNotStart } else { it.meaning },
            ..it
        };
        (finding.map(completed), header.is_some())
    }

    fn finding(
        &self,
        session: Option<&Session>,
        path: &Path,
        reason: Reason,
        remedy: Option<Remedy>,
    ) -> Finding {
        Finding {
            session: session.map(|session| session.id.clone()),
            title: session.and_then(|session| session.title.clone()),
            path: self.relative(path),
            meaning: Meaning::of(&reason),
            reason,
            remedy,
        }
    }
}
