//! Undo: puts a backup back, with the turns added since wherever their seqs still fit.

use std::cmp::Reverse;
use std::sync::Arc;

use serde::Serialize;
use ts_rs::TS;

use super::rebuild::{Rebuilder, Rebuilt};
use super::recipe::{ReadFile, Recipe, Trial};
use super::salvage::{Salvage, first_sound};
use crate::dsh::context::Context;
use crate::outcome::{Error, Reason};
use crate::replace::backups::{Backup, backup_files, named_backup};
use crate::replace::guards::{Guards, Overrides, require_idle};
use crate::replace::record::Action;
use crate::sessions::Session;
use crate::sessions::scan::find_session;
use crate::storage::settings::Settings;
use crate::storage::write_lock::Mode;
use crate::support::disk::Disk;
use crate::support::progress::Progress;

/// A damaged backup may hold several branches. This many are built to compare them.
const MOST_BRANCHES: usize = 8;

/// What a restore keeps and loses.
#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Restoration {
    pub backup: Backup,
    /// Turns since the backup that stay.
    pub carried_turns: u64,
    /// Turns of the session that would be only in the displaced log.
    pub lost_turns: u64,
    /// What a person must agree to first, if anything.
    pub loss: Option<Reason>,
    /// The restored log.
    pub log: Rebuilt,
}

/// A restore that has been built and verified, and waits for the user's word.
pub struct RestorePlan {
    pub restoration: Restoration,
    session: Session,
    recipe: Recipe,
}

/// Plans to restore the backup of this name, or else the one from the latest clean.
pub(crate) fn plan_restore(
    context: Context,
    id: &str,
    name: Option<&str>,
) -> Result<RestorePlan, Error> {
    let disk = context.disk;
    let session = find_session(context, id)?;
    let progress = &Progress::default();
    let (backup, read) = chosen_backup(disk, &session, name)?;
    session.require_writable()?;

    let salvage = Salvage::read_log(disk, &session, progress)?;
    let damaged = || Reason::BackupDamaged { name: backup.name.clone() };
    if !read.belongs_to(&session, &salvage.log.contents) {
        return Err(damaged().into());
    }
    let recipes = Recipe::of_backup(&salvage.log, &read);
    let trial = match read.contents.is_intact() {
        true => first_sound(disk, recipes)?,
        false => most_useful(disk, recipes, &salvage)?,
    };
    let trial = trial.ok_or_else(damaged)?;

    let missing = salvage.loss(&trial);
    let tail = trial.recipe.tail.as_ref();
    let restoration = Restoration {
        carried_turns: tail.map_or(0, |tail| salvage.log.contents.score(tail).started_turns),
        lost_turns: missing.turns,
        loss: Reason::of_loss(missing),
        log: Rebuilt::of(&trial.result),
        backup: backup.compared(&read.contents, &salvage.log.contents),
    };
    Ok(RestorePlan { restoration, recipe: trial.recipe, session })
}

/// Also marks the session "never clean", or the next run would undo the restore.
pub(crate) fn restore_backup(
    context: Context,
    plan: RestorePlan,
    overrides: &Overrides,
) -> Result<Restoration, Error> {
    let RestorePlan { restoration, session, recipe } = plan;
    let mode = &Mode::new(context, false)?;
    require_idle(context, &session, &Settings::load(context.home)?)?;
    let rebuilder = Rebuilder {
        context,
        guards: &Guards::new(context, overrides),
        mode,
        is_reset_in_cache_file: false,
    };
    let log = rebuilder.rebuild(&session, &recipe, &restoration.log, Action::Restore)?;
    Ok(Restoration { log, ..restoration })
}

/// Without a name, the latest is the one whose events go on longest, whatever the record says.
fn chosen_backup(
    disk: &Disk,
    session: &Session,
    name: Option<&str>,
) -> Result<(Backup, Arc<ReadFile>), Reason> {
    let mut backups = match name {
        Some(name) => vec![named_backup(disk, session, name)?],
        None => backup_files(disk, session),
    };
    let superseded =
        backups.iter().find(|it| !it.is_of_current_log()).map(|it| it.file.file_name());
    backups.retain(|it| it.is_of_current_log() && (name.is_some() || it.is_from_clean()));

    let mut candidates = Vec::new();
    for backup in backups {
        candidates
            .push((backup.describe(), ReadFile::new(disk, backup.file, &Progress::default())?));
    }
    let latest = candidates.into_iter().min_by_key(|(_, read)| Reverse(read.contents.last_time()));
    latest.ok_or(superseded.map_or(Reason::NoBackup, |name| Reason::BackupSuperseded { name }))
}

/// The readable part of a damaged backup that brings back the most. `None` if it brings back nothing.
fn most_useful(
    disk: &Disk,
    recipes: Vec<Recipe>,
    salvage: &Salvage,
) -> Result<Option<Trial>, Reason> {
    let mut trials = Vec::new();
    for recipe in recipes.into_iter().take(MOST_BRANCHES) {
        trials.extend(recipe.try_out(disk)?);
    }
    let gain = |trial: &Trial| salvage.log.contents.lacks(&[&trial.result.contents]);
    trials.retain(|trial| !gain(trial).is_empty());
    Ok(trials.into_iter().max_by_key(|it| (gain(it).turns, gain(it).messages, it.recipe.score())))
}
