//! The notices that a download must carry: our licence, and those of all that is built into it.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use anyhow::Result;
use cargo_metadata::MetadataCommand;
use xshell::{Shell, cmd};

use super::PACKAGES;
use crate::setup::NPM;

const NOTICE_NAMES: [&str; 5] = ["COPYING", "COPYRIGHT", "LICENCE", "LICENSE", "NOTICE"];

/// A crate or npm package that is built into the programs.
struct Dependency {
    /// Its name and version and, for a crate, its licence and source.
    label: String,
    folder: PathBuf,
}

/// Writes each licence text once, under the names of the dependencies that use it.
pub fn write(sh: &Shell, folder: &Path, target: Option<&str>) -> Result<()> {
    let mut users_of = BTreeMap::<String, BTreeSet<String>>::new();
    for dependency in crates(sh, target)?.into_iter().chain(ui_packages(sh)?) {
        for notice in notices(sh, &dependency.folder)? {
            users_of.entry(notice).or_default().insert(dependency.label.clone() + "\n");
        }
    }
    let rule = "=".repeat(80);
    let sections = (users_of.into_iter())
        .map(|(notice, users)| format!("{rule}\n{}\n{notice}\n\n", String::from_iter(users)));
    sh.write_file(folder.join("DEPENDENCIES.txt"), String::from_iter(sections))?;
    Ok(sh.copy_file("LICENSE", folder.join("LICENSE.txt"))?)
}

fn crates(sh: &Shell, target: Option<&str>) -> Result<Vec<Dependency>> {
    let target_flag = target.map(|target| format!("--target={target}"));
    let tree = cmd!(sh, "cargo tree --locked {PACKAGES...} {target_flag...} --prefix none")
        .args(["--edges", "normal,no-proc-macro"])
        .read()?;
    let linked: BTreeSet<_> = tree.lines().collect();
    let all =
        MetadataCommand::parse(cmd!(sh, "cargo metadata --locked --format-version 1").read()?)?;
    let dependencies = all.packages.into_iter().filter_map(|it| {
        let name = format!("{} v{}", it.name, it.version);
        // The lines of our own crates end in a path, and so match none.
        linked.contains(name.as_str()).then(|| Dependency {
            label: [Some(name), it.license, it.repository]
                .into_iter()
                .flatten()
                .collect::<Vec<_>>()
                .join(", "),
            folder: it.manifest_path.with_file_name("").into(),
        })
    });
    Ok(dependencies.collect())
}

fn ui_packages(sh: &Shell) -> Result<Vec<Dependency>> {
    let lines = cmd!(sh, "{NPM} --prefix ui ls --omit=dev --all --parseable --long").read()?;
    // The first line is the UI itself.
    let packages = lines.lines().skip(1).filter_map(|line| line.rsplit_once(':'));
    Ok(packages
        .map(|(path, name)| Dependency { label: name.into(), folder: path.into() })
        .collect())
}

fn notices(sh: &Shell, folder: &Path) -> Result<Vec<String>> {
    let mut notices = Vec::new();
    for file in sh.read_dir(folder)? {
        let name = file.file_name().unwrap_or_default().to_string_lossy().to_uppercase();
        if file.is_file() && NOTICE_NAMES.iter().any(|start| name.starts_with(start)) {
            notices.push(sh.read_file(file)?.trim().replace('\r', ""));
        }
    }
    if notices.is_empty() {
        notices.push("These are published without a licence file; their sources have it.".into());
    }
    Ok(notices)
}
