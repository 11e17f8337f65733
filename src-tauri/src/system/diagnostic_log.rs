//! A small log of what the app did and what went wrong: one file a day, and the last few are kept.
//!
//! It never holds a title or a message. Write only counters, codes and the system's errors to it.

use std::path::Path;
use std::{fs, panic};

use tracing::Level;
use tracing_appender::rolling::{RollingFileAppender, Rotation};
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

const FOLDER: &str = "logs";
const FILES_KEPT: usize = 3;

/// Starts the log in the app's configuration folder. The app also works without it.
pub fn start(config_folder: &Path) {
    let folder = config_folder.join(FOLDER);
    let builder = RollingFileAppender::builder()
        .rotation(Rotation::DAILY)
        .filename_prefix("app")
        .filename_suffix("log")
        .max_log_files(FILES_KEPT);
    let Ok(Ok(file)) = fs::create_dir_all(&folder).map(|()| builder.build(folder)) else { return };
    // We cannot vouch for what libraries write.
    let only_ours = Targets::new().with_target(env!("CARGO_CRATE_NAME"), Level::INFO);
    let lines = tracing_subscriber::fmt::layer().with_target(false).with_writer(file);
    tracing_subscriber::registry().with(lines).with(only_ours).init();

    let print_panic = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        // A formatted message may quote a conversation, so only a constant one is written.
        let text = panic.payload().downcast_ref::<&str>();
        tracing::error!(at = panic.location().map(tracing::field::display), text, "panic");
        print_panic(panic);
    }));
}

/// The last `count` warnings and errors, oldest first.
pub fn recent_problems(config_folder: &Path, count: usize) -> Vec<String> {
    let entries = fs::read_dir(config_folder.join(FOLDER)).into_iter().flatten().flatten();
    let mut files: Vec<_> = entries.map(|entry| entry.path()).collect();
    files.sort();
    let text: String = files.iter().flat_map(fs::read_to_string).collect();
    let is_problem = |line: &&str| line.contains(" WARN ") || line.contains(" ERROR ");
    let problems: Vec<String> = text.lines().filter(is_problem).map(String::from).collect();
    problems[problems.len().saturating_sub(count)..].to_vec()
}

#[test]
fn a_panic_is_logged_with_its_place_but_without_what_it_quotes() {
    let folder = tempfile::tempdir().unwrap();
    start(folder.path());
    let prompt = String::from("my secret prompt");
    assert!(panic::catch_unwind(|| panic!("cannot parse {prompt}")).is_err());
    let log = recent_problems(folder.path(), 100).join("\n");
    assert!(log.contains("panic") && log.contains("diagnostic_log.rs"), "{log}");
    assert!(!log.contains("secret"));
}
