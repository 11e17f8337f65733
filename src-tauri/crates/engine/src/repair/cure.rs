//! A finding together with all that is needed to carry out its remedy.

use std::path::{Path, PathBuf};

use dsh_vacuum_log::edit::EditPlan;

use super::rebuild::Rebuilt;
use super::recipe::{Recipe, Trial};
use super::workspaces::StoreCure;
use crate::dsh::home::Home;
use crate::outcome::{Finding, Meaning, Reason, Remedy};
use crate::sessions::Session;

/// What a fix does to the disk.
pub(super) enum Cure {
    /// Replaces the log with a new one.
    Rebuild { session: Box<Session>, recipe: Box<Recipe>, preview: Rebuilt },
    /// Replaces the log with an edited one.
    Edit { session: Box<Session>, plan: Box<EditPlan>, preview: Rebuilt },
    /// Moves the session's folder or its log.
    Move { session: Box<Session>, from: PathBuf, to: PathBuf },
}

/// One finding. It has no cure if it has no remedy, or if the remedy is to set something aside.
pub(super) struct Diagnosed {
    pub finding: Finding,
    pub cure: Option<Cure>,
    /// In place of `cure`, for a finding about one of DSH's stores.
    pub store_cure: Option<StoreCure>,
}

impl Diagnosed {
    /// A finding about the file or folder at `path`, so far without a remedy.
    pub fn new(home: &Home, session: Option<&Session>, path: &Path, reason: Reason) -> Self {
        let finding = Finding {
            session: session.map(|session| session.id.clone()),
            title: session.and_then(|session| session.title.clone()),
            subagent: session.is_some_and(|session| session.subagent),
            path: home.relative(path),
            meaning: Meaning::of(&reason),
            reason,
            remedy: None,
            loss: None,
            obstacle: None,
        };
        Self { finding, cure: None, store_cure: None }
    }

    pub fn with_remedy(mut self, remedy: Remedy, cure: Option<Cure>) -> Self {
        self.finding.remedy = Some(remedy);
        self.cure = cure;
        self
    }

    pub fn with_rebuild(self, remedy: Remedy, session: &Session, trial: Trial) -> Self {
        let preview = Rebuilt::of(&trial.result);
        let cure =
            Cure::Rebuild { session: session.clone().into(), recipe: trial.recipe.into(), preview };
        self.with_remedy(remedy, Some(cure))
    }

    pub fn with_loss(mut self, loss: Option<Reason>) -> Self {
        self.finding.loss = loss;
        self
    }
}

impl Cure {
    /// The session as it was when the cure was chosen.
    pub fn session(&self) -> &Session {
        match self {
            Self::Rebuild { session, .. }
            | Self::Edit { session, .. }
            | Self::Move { session, .. } => session,
        }
    }
}
