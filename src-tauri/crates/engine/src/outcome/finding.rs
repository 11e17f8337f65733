//! What `check` reports: a problem, what it means for the user, and how to fix it.

use dsh_vacuum_log::{Effect, Fault};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::issues::{Edits, sentences};
use super::reason::Reason;
use crate::support::text::{Explain, Explanation, Language, explain_variant};

/// One problem in a home.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Finding {
    /// `None` for a stray file or one of DSH's stores.
    pub session: Option<String>,
    pub title: Option<String>,
    pub subagent: bool,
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
    /// Why a repair that should have been possible could not be planned.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(skip)]
    pub obstacle: Option<Reason>,
}

/// What a finding means for the user, the worst first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Meaning {
    /// DSH cannot list any session.
    DshWillNotStart,
    WillNotOpen,
    /// It opens, but the model's provider refuses what it is sent.
    TurnsFail,
    /// DSH mends it, if it has the memory to load the log.
    MayNotOpen,
    OpensWrongly,
    Unreadable,
    /// No damage: its own DSH opens it.
    RefusedAfterUpgrade,
    /// No damage that we know of: it is beyond what we can read.
    NotChecked,
    /// No damage, and nothing for us to repair.
    Note,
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
    /// Small edits to a log that is intact.
    Edit(Edits),
    /// DSH makes a new `workspace.json`.
    SetStoreAside,
    RewriteStore,
    /// The session, with its subagent sessions.
    SetAside,
    /// Only the file or folder at the finding's path.
    SetAsidePath,
}

/// How many findings of each sort a check has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct FindingTotals {
    pub damaged: usize,
    pub refused_after_upgrade: usize,
    pub notes: usize,
    /// Those that have a remedy.
    pub repairable: usize,
    /// Those that get a remedy only if the fixes for an upgrade are asked for.
    pub repairable_for_upgrade: usize,
}

impl FindingTotals {
    pub fn of<'a>(findings: impl IntoIterator<Item = &'a Finding>) -> Self {
        let mut totals = Self::default();
        for finding in findings {
            *match finding.meaning {
                Meaning::RefusedAfterUpgrade => &mut totals.refused_after_upgrade,
                meaning if meaning.is_damage() => &mut totals.damaged,
                _ => &mut totals.notes,
            } += 1;
            match (&finding.remedy, &finding.reason) {
                (Some(_), _) => totals.repairable += 1,
                (None, Reason::Issues(it)) if it.has_fix_for_upgrade() => {
                    totals.repairable_for_upgrade += 1
                }
                _ => {}
            }
        }
        totals
    }

    /// Counts what a finding that has been repaired for its own DSH leaves for an upgrade.
    pub fn add_repaired(&mut self, finding: &Finding) {
        if !finding.is_for_upgrade()
            && matches!(&finding.reason, Reason::Issues(it) if it.has_fix_for_upgrade())
        {
            self.refused_after_upgrade += 1;
            self.repairable_for_upgrade += 1;
        }
    }
}

impl Finding {
    /// Whether its remedy takes something away, or has a cost on an older DSH.
    pub fn needs_confirmation(&self) -> bool {
        self.loss.is_some()
            || self.remedy.as_ref().is_some_and(|remedy| match remedy {
                Remedy::Edit(edits) => edits.need_confirmation(),
                other => other.sets_aside() || *other == Remedy::SetStoreAside,
            })
    }

    /// Whether its remedy has edits that only a newer DSH needs.
    pub fn is_for_upgrade(&self) -> bool {
        matches!(&self.remedy, Some(Remedy::Edit(edits)) if edits.for_upgrade)
    }

    /// Whether the session is of no use as it is. `for_upgrade`: it must suit a newer DSH too.
    pub fn is_blocking(&self, for_upgrade: bool) -> bool {
        self.meaning.is_damage() || (for_upgrade && self.meaning == Meaning::RefusedAfterUpgrade)
    }

    /// Orders findings: the worst first, and among equals the main conversations.
    pub(crate) fn rank(&self) -> impl Ord + '_ {
        (self.meaning, self.subagent, &self.path)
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

    pub(crate) fn of_effect(effect: Effect) -> Self {
        match effect {
            Effect::WillNotOpen => Self::WillNotOpen,
            Effect::TurnsFail => Self::TurnsFail,
            Effect::CompactionFails => Self::OpensWrongly,
            Effect::RefusedAfterUpgrade => Self::RefusedAfterUpgrade,
            Effect::Unknown => Self::NotChecked,
        }
    }

    pub(crate) fn of(reason: &Reason) -> Self {
        match reason {
            Reason::WrongVersion
            | Reason::CopiedFolder { .. }
            | Reason::WorkspaceStoreUnreadable
            | Reason::WorkspaceStoreInconsistent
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
            Reason::Issues(issues) => Self::of_effect(issues.gravest.effect),
            Reason::ProjectFolderGone { .. } => Self::Note,
            _ => Self::Unreadable,
        }
    }
}

impl Explain for Remedy {
    /// What a repair would do, and what it has done once it is made.
    fn explain(&self, language: Language) -> Explanation {
        if let Self::Edit(edits) = self {
            return edits.explain(language);
        }
        let mut fields = serde_json::json!(self);
        fields["reason"] = fields["kind"].clone();
        explain_variant("remedy", &fields, language)
    }
}

impl Explain for Finding {
    /// The cause, and what a repair would do if there is one.
    fn explain(&self, language: Language) -> Explanation {
        let Explanation { what, next } = self.reason.explain(language);
        let mut steps = vec![match (&self.remedy, &self.obstacle) {
            (Some(remedy), _) => remedy.explain(language).what,
            (None, Some(obstacle)) => obstacle.explain(language).what,
            (None, None) => next,
        }];
        if let (Some(_), Reason::Issues(issues)) = (&self.remedy, &self.reason) {
            steps.extend(issues.unrepairable(language));
        }
        Explanation { what, next: sentences(&steps, language) }
    }
}
