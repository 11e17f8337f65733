//! Where a sweep looks, and how old a file must be.

use std::path::{Path, PathBuf};

use super::report::SweepStop;
use crate::dsh::environment::Environment;
use crate::dsh::home::Home;
use crate::dsh::hosts::Hosts;
use crate::dsh::patches::{DEFAULT_PERIOD_DAYS, Patches};
use crate::dsh::suggestions::suggestions;
use crate::outcome::HomeError;
use crate::storage::kept_homes::KeptHomes;
use crate::storage::settings::Settings;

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
        let unknown = |path: &Path| SweepStop::PeriodUnknown { path: path.display().to_string() };
        let others = self.homes.as_ref().map_err(|error| match error {
            HomeError::ListUnusable { path, .. } => unknown(path.as_ref()),
            _ => unknown("homes.json".as_ref()),
        })?;
        let mut longest = None;
        for root in home.map(Home::root).into_iter().chain(others.iter().map(PathBuf::as_path)) {
            let home = Home::at(root).map_err(|_| unknown(root))?;
            let patches = Patches::read(root);
            let config = Settings::path(&home);
            let ours = Settings::load(&home).map_err(|_| unknown(&config))?.cleanup_period_days;
            let ours = ours.map(|days| (config.as_path(), Some(days)));
            for (file, days) in patches.spill_periods().into_iter().chain(ours) {
                if days.ok_or_else(|| unknown(file))? == 0 {
                    return Err(SweepStop::TurnedOffElsewhere { path: file.display().to_string() });
                }
                longest = longest.max(days);
            }
        }
        Ok(longest.unwrap_or(DEFAULT_PERIOD_DAYS))
    }
}
