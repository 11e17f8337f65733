//! What the window knows about the home that it shows.
//!
//! All of it comes from the latest listing and preview. Whatever changes the home marks the view
//! stale, and then it is loaded again. Nothing is patched by hand.

use std::collections::{BTreeMap, BTreeSet};
use std::mem;
use std::path::PathBuf;

use dsh_vacuum_engine::dsh::hosts::Blocker;
use dsh_vacuum_engine::outcome::{FileReport, Finding, Status};
use dsh_vacuum_engine::overview::{AutomaticLimits, HomeOverview, SessionFacts};
use dsh_vacuum_engine::replace::savings::Savings;
use dsh_vacuum_engine::sessions::Session;
use dsh_vacuum_engine::space::spill::SweepPlan;
use serde::Serialize;
use ts_rs::TS;

use crate::error::AppError;

/// How far the loading of a view has come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Stage {
    /// It will be loaded as soon as no other job runs.
    #[default]
    Stale,
    Loading,
    Complete,
    /// A person cancelled the preview, or it failed.
    Stopped,
}

/// One session, or one file that does not belong among the sessions.
#[derive(Clone, Default)]
pub struct ViewEntry {
    pub session: Option<Session>,
    pub report: Option<FileReport>,
    /// Gravest first.
    pub findings: Vec<Finding>,
    bytes_before_cleans: Option<u64>,
    /// A real clean left it alone, perhaps for a reason that a preview cannot see.
    was_refused: bool,
}

impl ViewEntry {
    pub fn facts(&self) -> SessionFacts<'_> {
        SessionFacts {
            session: self.session.as_ref(),
            report: self.report.as_ref(),
            findings: &self.findings,
            bytes_before_cleans: self.bytes_before_cleans,
        }
    }

    /// Whether the log is as it was last listed, or as a clean has left it since.
    fn describes(&self, now: &Session) -> bool {
        match (&self.report, &self.session) {
            (Some(report), _) if report.status == Status::Vacuumed => {
                report.bytes_after == now.bytes
            }
            (_, Some(was)) => was.bytes == now.bytes && was.modified_ms == now.modified_ms,
            (_, None) => false,
        }
    }
}

/// What is known about a home apart from its sessions.
#[derive(Default)]
pub struct HomeFacts {
    /// The programs that are DSH, or may be.
    pub blockers: Vec<Blocker>,
    pub repack_only: bool,
    /// Where the old plugin is still installed.
    pub old_plugin: Vec<AppError>,
    /// Homes that are not looked after, and have newer sessions than this one.
    pub newer_homes: Vec<PathBuf>,
    pub has_unseen_writer: bool,
}

/// The rows that the page has not been sent yet.
#[derive(Default)]
pub struct Unsent {
    /// Rows may have gone, so the page needs the whole list.
    pub all: bool,
    pub keys: BTreeSet<String>,
}

/// The sessions of the shown home, with their previews and findings.
#[derive(Default)]
pub struct HomeView {
    pub stage: Stage,
    /// How many loads have been completed.
    pub loads: u64,
    pub is_listed: bool,
    pub failure: Option<AppError>,
    pub facts: HomeFacts,
    /// What cleans saved in logs that DSH has upgraded since, and that are not listed.
    pub saved_before_upgrades: u64,
    /// The spill files that the window's clean of everything deletes.
    pub sweep: Option<SweepPlan>,
    /// When a session that was written to a moment ago has become idle.
    pub expires_ms: Option<u64>,
    /// By the log's path from the home.
    pub entries: BTreeMap<String, ViewEntry>,
    pub unsent: Unsent,
}

impl HomeView {
    /// Replaces the list. What is known about a log stays only if the log has not changed.
    pub fn set_sessions(&mut self, sessions: Vec<Session>, savings: &Savings) {
        let mut old = mem::take(&mut self.entries);
        self.saved_before_upgrades = savings.total_bytes;
        for session in sessions {
            let bytes_before_cleans = savings.bytes_before_cleans.get(&session.rel).copied();
            self.saved_before_upgrades -= bytes_before_cleans.map_or(0, |it| it - session.bytes);
            let known = old.remove(&session.rel).filter(|entry| entry.describes(&session));
            let key = session.rel.clone();
            let session = Some(session);
            self.entries.insert(
                key,
                ViewEntry { session, bytes_before_cleans, ..known.unwrap_or_default() },
            );
        }
        self.is_listed = true;
        self.unsent.all = true;
    }

    pub fn record_preview(&mut self, report: &FileReport) {
        let entry = self.entries.entry(report.rel.clone()).or_default();
        entry.was_refused &= report.status == Status::WouldVacuum;
        if !entry.was_refused && entry.report.as_ref() != Some(report) {
            entry.report = Some(report.clone());
            self.unsent.keys.insert(report.rel.clone());
        }
    }

    pub fn record_clean(&mut self, report: &FileReport) {
        let entry = self.entries.entry(report.rel.clone()).or_default();
        let mut report = report.clone();
        entry.was_refused = report.status == Status::SkippedLive || report.status.is_failure();
        if entry.was_refused {
            let previewed = entry.facts().saving_now().map(|saving| saving.bytes_after);
            report.bytes_possible = report.bytes_possible.or(previewed);
        }
        self.unsent.keys.insert(report.rel.clone());
        entry.report = Some(report);
    }

    /// Lets the next preview replace what a real clean reported.
    pub fn forget_refusals(&mut self) {
        self.entries.values_mut().for_each(|entry| entry.was_refused = false);
    }

    /// Gives each finding to the session whose log or folder it names, or else a row of its own.
    pub fn set_findings(&mut self, findings: Vec<Finding>) {
        let mut key_of_folder = BTreeMap::new();
        for (key, entry) in &mut self.entries {
            if !mem::take(&mut entry.findings).is_empty() {
                self.unsent.keys.insert(key.clone());
            }
            if let Some((folder, _)) = key.rsplit_once('/') {
                key_of_folder.insert(folder.to_owned(), key.clone());
            }
        }
        for finding in findings {
            let key = key_of_folder.get(&finding.path).unwrap_or(&finding.path).clone();
            self.entries.entry(key.clone()).or_default().findings.push(finding);
            self.unsent.keys.insert(key);
        }
    }

    pub fn reports(&self) -> Vec<FileReport> {
        self.entries.values().filter_map(|entry| entry.report.clone()).collect()
    }

    pub fn overview(&self, file_limit: Option<usize>) -> HomeOverview {
        let limits = AutomaticLimits { file_limit, skips_row_logs: self.facts.has_unseen_writer };
        HomeOverview::of(&self.entries.values().map(ViewEntry::facts).collect::<Vec<_>>(), limits)
    }
}
