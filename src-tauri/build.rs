//! Builds the window's pages first, so that any `cargo build` or `cargo install` embeds them.

use std::fs;
use std::path::Path;
use std::process::Command;

const UI: &str = "../ui";

fn main() {
    for input in ["src", "index.html", "package-lock.json", "vite.config.ts", "../icons/app.svg"] {
        println!("cargo:rerun-if-changed={UI}/{input}");
    }
    println!("cargo:rerun-if-changed=locales");
    println!("cargo:rerun-if-changed=../tests/fixtures/home");
    let modified = |file| fs::metadata(Path::new(UI).join(file)).and_then(|m| m.modified()).ok();
    if modified("node_modules/.package-lock.json") < modified("package-lock.json") {
        npm(&["ci", "--include=dev", "--no-audit", "--no-fund"]);
    }
    npm(&["run", "build"]);
    tauri_build::build();
}

fn npm(arguments: &[&str]) {
    let npm = which::which("npm")
        .expect("building the window needs Node.js 20.19 or newer, with npm on the PATH");
    let status = Command::new(npm).args(arguments).current_dir(UI).status().expect("npm starts");
    assert!(status.success(), "`npm {}` failed in ui/", arguments.join(" "));
}
