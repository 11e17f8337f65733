//! Where the space goes, and each way of getting some back.

use dsh_vacuum_engine::aside::AsideEntry;
use dsh_vacuum_engine::backups::{Freed, Selection};
use dsh_vacuum_engine::guard::Overrides;
use dsh_vacuum_engine::report::Trigger;
use dsh_vacuum_engine::run::RunRequest;
use dsh_vacuum_engine::space::Space;
use dsh_vacuum_engine::text::{Explain, Explanation, Language};
use dsh_vacuum_engine::{Engine, Progress, Reason};
use serde::Serialize;
use ts_rs::TS;

use crate::app::App;
use crate::jobs::{self, Activity};
use crate::problem::Problem;
use crate::runs::sweep_request;

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Measured {
    space: Space,
    aside: Vec<AsideEntry>,
    spill_notes: Vec<Explanation>,
}

/// What became of an order that covers many files.
#[derive(Default, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Batch {
    done: u64,
    bytes: u64,
    refused: Vec<Explanation>,
    /// The entries to put back, to undo it.
    set_aside: Vec<String>,
}

impl Batch {
    fn add(&mut self, bytes: Result<u64, &impl Explain>, language: Language) {
        match bytes {
            Ok(bytes) => (self.done, self.bytes) = (self.done + 1, self.bytes + bytes),
            Err(refusal) => self.refused.push(refusal.explain(language)),
        }
    }

    fn add_entry(&mut self, entry: Result<AsideEntry, impl Explain>, language: Language) {
        self.add(entry.as_ref().map(|entry| entry.bytes), language);
        self.set_aside.extend(entry.ok().map(|entry| entry.name));
    }

    fn add_freed(&mut self, freed: Vec<Freed>, language: Language) {
        for it in freed.iter().filter(|it| it.reason != Some(Reason::AlreadyShrunk)) {
            self.add(it.reason.as_ref().map_or(Ok(it.bytes_freed()), Err), language);
        }
    }
}

fn batch(
    app: &App,
    fill: impl FnOnce(&mut Batch, &Engine, &Progress, Language) -> Result<(), Problem>,
) -> Result<Batch, Problem> {
    let (mut batch, engine) = (Batch::default(), app.engine()?);
    jobs::work(app, Activity::Change, |progress| {
        fill(&mut batch, &engine, progress, app.language())
    })?;
    Ok(batch)
}

pub fn measure(app: &App) -> Result<Measured, Problem> {
    let (engine, language) = (app.engine()?, app.language());
    let space = jobs::work(app, Activity::Measure, |progress| {
        let request = RunRequest { dry_run: true, ..RunRequest::default() };
        let preview = engine.run(&request, progress, &|_| {})?;
        Ok(engine.space(&app.places.spill_scope(), &preview.files, progress)?)
    })?;
    let stop = space.spill.stopped.iter().map(|stop| stop.explain(language));
    let spill_notes = stop.chain(space.spill.warnings.iter().map(|it| it.explain(language)));
    Ok(Measured { spill_notes: spill_notes.collect(), aside: engine.aside()?, space })
}

pub fn sweep(app: &App) -> Result<Batch, Problem> {
    batch(app, |batch, engine, progress, language| {
        let swept =
            engine.sweep_spill(&sweep_request(app, Trigger::Window, false, true), progress)?;
        (batch.done, batch.bytes) = (swept.swept_files, swept.swept_bytes);
        batch.refused = swept.warnings.iter().map(|warning| warning.explain(language)).collect();
        Ok(())
    })
}

pub fn shrink_backups(app: &App, selection: Selection) -> Result<Batch, Problem> {
    batch(app, |batch, engine, progress, language| {
        batch.add_freed(engine.shrink_backups(&selection, false, progress)?, language);
        Ok(())
    })
}

pub fn delete_backups(app: &App, selection: Selection, dry_run: bool) -> Result<Batch, Problem> {
    batch(app, |batch, engine, progress, language| {
        batch.add_freed(engine.delete_backups(&selection, dry_run, progress)?, language);
        Ok(())
    })
}

pub fn reclaim(app: &App, dry_run: bool, overrides: Overrides) -> Result<Batch, Problem> {
    batch(app, |batch, engine, progress, language| {
        for file in engine.reclaim(&[], dry_run, &overrides, progress)? {
            batch.add(file.refusal.as_ref().map_or(Ok(file.bytes), Err), language);
        }
        Ok(())
    })
}

pub fn set_aside(app: &App, ids: Vec<String>, overrides: Overrides) -> Result<Batch, Problem> {
    batch(app, |batch, engine, _, language| {
        for (_, entry) in engine.set_aside_sessions(&ids, &overrides)? {
            batch.add_entry(entry, language);
        }
        Ok(())
    })
}

pub fn set_aside_cache(app: &App, overrides: Overrides) -> Result<Batch, Problem> {
    batch(app, |batch, engine, _, language| {
        batch.add_entry(engine.set_aside_cache(&overrides), language);
        Ok(())
    })
}

/// Whether DSH must be restarted to show them.
pub fn put_back(app: &App, names: Vec<String>, overrides: Overrides) -> Result<bool, Problem> {
    let engine = app.engine()?;
    let outcomes = jobs::work(app, Activity::Change, |_| Ok(engine.put_back(&names, &overrides)?))?;
    outcomes
        .into_iter()
        .try_fold(false, |restart, (_, outcome)| Ok(outcome?.restart_dsh || restart))
}

pub fn delete_aside(app: &App, names: Vec<String>) -> Result<Batch, Problem> {
    batch(app, |batch, engine, _, language| {
        for (_, entry) in engine.delete_aside(&names)? {
            batch.add(entry.as_ref().map(|entry| entry.bytes), language);
        }
        Ok(())
    })
}
