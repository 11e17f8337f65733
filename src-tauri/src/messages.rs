//! What notifications say. The sentences are in `locales/`.

use dsh_vacuum_engine::text::{Explanation, Language, size};
use rust_i18n::t;

use crate::app::App;
use crate::care::digest::Crossing;
use crate::summary::Summary;
use crate::system::notification;
use crate::window;

const MOST_NAMES: usize = 3;
const LONGEST_NAME: usize = 60;

pub struct Message {
    /// Never holds a title or a path.
    pub headline: String,
    pub lines: Vec<String>,
}

impl Message {
    pub fn and(mut self, other: Self) -> Self {
        self.lines.push(other.headline);
        self.lines.extend(other.lines);
        self
    }

    /// A person asked, so it is shown whatever the preferences say.
    pub fn answer(self, app: &'static App) {
        if !app.read(|state| state.quitting) {
            notification::show(&self.headline, &self.lines, move || window::open(app));
        }
    }

    pub fn announce(self, app: &'static App) {
        if app.read(|state| state.preferences.notifications) {
            self.answer(app);
        }
    }
}

pub fn say(key: &str, language: Language) -> String {
    t!(key, locale = language.tag()).into()
}

fn counted(key: &str, count: u64, language: Language) -> String {
    let form = if count == 1 { "one" } else { "other" };
    t!(format!("{key}.{form}"), locale = language.tag(), count = count).into()
}

pub fn of_run(run: &Summary, language: Language) -> Message {
    let mood = if run.dry_run { "dry" } else { "real" };
    let mut lines = Vec::new();
    let headline = match run.handled {
        0 if run.cancelled => say("run.cancelled", language),
        0 => say(&format!("run.{mood}.none"), language),
        handled => {
            let (before, after) = (size(run.bytes_before), size(run.bytes_after));
            let key = format!("run.{mood}.sizes");
            lines.push(t!(key, locale = language.tag(), before = before, after = after).into());
            counted(&format!("run.{mood}.handled"), handled, language)
        }
    };
    if run.swept_files > 0 {
        let files = counted("run.spill-files", run.swept_files, language);
        let (key, bytes) = (format!("run.{mood}.swept"), size(run.swept_bytes));
        lines.push(t!(key, locale = language.tag(), files = files, bytes = bytes).into());
    }
    let others = [
        ("run.healed", run.healed),
        ("run.troubled", run.troubled),
        ("run.in-use", run.in_use),
        ("run.not-scanned", run.not_scanned),
        ("run.sweep-failures", run.sweep_failures),
    ];
    let present = others.into_iter().filter(|(_, count)| *count > 0);
    lines.extend(present.map(|(key, count)| counted(key, count, language)));
    Message { headline, lines }
}

pub fn of_problem(Explanation { what, next }: Explanation, language: Language) -> Message {
    Message { headline: say("attention", language), lines: vec![what, next] }
}

/// `kind` is `crossed` or `dangerous`.
pub fn of_crossings(
    kind: &str,
    crossings: &[Crossing],
    dsh_running: bool,
    language: Language,
) -> Message {
    let name = |it: &Crossing| format!("{:.LONGEST_NAME$} ({})", it.name, size(it.bytes));
    let mut lines: Vec<String> = crossings.iter().take(MOST_NAMES).map(name).collect();
    let next = match (crossings.iter().all(|crossing| crossing.automatic), dsh_running) {
        (true, true) => "watch.after-exit",
        (true, false) => "watch.when-idle",
        (false, _) => "watch.by-hand",
    };
    // First, since Windows cuts a notification off after a few lines.
    lines.insert(0, say(next, language));
    Message { headline: counted(&format!("watch.{kind}"), crossings.len() as u64, language), lines }
}

pub fn of_newer_format(language: Language) -> Message {
    let lines = vec![say("watch.newer-format.next", language)];
    Message { headline: say("watch.newer-format.what", language), lines }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_summary_names_each_figure_that_is_not_zero() {
        let run = Summary {
            handled: 7,
            bytes_before: 412_000_000,
            bytes_after: 71_000_000,
            in_use: 1,
            swept_files: 2,
            swept_bytes: 5_000,
            ..Summary::default()
        };
        let Message { headline, lines } = of_run(&run, Language::English);
        assert_eq!(headline, "Cleaned 7 sessions");
        let expected = [
            "412.0 MB → 71.0 MB. The originals are kept until you free them.",
            "Deleted 2 old spill files (5.0 kB).",
            "1 session is in use and has to wait.",
        ];
        assert_eq!(lines, expected);
    }

    #[test]
    fn every_sentence_is_in_both_languages_with_the_same_placeholders() {
        let texts = include_str!("../locales/app.yml");
        let placeholders = |tag: &str| -> Vec<Vec<&str>> {
            let sentences = texts.lines().filter_map(|line| line.trim().strip_prefix(tag));
            let names = |sentence: &'static str| {
                let mut names: Vec<_> =
                    sentence.split("%{").skip(1).flat_map(|it| it.split('}').next()).collect();
                names.sort_unstable();
                names
            };
            sentences.map(names).collect()
        };
        assert!(placeholders("en: ").len() > 40);
        assert_eq!(placeholders("en: "), placeholders("zh-CN: "));
    }
}
