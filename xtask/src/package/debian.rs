//! The .deb: both programs, the desktop entry, icons and shell completions.

use std::path::Path;

use anyhow::{Context, Result};
use xshell::{Shell, cmd};

use super::{PROGRAMS, VERSION, build_programs, dist, licences, staging};

/// Source in the checkout, and place under /usr/share.
const DATA: [(&str, &str); 4] = [
    ("packaging/linux/dsh-vacuum-app.desktop", "applications/dsh-vacuum-app.desktop"),
    ("icons/app.svg", "icons/hicolor/scalable/apps/dsh-vacuum-app.svg"),
    ("icons/256x256.png", "icons/hicolor/256x256/apps/dsh-vacuum-app.png"),
    ("LICENSE", "doc/dsh-vacuum/copyright"),
];

const COMPLETIONS: [(&str, &str); 3] = [
    ("bash", "bash-completion/completions/dsh-vacuum"),
    ("fish", "fish/vendor_completions.d/dsh-vacuum.fish"),
    ("zsh", "zsh/vendor-completions/_dsh-vacuum"),
];

pub fn build(sh: &Shell) -> Result<()> {
    let built = build_programs(sh, "release", None)?;
    let stage = staging(sh, "deb")?;
    // The layout that dpkg-shlibdeps expects.
    let root = stage.join("debian/dsh-vacuum");
    let bin = sh.create_dir(root.join("usr/bin"))?;
    let share = root.join("usr/share");
    for program in PROGRAMS {
        sh.copy_file(built.join(program), &bin)?;
    }
    for (source, place) in DATA {
        sh.write_file(share.join(place), sh.read_binary_file(source)?)?;
    }
    for (shell, place) in COMPLETIONS {
        let script = cmd!(sh, "{bin}/dsh-vacuum completions {shell}").read()?;
        sh.write_file(share.join(place), script + "\n")?;
    }
    licences::write(sh, &share.join("doc/dsh-vacuum"), None)?;
    write_control(sh, &stage, &root)?;
    cmd!(sh, "chmod -R u=rwX,go=rX {root}").run()?;
    Ok(cmd!(sh, "dpkg-deb --root-owner-group -Zxz --build {root}").arg(dist()).run()?)
}

fn write_control(sh: &Shell, stage: &Path, root: &Path) -> Result<()> {
    let fixed = sh.read_file("packaging/linux/control")?;
    let _inside = sh.push_dir(stage);
    sh.write_file("debian/control", "Source: dsh-vacuum\n")?;
    sh.create_dir(root.join("DEBIAN"))?;
    let programs = PROGRAMS.map(|program| root.join("usr/bin").join(program));
    let libraries = cmd!(sh, "dpkg-shlibdeps -O {programs...}").read()?;
    let depends = libraries.strip_prefix("shlibs:Depends=").context("no libraries were found")?;
    let architecture = cmd!(sh, "dpkg --print-architecture").read()?;
    let usage = cmd!(sh, "du -sk {root}").read()?;
    let size = usage.split('\t').next().unwrap_or_default();
    let control = format!(
        "{fixed}Version: {VERSION}\nArchitecture: {architecture}\nDepends: {depends}\n\
         Installed-Size: {size}\n"
    );
    Ok(sh.write_file(root.join("DEBIAN/control"), control)?)
}
