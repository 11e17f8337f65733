//! Where things are in the checkout.

use std::env;
use std::path::{Path, PathBuf};

use anyhow::Result;
use xshell::Shell;

pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask is inside the checkout")
}

pub fn target() -> PathBuf {
    root().join(env::var_os("CARGO_TARGET_DIR").unwrap_or("target".into()))
}

/// The folder of a tool that set-up installs for this checkout alone.
pub fn tool(name: &str) -> PathBuf {
    target().join("tools").join(name)
}

pub fn shell() -> Result<Shell> {
    let sh = Shell::new()?;
    sh.change_dir(root());
    Ok(sh)
}
