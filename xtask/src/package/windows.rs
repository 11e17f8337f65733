//! The installer and the portable zip, built on Windows or, with MinGW, on Linux.

use std::path::{Path, PathBuf};

use anyhow::Result;
use xshell::{Shell, cmd};

use super::{PROGRAMS, VERSION, build_programs, dist, licences, staging};
use crate::{paths, wine};

const TARGET: Option<&str> = if cfg!(windows) { None } else { Some(wine::TARGET) };

/// Windows' own tar is bsdtar, which writes zips.
const BSDTAR: &str = if cfg!(windows) { "tar" } else { "bsdtar" };

const FOLDER: &str = "DSH Vacuum";
const ZIP_NOTE: &str = "Extract first - 请先解压.txt";

pub fn build(sh: &Shell) -> Result<()> {
    let built = build_programs(sh, "windows", TARGET)?;
    let stage = staging(sh, "windows")?;
    let files = sh.create_dir(stage.join(FOLDER))?;
    for program in PROGRAMS {
        let exe = format!("{program}.exe");
        sh.copy_file(built.join(&exe), &files)?;
        // Cargo's own stripping leaves MinGW's symbol table, a third of the file.
        if TARGET.is_some() {
            cmd!(sh, "x86_64-w64-mingw32-strip {files}/{exe}").run()?;
        }
    }
    // Microsoft's linker puts the loader inside the app.
    if !cfg!(target_env = "msvc") {
        sh.copy_file(built.join("WebView2Loader.dll"), &files)?;
    }
    licences::write(sh, &files, TARGET)?;
    write_zip(sh, &stage)?;
    write_installer(sh, &files)
}

fn download(kind: &str) -> PathBuf {
    dist().join(format!("dsh-vacuum-{VERSION}-windows-{kind}"))
}

/// Explorer can start a program inside a zip, but then without the files beside it. So a note
/// lies at the top, where it is the first thing seen.
fn write_zip(sh: &Shell, stage: &Path) -> Result<()> {
    sh.copy_file("packaging/windows/extract-first.txt", stage.join(ZIP_NOTE))?;
    let zip = download("portable.zip");
    // Without the second option Windows would read the note's name in the local code page.
    let options = "zip:compression-level=9,zip:hdrcharset=UTF-8";
    Ok(cmd!(sh, "{BSDTAR} -a -cf {zip} --options {options} -C {stage} {FOLDER} {ZIP_NOTE}")
        .env("LC_ALL", "C.UTF-8")
        .run()?)
}

fn write_installer(sh: &Shell, files: &Path) -> Result<()> {
    let installer = download("installer.exe");
    let icon = paths::root().join("icons").join("icon.ico");
    // Wine here runs only 64-bit programs; NSIS for Windows makes only 32-bit installers.
    let bits = TARGET.map(|_| "-XTarget amd64-unicode");
    Ok(cmd!(sh, "makensis -V2 -WX -INPUTCHARSET UTF8 {bits...} -DVERSION={VERSION}")
        .args([format!("-DFILES={}", files.display()), format!("-DICON={}", icon.display())])
        .arg(format!("-DOUTPUT={}", installer.display()))
        .arg("packaging/windows/installer.nsi")
        .run()?)
}
