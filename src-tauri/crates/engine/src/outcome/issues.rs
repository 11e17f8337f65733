//! What DSH objects to in a log that is intact, and the edits that would repair it, in words.

use dsh_vacuum_log::edit::Fix;
use dsh_vacuum_log::{Effect, Issue};
use rust_i18n::t;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::support::text::{Explain, Explanation, Language, explain_variant};

/// The issues of one log.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Issues {
    /// Its cause is the finding's `reason`.
    #[serde(flatten)]
    pub gravest: Issue,
    /// All of them, the gravest first.
    pub issues: Vec<Issue>,
}

/// The edits that would be made to one log.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Edits {
    pub fixes: Vec<Fix>,
    /// Whether some of them are only for a newer DSH.
    pub for_upgrade: bool,
    /// Whether they change seqs that a plugin or a server may hold. Known only in a plan.
    pub may_outdate_seqs: bool,
}

impl Issues {
    /// `issues` has the gravest first. `None` if there are none.
    pub(crate) fn new(issues: Vec<Issue>) -> Option<Self> {
        Some(Self { gravest: issues.first()?.clone(), issues })
    }

    /// Whether `--for-upgrade` would repair something.
    pub fn has_fix_for_upgrade(&self) -> bool {
        self.issues.iter().any(|it| it.effect == Effect::RefusedAfterUpgrade && it.fix.is_some())
    }

    /// The gravest issue, in words that fit every log that has it.
    pub fn cause(&self, language: Language) -> String {
        let mut parts = vec![cause(&self.gravest, language)];
        if self.gravest.effect == Effect::CompactionFails {
            parts.push(t!("issue.compaction-fails", locale = language.tag()).into());
        }
        sentences(&parts, language)
    }

    /// Where this log has the gravest issue.
    pub fn place(&self, language: Language) -> String {
        let Issue { row, name, count, .. } = &self.gravest;
        let locale = language.tag();
        let key = if name.is_empty() { "issue.row" } else { "issue.place" };
        let place = t!(key, locale = locale, row = row, name = name);
        match count {
            1 => place.into(),
            _ => t!("issue.more-rows", locale = locale, place = place, count = count).into(),
        }
    }

    /// A warning for a repair that leaves an issue.
    pub(super) fn unrepairable(&self, language: Language) -> Option<String> {
        let issue =
            self.issues.iter().find(|it| it.fix.is_none() && it.effect != Effect::Unknown)?;
        Some(
            t!("issue.will-remain", locale = language.tag(), cause = cause(issue, language)).into(),
        )
    }
}

fn cause(issue: &Issue, language: Language) -> String {
    let code = serde_json::json!(issue.cause);
    t!(format!("cause.{}", code.as_str().unwrap_or_default()), locale = language.tag()).into()
}

impl Explain for Issues {
    /// The next step is for a finding without a remedy.
    fn explain(&self, language: Language) -> Explanation {
        let locale = language.tag();
        let next = match (self.gravest.effect, self.gravest.fix) {
            (Effect::Unknown, _) => "issue.nothing-to-do",
            (Effect::RefusedAfterUpgrade, Some(_)) => "issue.for-upgrade",
            (Effect::RefusedAfterUpgrade, None) => "issue.no-repair-for-upgrade",
            _ => "issue.no-repair",
        };
        let what = t!(
            "issue.with-place",
            locale = locale,
            cause = self.cause(language),
            place = self.place(language)
        );
        Explanation { what: what.into(), next: t!(next, locale = locale).into() }
    }
}

impl Edits {
    /// The edits for those of `issues` that are in scope. `None` if there are none.
    pub(crate) fn of(issues: &[Issue], for_upgrade: bool) -> Option<Self> {
        let is_for_upgrade = |issue: &&Issue| issue.effect == Effect::RefusedAfterUpgrade;
        let repaired =
            || issues.iter().filter(|it| it.fix.is_some() && (for_upgrade || !is_for_upgrade(it)));
        let mut fixes: Vec<Fix> = repaired().filter_map(|issue| issue.fix).collect();
        fixes.sort();
        fixes.dedup();
        // A parked event needs no mark.
        if fixes.contains(&Fix::ParkEvent) {
            fixes.retain(|fix| *fix != Fix::MarkIgnorable);
        }
        let for_upgrade = repaired().any(|issue| is_for_upgrade(&issue));
        (!fixes.is_empty()).then_some(Self { fixes, for_upgrade, may_outdate_seqs: false })
    }

    /// Whether they have a cost that a person must accept.
    pub fn need_confirmation(&self) -> bool {
        self.for_upgrade || self.may_outdate_seqs || self.fixes.iter().any(|fix| fix.takes_away())
    }
}

impl Explain for Edits {
    /// What they would do and cost, and what they have done.
    fn explain(&self, language: Language) -> Explanation {
        let explain = |fix| explain_variant("fix", &serde_json::json!({ "reason": fix }), language);
        let (mut what, next): (Vec<_>, Vec<_>) =
            self.fixes.iter().map(explain).map(|it| (it.what, it.next)).unzip();
        if self.may_outdate_seqs {
            what.push(t!("issue.may-outdate-seqs", locale = language.tag()).into());
        }
        Explanation { what: sentences(&what, language), next: sentences(&next, language) }
    }
}

/// Chinese puts no space between sentences.
pub(super) fn sentences(parts: &[String], language: Language) -> String {
    parts.join(if language == Language::Chinese { "" } else { " " })
}
