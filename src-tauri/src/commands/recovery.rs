//! The doctor, its repairs, and putting a backup back.

use dsh_vacuum_engine::backups::Backup;
use dsh_vacuum_engine::doctor::{Finding, Remedy};
use dsh_vacuum_engine::guard::Overrides;
use dsh_vacuum_engine::repair::RepairOptions;
use dsh_vacuum_engine::text::{Explain, Explanation};
use serde::Serialize;
use ts_rs::TS;

use crate::app::App;
use crate::jobs::{self, Activity};
use crate::problem::{Problem, Trouble};

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Diagnosis {
    finding: Finding,
    means: String,
    says: Explanation,
    is_damage: bool,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct RestorePlan {
    carried_turns: u64,
    loss: Option<Explanation>,
}

pub fn check(app: &App, ids: Vec<String>) -> Result<Vec<Diagnosis>, Problem> {
    let engine = app.engine()?;
    let findings = jobs::work(app, Activity::Check, |progress| Ok(engine.check(&ids, progress)?))?;
    app.update_quietly(|state| {
        if let Some(window) = &mut state.window {
            window.findings.retain(|old| findings.iter().all(|new| new.path != old.path));
            window.findings.extend(findings.clone());
        }
    });
    let language = app.language();
    let diagnosis = |finding: Finding| Diagnosis {
        means: finding.meaning.sentence(language),
        says: finding.explain(language),
        is_damage: finding.meaning.is_damage(),
        finding,
    };
    Ok(findings.into_iter().map(diagnosis).collect())
}

/// `finding` is the `path` of one that `check` gave, whose remedy a person has read and agreed to.
pub fn repair(app: &App, finding: String, overrides: Overrides) -> Result<Explanation, Problem> {
    let finding = app.read(|state| {
        state.window.as_ref()?.findings.iter().find(|known| known.path == finding).cloned()
    });
    let (engine, finding) = (app.engine()?, finding.ok_or(Trouble::OutOfDate)?);
    let accept_loss = matches!(finding.remedy, Some(Remedy::Restore { loses_turns: true, .. }));
    let options = RepairOptions { dry_run: false, accept_loss, overrides };
    let repair = jobs::work(app, Activity::Change, |_| Ok(engine.repair(&finding, &options)?))?;
    Ok(repair.remedy.explain(app.language()))
}

pub fn backups(app: &App, id: String) -> Result<Vec<Backup>, Problem> {
    Ok(app.engine()?.backups(&[id])?)
}

pub fn plan_restore(app: &App, id: String, name: String) -> Result<RestorePlan, Problem> {
    let plan = app.engine()?.plan_restore(&id, Some(&name))?;
    let loss = plan.loss.map(|loss| loss.explain(app.language()));
    Ok(RestorePlan { carried_turns: plan.carried_turns, loss })
}

pub fn restore(
    app: &App,
    id: String,
    name: String,
    accept_loss: bool,
    overrides: Overrides,
) -> Result<(), Problem> {
    let (engine, options) =
        (app.engine()?, RepairOptions { dry_run: false, accept_loss, overrides });
    jobs::work(app, Activity::Change, |_| Ok(engine.restore(&id, Some(&name), &options)?)).map(drop)
}
