//! Chooses the recipe that keeps the most of a damaged log, and works out what it would still lose.

use std::cmp::Reverse;
use std::sync::Arc;

use dsh_vacuum_log::Fault;
use dsh_vacuum_log::salvage::{Jump, Missing, Unreadable};

use super::recipe::{ReadFile, Recipe, Trial};
use crate::outcome::Reason;
use crate::replace::backups::backup_files;
use crate::replace::record::{BackupRecord, RecordLine};
use crate::sessions::Session;
use crate::support::disk::Disk;
use crate::support::progress::Progress;

/// Each try reads the session's files again. Real damage needs one or two.
const MOST_TRIES: usize = 16;

/// Everything that a damaged session could be rebuilt from.
pub(super) struct Salvage<'a> {
    disk: &'a Disk,
    session: &'a Session,
    pub log: Arc<ReadFile>,
    /// Newest first.
    backups: Vec<Arc<ReadFile>>,
    record: BackupRecord,
}

impl<'a> Salvage<'a> {
    pub fn read(disk: &'a Disk, session: &'a Session, progress: &Progress) -> Result<Self, Reason> {
        let mut salvage = Self::read_log(disk, session, progress)?;
        for backup in backup_files(disk, session).iter().filter(|it| it.is_of_current_log()) {
            let backup = ReadFile::new(disk, backup.file, progress)?;
            salvage
                .backups
                .extend(backup.belongs_to(session, &salvage.log.contents).then_some(backup));
        }
        Ok(salvage)
    }

    /// As [`Self::read`], without the backups.
    pub fn read_log(
        disk: &'a Disk,
        session: &'a Session,
        progress: &Progress,
    ) -> Result<Self, Reason> {
        let log = ReadFile::new(disk, session.current(), progress)?;
        let record = BackupRecord::read(disk, &session.log)?;
        Ok(Self { disk, session, log, backups: Vec::new(), record })
    }

    /// The sound log with the most finished turns, then the most messages. `None` if there is none.
    pub fn best(&self, fault: &Fault) -> Result<Option<Trial>, Reason> {
        let best = first_sound(self.disk, self.recipes(fault))?;
        if !self.session.has_rows() || best.as_ref().is_some_and(|it| self.keeps_whole_log(it)) {
            return Ok(best);
        }
        // Rows that were added after a Slim fit no backup until that is slimmed too.
        let slimmed = self.backups.iter().filter_map(|backup| backup.slimmed(self.disk));
        let mut joined: Vec<_> = slimmed.flat_map(|it| Recipe::of_backup(&self.log, &it)).collect();
        let to_beat = best.as_ref().map(|trial| trial.recipe.score());
        joined.retain(|recipe| recipe.tail.is_some() && Some(recipe.score()) > to_beat);
        Ok(first_sound(self.disk, joined)?.or(best))
    }

    /// The repair of a jump after a Slim, if it loses nothing that the log holds.
    pub fn healing(&self, fault: &Fault) -> Result<Option<Trial>, Reason> {
        let mut recipes = self.recipes(fault);
        recipes.retain(|recipe| self.heals(recipe, fault));
        Ok(first_sound(self.disk, recipes)?.filter(|trial| self.keeps_whole_log(trial)))
    }

    /// Whether the recipe keeps the rows that an unseen host appended under its old seqs.
    pub fn heals(&self, recipe: &Recipe, fault: &Fault) -> bool {
        let &Fault::SeqGap { found, .. } = fault else { return false };
        let joins_at_jump =
            recipe.tail.as_ref().is_some_and(|tail| tail.first_seq() == Some(found));
        self.session.has_rows() && (joins_at_jump || recipe.start.renumbers())
    }

    /// Of recipes that keep as much, the earlier one is preferred.
    fn recipes(&self, fault: &Fault) -> Vec<Recipe> {
        let jump = |slim: RecordLine| Jump { from: slim.before.events, to: slim.after.events };
        let jumps: Vec<Jump> = self.record.slims().map(jump).collect();
        let chains = self.log.contents.chains(&jumps);
        let mut recipes: Vec<_> =
            chains.into_iter().map(|it| Recipe::of_log(&self.log, it)).collect();
        recipes.extend(self.backups.iter().flat_map(|backup| Recipe::of_backup(&self.log, backup)));
        recipes.sort_by_key(|recipe| (!self.heals(recipe, fault), recipe.start.renumbers()));
        recipes
    }

    fn keeps_whole_log(&self, trial: &Trial) -> bool {
        self.missing_from(trial, false).is_empty()
    }

    /// What the log and the backups that were read hold, and the result of `trial` lacks.
    pub fn loss(&self, trial: &Trial) -> Missing {
        self.missing_from(trial, true)
    }

    fn missing_from(&self, trial: &Trial, with_backups: bool) -> Missing {
        let backups = self.backups.iter().filter(|_| with_backups);
        let files: Vec<_> = backups.chain([&self.log]).map(|file| &file.contents).collect();
        let result = &trial.result.contents;
        let damage = result.damage_not_bridged(&self.log.contents).into_iter();
        let doubtful = damage.filter(|damage| self.may_hide_turns(damage, trial));
        Missing { unreadable_bytes: doubtful.map(|it| it.bytes).sum(), ..result.lacks(&files) }
    }

    /// Whether damage at the end of the log is worth a question. The damaged log is kept anyway.
    fn may_hide_turns(&self, damage: &Unreadable, trial: &Trial) -> bool {
        let backup = trial.recipe.backup_file();
        let line = backup.and_then(|it| self.record.describing(&it.name.suffix, it.metadata.len()));
        if line.is_some_and(|line| line.after.bytes == self.session.bytes) {
            // Nothing was appended after that backup was made.
            return false;
        }
        // DSH itself drops one unfinished write. A cut through a cleaned log looks the same, but
        // takes much of the file, or turns that our record knows of.
        let recorded_turns = self.record.entries().next().map_or(0, |line| line.after.turns);
        let is_most_of_log = backup.is_none() && damage.bytes > self.session.bytes / 2;
        !damage.is_torn || is_most_of_log || trial.result.contents.turns() < recorded_turns
    }
}

/// Tries the recipes from the highest score down.
pub(super) fn first_sound(disk: &Disk, mut recipes: Vec<Recipe>) -> Result<Option<Trial>, Reason> {
    recipes.sort_by_cached_key(|recipe| Reverse(recipe.score()));
    let mut trials = recipes.into_iter().take(MOST_TRIES).map(|recipe| recipe.try_out(disk));
    trials.find_map(Result::transpose).transpose()
}
