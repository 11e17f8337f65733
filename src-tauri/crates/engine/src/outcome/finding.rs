//! What `check` reports: a problem, what it means for the user, and how to fix it.

use dsh_vacuum_log::Fault;
use serde::Serialize;
use ts_rs::TS;

use super::reason::Reason;
use crate::support::text::{Explain, Explanation, Language, explain_variant};

/// One problem in a home.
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
    /// What the session would lack after the remedy. It stays on disk, in a backup.
    pub loss: Option<Reason>,
}

/// What a finding means for the user, the worst first.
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

/// The repair that a finding would get.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(tag = "kind", rename_all = "kebab-case", rename_all_fields = "camelCase")]
pub enum Remedy {
    KeepWholeLines,
    Reframe,
    DropDuplicates,
    /// Keeps the log up to its damage, or on both sides of it if nothing is missing between.
    KeepReadable,
    /// Two hosts both went on from the same place. The one that got further is kept.
    KeepBranch,
    /// A backup, and the rows that an unseen host appended under the backup's seqs.
    Heal {
        backup: String,
    },
    /// As `Heal` without a backup: the appended rows are renumbered.
    CloseGap,
    /// A backup, and the log's later rows.
    Join {
        backup: String,
    },
    FixSeedLength,
    /// `to` is from the home.
    MoveFolder {
        to: String,
    },
    RenameLog {
        to: String,
    },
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

impl Finding {
    /// Whether its remedy takes something out of the session or out of DSH's list.
    pub fn needs_confirmation(&self) -> bool {
        self.loss.is_some() || self.remedy.as_ref().is_some_and(Remedy::sets_aside)
    }
}

impl Remedy {
    pub fn sets_aside(&self) -> bool {
        matches!(self, Self::SetAside | Self::SetAsidePath)
    }
}

impl Meaning {
    pub fn is_damage(self) -> bool {
        self < Self::RefusedAfterUpgrade
    }

    pub fn sentence(self, language: Language) -> String {
        explain_variant("meaning", &serde_json::json!({ "reason": self }), language).what
    }

    pub(crate) fn of(reason: &Reason) -> Self {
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
                | Fault::TooManyValues { .. }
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
