//! One row of the window's list, with its sentences in the language of the moment.

use dsh_vacuum_engine::Reason;
use dsh_vacuum_engine::log::Method;
use dsh_vacuum_engine::outcome::{FileReport, Finding, Meaning};
use dsh_vacuum_engine::overview::{Saving, SessionFacts, SessionState};
use dsh_vacuum_engine::sessions::Session;
use dsh_vacuum_engine::support::text::{Explain, Explanation, Language};
use serde::Serialize;
use ts_rs::TS;

use crate::text::explain;

/// A session, a log of an earlier run, or a file that does not belong among the sessions.
#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Row {
    /// Its path from the home.
    key: String,
    title: String,
    state: SessionState,
    session: Option<Session>,
    bytes: u64,
    /// What a clean would do, now or once the session is no longer in use.
    saving: Option<Saving>,
    past_saving: Option<Saving>,
    /// A clean would change it now, or it has not been previewed yet.
    can_clean: bool,
    can_fix: bool,
    is_dangerous: bool,
    waits_for_dsh: bool,
    /// Why a clean leaves it as it is.
    reason: Option<Explanation>,
    findings: Vec<FindingText>,
    technical: Option<Technical>,
}

/// One thing that is wrong with a session, in words.
#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
struct FindingText {
    /// What it means for DSH.
    meaning: String,
    cause: Explanation,
    is_damage: bool,
    /// It is only worth knowing, and is left out of the list.
    is_note: bool,
}

/// How a log is cleaned, for the folded part of the details.
#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
struct Technical {
    format: u32,
    method: Option<Method>,
    fragments: Option<u64>,
    events_before: Option<u64>,
    events_after: Option<u64>,
    why_repacked: Option<Explanation>,
    offers_forced_slim: bool,
}

impl Row {
    pub fn of(key: &str, facts: SessionFacts, language: Language) -> Self {
        let SessionFacts { session, report, findings, .. } = facts;
        let names = [
            session.and_then(|session| session.title.as_deref()),
            report.and_then(|report| report.title.as_deref()),
            findings.first().and_then(|finding| finding.title.as_deref()),
            session.map(|session| session.id.as_str()),
            report.map(|report| report.session.as_str()),
        ];
        let reason = report.filter(|report| !report.status.is_handled());
        Self {
            key: key.into(),
            title: names.into_iter().flatten().find(|name| !name.is_empty()).unwrap_or(key).into(),
            state: facts.state(),
            session: session.cloned(),
            bytes: facts.bytes(),
            saving: facts.saving_now().or(facts.saving_later()),
            past_saving: facts.past_saving(),
            can_clean: session.is_some() && (report.is_none() || facts.saving_now().is_some()),
            can_fix: facts.can_be_fixed(),
            is_dangerous: facts.is_dangerous(),
            waits_for_dsh: report.is_some_and(|report| {
                matches!(report.reason, Some(Reason::DshRunning { .. } | Reason::OpenInDsh))
            }),
            reason: reason.map(|report| match &report.reason {
                Some(reason) => explain(reason, language),
                None => report.explain(language),
            }),
            findings: findings.iter().map(|finding| FindingText::of(finding, language)).collect(),
            technical: report.map(|report| Technical::of(report, language)),
        }
    }
}

impl FindingText {
    fn of(finding: &Finding, language: Language) -> Self {
        Self {
            meaning: finding.meaning.sentence(language),
            cause: match finding.remedy {
                Some(_) => finding.explain(language),
                None => explain(finding, language),
            },
            is_damage: finding.meaning.is_damage(),
            is_note: finding.meaning == Meaning::Note,
        }
    }
}

impl Technical {
    fn of(report: &FileReport, language: Language) -> Self {
        Self {
            format: report.format,
            method: report.method,
            fragments: report.chunks,
            events_before: report.events_before,
            events_after: report.events_after,
            why_repacked: report.repack_reason.as_ref().map(|reason| explain(reason, language)),
            offers_forced_slim: report.offers_forced_slim(),
        }
    }
}
