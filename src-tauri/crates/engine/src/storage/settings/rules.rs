//! Which values each key takes.

use std::path::Path;

use serde_json::Value;

use super::Settings;
use super::journal_file::can_be_journal;
use crate::dsh::home::Home;
use crate::outcome::SettingsError;
use crate::support::paths::resolve;

#[derive(Clone, Copy)]
enum Rule {
    Flag,
    Whole { least: u64, most: u64, optional: bool },
    Ratio,
    Journal,
    Folders,
}

/// JavaScript's `Number.MAX_SAFE_INTEGER`, which people write to mean "no limit".
const COUNT: Rule = Rule::Whole { least: 0, most: (1 << 53) - 1, optional: false };

const RULES: [(&str, Rule); 14] = [
    ("enabled", Rule::Flag),
    ("dryRun", Rule::Flag),
    ("startDelayMs", COUNT),
    ("minIntervalMs", COUNT),
    ("liveWindowMs", COUNT),
    ("minChunkRows", COUNT),
    ("minRatio", Rule::Ratio),
    ("maxFilesPerRun", Rule::Whole { least: 0, most: u32::MAX as u64, optional: false }),
    ("v4Streams", Rule::Flag),
    ("logFile", Rule::Journal),
    ("cleanupPeriodDays", Rule::Whole { least: 0, most: u32::MAX as u64, optional: true }),
    ("spillRoots", Rule::Folders),
    ("deleteBackupsAfterDays", Rule::Whole { least: 1, most: u32::MAX as u64, optional: true }),
    ("httpPort", Rule::Whole { least: 1, most: u16::MAX as u64, optional: true }),
];

/// Also turns PowerShell's `120000.0` into an integer.
pub(super) fn check(home: &Home, key: &str, given: &mut Value) -> Result<(), SettingsError> {
    // Ignoring `DryRun` or `dry_run` as unknown would clean what its author meant to preview.
    let letters = key.replace(['_', '-', ' '], "");
    let Some(&(expected, rule)) =
        RULES.iter().find(|(name, _)| name.eq_ignore_ascii_case(&letters))
    else {
        return Ok(());
    };
    let path = Settings::path(home).display().to_string();
    let key = key.to_owned();
    let value = format!("{:.80}", given.to_string());
    if key != expected {
        return Err(SettingsError::Misspelled { path, key, expected: expected.into() });
    }
    let (fits, error) = match rule {
        Rule::Flag => (given.is_boolean(), SettingsError::NotAFlag { path, key, value }),
        Rule::Whole { least, most, optional } => {
            let range = least as f64..=most as f64;
            let whole =
                given.as_f64().filter(|number| number.fract() == 0.0 && range.contains(number));
            if let Some(number) = whole {
                *given = (number as u64).into();
            }
            let fits = whole.is_some() || (optional && given.is_null());
            (fits, SettingsError::NotAWholeNumber { path, key, value, least, most })
        }
        Rule::Ratio => {
            let fits = given.as_f64().is_some_and(|ratio| (0.0..=1.0).contains(&ratio));
            (fits, SettingsError::NotARatio { path, key, value })
        }
        Rule::Journal => {
            let fits = given
                .as_str()
                .is_some_and(|file| can_be_journal(home, &resolve(&home.root().join(file))));
            (fits, SettingsError::NotAJournal { path, key, value })
        }
        Rule::Folders => {
            let absolute = |item: &Value| item.as_str().is_some_and(|p| Path::new(p).is_absolute());
            let fits = given.as_array().is_some_and(|items| items.iter().all(absolute));
            (fits, SettingsError::NotFolders { path, key, value })
        }
    };
    if fits { Ok(()) } else { Err(error) }
}
