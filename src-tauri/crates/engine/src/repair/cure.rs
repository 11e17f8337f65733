//! A finding together with all that is needed to carry out its remedy.

use std::path::{Path, PathBuf};

use super::rebuild::Rebuilt;
use super::recipe::{Recipe, Trial};
use crate::dsh::home::Home;
use crate::outcome::{Finding, Meaning, Reason, Remedy};
use crate::sessions::Session;

/// What a fix does to the disk.
pub(super) enum Cure {
    /// Replaces the log with a new one.
    Rebuild { session: Box<Session>, recipe: Box<Recipe>, preview: Rebuilt },
    /// Moves the session's folder or its log.
    Move { session: Box<Session>, from: PathBuf, to: PathBuf },
}

/// One finding. It has no cure if it has no remedy, or if the remedy is to set something aside.
pub(super) struct Diagnosed {
    pub finding: Finding,
    pub cure: Option<Cure>,
}

impl Diagnosed {
    /// A finding about the file or folder at `path`, so far without a remedy.
    pub fn new(home: &Home, session: Option<&Session>, path: &Path, reason: Reason) -> Self {
        let finding = Finding {
            session: session.map(|session| session.id.clone()),
            title: session.and_then(|session| session.title.clone()),
            path: home.relative(path),
            meaning: Meaning::of(&reason),
            reason,
            remedy: None,
            loss: None,
        };
        Self { finding, cure: None }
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
            Self::Rebuild { session, .. } | Self::Move { session, .. } => session,
        }
    }
}
