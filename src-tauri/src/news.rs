//! What has happened in the window's home since the window last asked.

use dsh_vacuum_engine::Reason;
use dsh_vacuum_engine::report::{Counters, FileReport, Trigger};
use dsh_vacuum_engine::text::{Explain, Explanation, Language};
use serde::Serialize;
use ts_rs::TS;

use crate::app::{App, State};
use crate::care::troubles::is_trouble;
use crate::homes::Tended;
use crate::summary::Summary;

#[derive(Default, Serialize, TS)]
pub struct News {
    pub previews: Vec<Outcome>,
    pub results: Vec<Outcome>,
    pub endings: Vec<Ending>,
}

impl News {
    pub fn is_empty(&self) -> bool {
        self.previews.is_empty() && self.results.is_empty() && self.endings.is_empty()
    }
}

/// A log's report, with its sentences.
#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Outcome {
    report: FileReport,
    says: Explanation,
    /// The run-end counter that it counts under.
    #[ts(type = "keyof Counters")]
    counter: &'static str,
    troubled: bool,
    waits_for_dsh: bool,
    why_repacked: Option<Explanation>,
    offers_slim: bool,
}

impl Outcome {
    pub fn of(report: FileReport, language: Language) -> Self {
        let counters = Counters::of(std::slice::from_ref(&report), 0).named();
        // The sums come first, and then the buckets.
        let counter = counters.iter().rfind(|(_, count)| *count > 0).map_or("other", |it| it.0);
        Self {
            says: report.explain(language),
            counter,
            troubled: is_trouble(report.status),
            waits_for_dsh: waits_for_dsh(&report),
            why_repacked: report.repack_reason.as_ref().map(|reason| reason.explain(language)),
            offers_slim: report.offers_forced_slim(),
            report,
        }
    }
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Ending {
    pub trigger: Trigger,
    /// It was asked to cover all sessions, and so swept too.
    pub whole: bool,
    pub summary: Summary,
    pub journal_error: Option<Explanation>,
}

pub fn waits_for_dsh(file: &FileReport) -> bool {
    matches!(file.reason, Some(Reason::DshRunning { .. }))
}

pub fn tell_window(app: &App, home: &Tended, tell: impl FnOnce(&mut News, Language)) {
    app.update_quietly(|state: &mut State| {
        let is_shown = state.home().is_some_and(|shown| shown.root == home.root);
        let language = state.language();
        if let Some(window) = state.window.as_mut().filter(|_| is_shown) {
            tell(&mut window.news, language);
        }
    });
}
