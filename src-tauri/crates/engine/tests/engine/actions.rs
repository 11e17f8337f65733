//! Plans and carries out an action in one call, as a person does who answers yes at once.

use dsh_vacuum_engine::aside::{AsideEntry, AsideResults, AsideSelection};
use dsh_vacuum_engine::clean::Rescue;
use dsh_vacuum_engine::repair::{FixResult, Restoration};
use dsh_vacuum_engine::replace::guards::Overrides;
use dsh_vacuum_engine::space::{Freed, Selection};
use dsh_vacuum_engine::{Engine, Error, Progress};

pub fn fix_all(engine: &Engine) -> Result<Vec<FixResult>, Error> {
    let progress = &Progress::default();
    engine.finish_interrupted_swaps(&[])?;
    engine.fix(engine.plan_fix(&[], progress)?, &Overrides::default(), progress)
}

pub fn rescue(engine: &Engine, id: &str) -> Result<Rescue, Error> {
    let progress = &Progress::default();
    engine.rescue(id, engine.plan_rescue(id, progress)?, &Overrides::default(), progress, &|_| {})
}

pub fn restore(engine: &Engine, id: &str, name: Option<&str>) -> Result<Restoration, Error> {
    engine.restore(engine.plan_restore(id, name)?, &Overrides::default())
}

pub fn delete_backups(engine: &Engine, selection: &Selection) -> Vec<Freed> {
    let progress = &Progress::default();
    engine
        .delete_backups(engine.plan_backup_deletion(selection, progress).unwrap(), progress)
        .unwrap()
}

pub fn set_aside_all(engine: &Engine, selection: &AsideSelection) -> Result<AsideResults, Error> {
    engine.set_aside(engine.plan_set_aside(selection)?, &Overrides::default())
}

pub fn sessions(ids: &[&str]) -> AsideSelection {
    AsideSelection {
        sessions: ids.iter().map(|&id| id.into()).collect(),
        ..AsideSelection::default()
    }
}

pub fn set_aside(engine: &Engine, id: &str) -> Result<AsideEntry, Error> {
    set_aside_all(engine, &sessions(&[id]))?.remove(0).1
}
