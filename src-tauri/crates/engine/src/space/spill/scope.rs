//! Where a sweep looks, and how old a file must be.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::report::SweepStop;
use crate::dsh::encoding::session_hash;
use crate::dsh::environment::Environment;
use crate::dsh::home::Home;
use crate::dsh::hosts::Hosts;
use crate::dsh::patches::{DEFAULT_PERIOD_DAYS, Patches};
use crate::dsh::suggestions::suggestions;
use crate::outcome::HomeError;
use crate::sessions::scan::session_ids;
use crate::storage::kept_homes::KeptHomes;
use crate::storage::settings::Settings;
use crate::support::paths::same_place;

/// A temp folder and the homes that share it.
#[derive(Clone, Debug)]
pub struct SpillScope {
    pub temp: PathBuf,
    pub homes: Result<Vec<PathBuf>, HomeError>,
}

impl SpillScope {
    /// The real temp folder, with the homes that the user keeps and those that we can find.
    pub fn of_user(hosts: &Hosts, environment: &Environment) -> Self {
        let kept = KeptHomes::of_user(environment).and_then(|kept| kept.list());
        let homes = kept.map(|kept| [kept, suggestions(hosts, environment)].concat());
        Self { temp: environment.temp_folder.clone(), homes }
    }

    /// The longest period that `home` or any other gives, in days.
    pub fn period(&self, home: Option<&Home>) -> Result<u32, SweepStop> {
        let own = home.map(|home| periods_of(home.root(), true)).transpose()?;
        let mut periods = own.unwrap_or_default();
        for root in self.other_homes(home)? {
            periods.extend(periods_of(root, false)?);
        }
        Ok(periods.into_iter().max().unwrap_or(DEFAULT_PERIOD_DAYS))
    }

    /// The hashes of the sessions that `home` has and no other home has. Their spill files can only
    /// belong to `home`. `None` if some home cannot be listed.
    pub(super) fn sessions_only_in(&self, home: &Home) -> Option<HashSet<String>> {
        let mut ids = session_ids(home)?;
        for root in self.other_homes(Some(home)).ok()? {
            let theirs = session_ids(&Home::at(root).ok()?)?;
            ids.retain(|id| !theirs.contains(id));
        }
        Some(ids.iter().map(|id| session_hash(id)).collect())
    }

    fn other_homes(&self, home: Option<&Home>) -> Result<Vec<&PathBuf>, SweepStop> {
        let homes = self.homes.as_ref().map_err(|error| match error {
            HomeError::ListUnusable { path, .. } => unknown(path.as_ref()),
            _ => unknown("homes.json".as_ref()),
        })?;
        let is_other = |root: &&PathBuf| home.is_none_or(|home| !same_place(root, home.root()));
        Ok(homes.iter().filter(is_other).collect())
    }
}

/// The periods that our setting and DSH's profiles give in one home. In the home that is being
/// swept, our setting takes the place of DSH's.
fn periods_of(root: &Path, is_swept: bool) -> Result<Vec<u32>, SweepStop> {
    let home = Home::at(root).map_err(|_| unknown(root))?;
    let patches = Patches::read(root);
    let config = Settings::path(&home);
    let ours = Settings::load(&home).map_err(|_| unknown(&config))?.cleanup_period_days;

    let mut periods = if is_swept && ours.is_some() { Vec::new() } else { patches.spill_periods() };
    periods.extend(ours.map(|days| (config.as_path(), Some(days))));
    let checked = |(file, days): (&Path, Option<u32>)| match days {
        None => Err(unknown(file)),
        Some(0) => Err(SweepStop::TurnedOffElsewhere { path: file.display().to_string() }),
        Some(days) => Ok(days),
    };
    periods.into_iter().map(checked).collect()
}

fn unknown(path: &Path) -> SweepStop {
    SweepStop::PeriodUnknown { path: path.display().to_string() }
}
