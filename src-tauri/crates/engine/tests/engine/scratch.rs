//! Throwaway folders and homes.

use std::fs;
use std::path::{Path, PathBuf};

use dsh_vacuum_engine::dsh::home::Home;
use dsh_vacuum_engine::support::text::{Explain, Language};
use tempfile::TempDir;

pub struct Scratch(TempDir);

impl Scratch {
    /// Its name has a space and Chinese, as many users' folders do.
    pub fn new() -> Self {
        Self(TempDir::with_prefix("李 明").unwrap())
    }

    pub fn root(&self) -> &Path {
        self.0.path()
    }

    pub fn path(&self, relative: &str) -> PathBuf {
        relative.split('/').fold(self.root().into(), |path: PathBuf, part| path.join(part))
    }

    pub fn folder(&self, relative: &str) -> PathBuf {
        let path = self.path(relative);
        fs::create_dir_all(&path).unwrap();
        path
    }

    pub fn write(&self, relative: &str, content: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path(relative);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, content).unwrap();
        path
    }

    pub fn home(&self) -> Home {
        Home::at(self.root()).unwrap()
    }
}

/// The English text, having checked that both languages have one with every blank filled.
pub fn explained(outcome: &impl Explain) -> String {
    let [english, chinese] = [Language::English, Language::Chinese].map(|language| {
        let explanation = outcome.explain(language);
        format!("{} {}", explanation.what, explanation.next)
    });
    assert_ne!(english, chinese);
    assert!(!english.contains("%{") && !chinese.contains("%{"), "{english}\n{chinese}");
    english
}
