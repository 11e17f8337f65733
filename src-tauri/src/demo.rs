//! A throwaway home, temp folder and configuration, for someone who has no DSH.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use dsh_vacuum_engine::Engine;
use dsh_vacuum_engine::dsh::environment::Environment;
use dsh_vacuum_engine::dsh::home::Home;
use dsh_vacuum_engine::space::spill::SpillStore;
use dsh_vacuum_engine::support::disk::Disk;
use dsh_vacuum_engine::support::text::{Explain, Language};
use include_dir::{Dir, include_dir};
use tempfile::TempDir;

use crate::app::Platform;

static SAMPLE: Dir = include_dir!("$CARGO_MANIFEST_DIR/../tests/fixtures/home");

/// The folder that holds the sample home. It is deleted when this is dropped.
pub struct Demo(TempDir);

impl Demo {
    pub fn create() -> Result<Self, Box<dyn std::error::Error>> {
        let demo = Self(TempDir::with_prefix("dsh-vacuum-demo-")?);
        fs::create_dir(demo.home())?;
        fs::create_dir(demo.temp())?;
        SAMPLE.extract(demo.home())?;
        let spill = SpillStore::private(&demo.temp()).map_err(in_words)?;
        for (session, age) in Engine::new(Home::at(demo.home())?).sessions()?.iter().zip(1..) {
            make_old(&session.log, age * age * 3)?;
            if age <= 4 {
                let output = "A tool's long output.\n".repeat(3_000);
                let saved =
                    spill.save(&Disk::default(), &session.id, "grep.txt", output.as_bytes());
                make_old(saved.map_err(in_words)?.locator.as_ref(), age * 11 * 24)?;
            }
        }
        Ok(demo)
    }

    pub fn home(&self) -> PathBuf {
        self.0.path().join("home")
    }

    fn temp(&self) -> PathBuf {
        self.0.path().join("temp")
    }

    /// No DSH uses this home, so none that is running need be waited for.
    pub fn platform(&self) -> Platform {
        let config_folder = self.0.path().join("config");
        let environment = Environment {
            user_folder: Some(self.0.path().into()),
            config_folder: Some(config_folder.clone()),
            temp_folder: self.temp(),
            ..Environment::default()
        };
        Platform { environment, config_folder, processes: Arc::new(Vec::new()), is_demo: true }
    }
}

fn in_words(error: impl Explain) -> String {
    error.explain(Language::of_system()).what
}

fn make_old(file: &Path, hours: u64) -> io::Result<()> {
    File::options()
        .write(true)
        .open(file)?
        .set_modified(SystemTime::now() - Duration::from_hours(hours))
}
