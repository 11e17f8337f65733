//! Logs that are intact but that DSH refuses: their finding, and the edits that repair them.

use std::collections::HashMap;
use std::io;

use dsh_vacuum_log::edit::{self, EditPlan, Scope};
use dsh_vacuum_log::{Sink, Verdict};

use super::check::Examiner;
use super::cure::{Cure, Diagnosed};
use super::rebuild::Rebuilt;
use crate::dsh::attachments::{is_missing, issues_now};
use crate::dsh::context::Context;
use crate::dsh::plugin_stores::plugin_stores;
use crate::outcome::{Edits, Issues, Reason, Remedy};
use crate::sessions::Session;
use crate::sessions::scan::Scan;
use crate::support::parallel;
use crate::support::progress::{Meter, Progress};

/// The first format whose hosts upgrade older logs when they open them.
const FIRST_UPGRADING_FORMAT: u32 = 3;

/// When to offer the edits that only a newer DSH needs. Some have a cost on an older one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum UpgradeFixes {
    /// If a DSH that upgrades logs has been used in the home.
    #[default]
    IfUpgraded,
    Always,
    Never,
}

impl UpgradeFixes {
    /// `sessions` are all those of the home.
    pub(crate) fn apply_to(self, sessions: &[Session]) -> bool {
        match self {
            Self::IfUpgraded => sessions.iter().any(|it| it.format >= FIRST_UPGRADING_FORMAT),
            other => other == Self::Always,
        }
    }
}

/// `None` if DSH has nothing against the log. The remedy has no cure until [`plan_edits`] has run.
pub(super) fn diagnose_verdict(
    examiner: Examiner,
    session: &Session,
    verdict: &Verdict,
) -> Option<Diagnosed> {
    let home = examiner.context.home;
    let issues = Issues::new(issues_now(home, verdict))?;
    let edits = Edits::of(&issues.issues, examiner.for_upgrade);
    let mut found =
        Diagnosed::new(home, Some(session), &session.log, Reason::Issues(issues.into()));
    found.finding.remedy = edits.map(Remedy::Edit);
    Some(found)
}

/// Plans and tries out the edits of each finding whose remedy they are.
pub(super) fn plan_edits(
    examiner: Examiner,
    scan: &Scan,
    found: &mut [Diagnosed],
    progress: &Progress,
) {
    let logs: HashMap<&String, &Session> = scan.sessions.iter().map(|it| (&it.rel, it)).collect();
    let mut waiting: Vec<(&mut Diagnosed, &Session)> = found
        .iter_mut()
        .filter(|it| matches!(it.finding.remedy, Some(Remedy::Edit(_))))
        .filter_map(|it| logs.get(&it.finding.path).map(|session| (it, *session)))
        .collect();
    let sessions: Vec<&Session> = waiting.iter().map(|(_, session)| *session).collect();
    progress.expect(sessions.iter().map(|it| it.bytes).sum());
    let planned = parallel::map(&sessions, |session| try_out(examiner, session, progress));

    let renumbered = sessions
        .iter()
        .zip(&planned)
        .filter(|(_, it)| it.as_ref().is_ok_and(|it| it.plan.renumbers()));
    let renumbered: Vec<String> = renumbered.map(|(session, _)| session.id.clone()).collect();
    let stores = (!renumbered.is_empty())
        .then(|| plugin_stores(examiner.context.home, &renumbered).ok())
        .flatten();
    let is_named_in_store = |id| stores.as_ref().is_none_or(|stores| stores.contains_key(id));

    for ((diagnosed, session), planned) in waiting.iter_mut().zip(planned) {
        let Ok(PlannedEdits { plan, preview }) = planned else {
            diagnosed.finding.remedy = None;
            diagnosed.finding.obstacle = planned.err();
            continue;
        };
        let may_outdate_seqs =
            plan.may_outdate_seqs || (plan.renumbers() && is_named_in_store(&session.id));
        let edits = Edits::of(&plan.repairs, examiner.for_upgrade)
            .map(|it| Edits { may_outdate_seqs, ..it });
        diagnosed.cure = edits.is_some().then(|| Cure::Edit {
            session: (*session).clone().into(),
            plan: plan.into(),
            preview,
        });
        diagnosed.finding.remedy = edits.map(Remedy::Edit);
    }
}

/// Edits that are known to pass verification, and the log that they make.
struct PlannedEdits {
    plan: EditPlan,
    preview: Rebuilt,
}

fn try_out(
    examiner: Examiner,
    session: &Session,
    progress: &Progress,
) -> Result<PlannedEdits, Reason> {
    let Examiner { context, for_upgrade } = examiner;
    let scope = Scope { for_upgrade, is_missing: &|id| is_missing(context.home, id) };
    let meter = progress.meter(session.bytes);
    let log = meter.reader(context.disk.open(&session.log).map_err(Reason::of_read)?);
    let plan = edit::plan(log, session.encoding(), scope)
        .map_err(|error| Reason::of_log_error(error, &session.log))?;
    let preview = write_edited(context, session, &plan, &progress.meter(0), &mut io::sink())?;
    Ok(PlannedEdits { plan, preview })
}

pub(super) fn write_edited(
    context: Context,
    session: &Session,
    plan: &EditPlan,
    meter: &Meter,
    sink: Sink,
) -> Result<Rebuilt, Reason> {
    let log = meter.reader(context.disk.open(&session.log).map_err(Reason::of_read)?);
    let edited = edit::apply(log, session.encoding(), plan, sink)
        .map_err(|error| Reason::of_log_error(error, &session.log))?;
    Ok(Rebuilt::new(&edited.outline, edited.bytes))
}
