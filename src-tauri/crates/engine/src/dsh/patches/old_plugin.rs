//! Finds where a home still mounts dsh-session-vacuum, which rewrites logs without our guards.

use std::ops::RangeInclusive;
use std::path::Path;

use serde::Serialize;
use ts_rs::TS;

use super::PatchFile;
use super::Patches;
use super::yaml::Row;
use crate::support::text::{Explain, Explanation, Language, explain_variant};
use crate::support::text_file;

const PACKAGE: &str = "dsh-session-vacuum";
const ROW_ID: &str = "session-vacuum";

/// A place where the old plugin is still mounted.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(tag = "reason", rename_all = "kebab-case", rename_all_fields = "camelCase")]
pub enum OldPlugin {
    PatchRow {
        file: String,
        first_line: usize,
        last_line: usize,
    },
    /// An entry of `dsh.profile.bundles` in a profile's `package.json`.
    Bundle {
        file: String,
        line: usize,
    },
}

impl Explain for OldPlugin {
    fn explain(&self, language: Language) -> Explanation {
        explain_variant("old-plugin", self, language)
    }
}

impl Patches {
    pub fn old_plugin(&self) -> Vec<OldPlugin> {
        let mut found = Vec::new();
        for file in self.files() {
            let mounted =
                file.rows().filter(|row| is_plugin(row) && !self.disables(file, row.id.as_deref()));
            found.extend(mounted.map(|row| patch_row(&file.path, &row.lines)));
        }
        for profile in self.profiles.iter().filter(|file| !self.disables(file, Some(ROW_ID))) {
            found.extend(bundle(&profile.path.with_file_name("package.json")));
        }
        found
    }

    fn disables(&self, file: &PatchFile, id: Option<&str>) -> bool {
        let rows = file.rows().chain(self.shared.rows());
        let same = rows.filter(|row| id.is_some() && row.id.as_deref() == id);
        same.filter_map(|row| row.disabled).last() == Some(true)
    }
}

fn is_plugin(row: &Row) -> bool {
    row.package.as_ref().is_some_and(|package| {
        package.contains(PACKAGE)
            || (row.id.as_deref() == Some(ROW_ID) && !package.ends_with("dsh-mcp-client"))
    })
}

fn patch_row(file: &Path, lines: &RangeInclusive<usize>) -> OldPlugin {
    let file = file.display().to_string();
    OldPlugin::PatchRow { file, first_line: *lines.start(), last_line: *lines.end() }
}

fn bundle(manifest: &Path) -> Option<OldPlugin> {
    let text = text_file::read(manifest).ok()??;
    let json: serde_json::Value = serde_json::from_str(&text).ok()?;
    json.pointer("/dsh/profile/bundles")?.as_array()?.iter().find(|name| *name == PACKAGE)?;
    let list = text.find("\"bundles\"")?;
    let line = text_file::line_at(&text, list + text[list..].find(&format!("\"{PACKAGE}\""))?);
    Some(OldPlugin::Bundle { file: manifest.display().to_string(), line })
}
