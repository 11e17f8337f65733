//! Findings for a person: grouped by cause, with what they share said once.

use std::collections::BTreeMap;

use dsh_vacuum_engine::outcome::{Finding, Meaning};
use dsh_vacuum_engine::repair::Repair;
use dsh_vacuum_engine::support::text::{Explain, Explanation, Language, size};
use dsh_vacuum_engine::{Error, Reason};
use rust_i18n::t;

use crate::console::{Console, session_name};

/// A group names this many main conversations, and this many subagents. `--json` names all.
const MOST_CONVERSATIONS: usize = 20;
const MOST_SUBAGENTS: usize = 3;

/// A finding, and what has been done about it.
pub struct ReportedFinding {
    pub finding: Finding,
    pub state: FixState,
}

/// How far the repair of a finding has got.
pub enum FixState {
    Found,
    /// A dry run has built and verified the repair.
    Previewed(Repair),
    Repaired(Repair),
    Failed(Error),
}

impl ReportedFinding {
    pub fn found(finding: Finding) -> Self {
        Self { finding, state: FixState::Found }
    }

    pub fn after(finding: Finding, outcome: Result<Repair, Error>) -> Self {
        Self { finding, state: outcome.map_or_else(FixState::Failed, FixState::Repaired) }
    }

    /// What it is and what can be or was done. A group says once the lines that all its entries have.
    fn lines(&self, language: Language) -> Vec<String> {
        let finding = &self.finding;
        let Explanation { what, next } = finding.explain(language);
        let mut lines = vec![match &finding.reason {
            Reason::Issues(issues) => issues.cause(language),
            _ => what,
        }];
        lines.push(match &self.state {
            FixState::Repaired(repair) => {
                t!("check.done", done = repair.remedy.explain(language).next).into()
            }
            _ => next,
        });
        lines.extend(finding.loss.iter().map(|loss| loss.explain(language).what));
        if let FixState::Failed(error) = &self.state {
            let Explanation { what, next } = error.explain(language);
            lines.extend([t!("check.not-done", why = what).into(), next]);
        }
        lines
    }

    /// What only this entry has.
    fn details(&self, language: Language) -> Vec<String> {
        let finding = &self.finding;
        let mut lines = match &finding.reason {
            Reason::Issues(issues) => vec![issues.place(language)],
            _ if finding.session.is_none() || finding.meaning == Meaning::Note => Vec::new(),
            _ => vec![finding.path.clone()],
        };
        match &self.state {
            FixState::Previewed(Repair { log: Some(log), .. }) => {
                lines.push(t!("check.preview", size = size(log.bytes), turns = log.turns).into());
            }
            FixState::Repaired(Repair { log, kept_store, .. }) => {
                let displaced = log.iter().flat_map(|log| &log.displaced);
                lines.extend(displaced.map(|path| t!("restore.displaced", path = path).into()));
                lines.extend(
                    kept_store.iter().map(|path| t!("check.kept-store", path = path).into()),
                );
                let unfinished =
                    log.iter().flat_map(|log| &log.unfinished).map(|it| it.explain(language));
                lines.extend(unfinished.flat_map(|it| [it.what, it.next]));
            }
            _ => {}
        }
        lines
    }
}

/// What puts entries into one group, in the order in which groups are shown.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct GroupKey {
    meaning: Meaning,
    reason: String,
    remedy: String,
    is_repaired: bool,
}

/// Groups with a main conversation come first, and among those the worst.
pub fn show(console: &Console, entries: &[ReportedFinding]) {
    if console.json {
        return;
    }
    let mut groups: BTreeMap<GroupKey, Vec<&ReportedFinding>> = BTreeMap::new();
    for entry in entries {
        let finding = &entry.finding;
        let key = GroupKey {
            meaning: finding.meaning,
            reason: serde_json::json!(finding.reason)["reason"].to_string(),
            remedy: serde_json::json!(finding.remedy)["kind"].to_string(),
            is_repaired: matches!(entry.state, FixState::Repaired(_)),
        };
        groups.entry(key).or_default().push(entry);
    }
    let mut groups: Vec<Vec<&ReportedFinding>> = groups.into_values().collect();
    groups.iter_mut().for_each(|group| group.sort_by_key(|entry| entry.finding.subagent));
    groups.sort_by_key(|group| {
        (group[0].finding.meaning >= Meaning::NotChecked, group[0].finding.subagent)
    });
    groups.iter().for_each(|group| show_group(console, group));
}

fn show_group(console: &Console, group: &[&ReportedFinding]) {
    let language = console.language;
    let meaning = group[0].finding.meaning.sentence(language);
    console.say(match group.len() {
        1 => meaning,
        count => t!("check.group", meaning = meaning, count = count).into(),
    });
    let mut shared = group[0].lines(language);
    for entry in &group[1..] {
        let lines = entry.lines(language);
        shared.retain(|line| lines.contains(line));
    }
    shared.iter().for_each(|line| console.say(format!("  {line}")));

    let (conversations, subagents) =
        group.split_at(group.partition_point(|it| !it.finding.subagent));
    let kinds = [
        (conversations, MOST_CONVERSATIONS, "check.more"),
        (subagents, MOST_SUBAGENTS, "check.more-subagents"),
    ];
    for (entries, most, more) in kinds {
        for entry in entries.iter().take(most) {
            console.say(format!("    {}", name_of(&entry.finding)));
            let own = entry.lines(language).into_iter().filter(|line| !shared.contains(line));
            own.chain(entry.details(language))
                .for_each(|line| console.say(format!("      {line}")));
        }
        if entries.len() > most {
            console.say(format!("    {}", t!(more, count = entries.len() - most)));
        }
    }
    console.say("");
}

pub fn name_of(finding: &Finding) -> String {
    session_name(finding.title.as_deref(), finding.session.as_ref().unwrap_or(&finding.path))
}
