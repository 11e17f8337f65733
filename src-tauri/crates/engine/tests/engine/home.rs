use std::fs::File;
use std::time::{Duration, SystemTime};

use dsh_vacuum_engine::dsh::environment::Environment;
use dsh_vacuum_engine::dsh::home::Home;
use dsh_vacuum_engine::dsh::hosts::Hosts;
use dsh_vacuum_engine::dsh::suggestions::{suggestions, used_later};
use dsh_vacuum_engine::outcome::HomeError;
use dsh_vacuum_engine::storage::kept_homes::KeptHomes;

use crate::hosts::host_on;
use crate::scratch::{Scratch, explained};

#[test]
fn a_home_is_spelled_without_dots() {
    let scratch = Scratch::new();
    let root = scratch.folder("home");
    let home = Home::at(scratch.root().join("nowhere/../home/./")).unwrap();
    assert_eq!(home.root().as_os_str(), root.as_os_str());
    assert_eq!(home.session_roots(), [root.join("sessions")]);
    assert_eq!(home.storage_roots(), [root.join("storages")]);
    assert!(!home.is_remote() && !home.has_unknown_storage_root());
}

#[cfg(unix)]
#[test]
fn a_linked_home_keeps_the_spelling_of_the_link() {
    let scratch = Scratch::new();
    std::os::unix::fs::symlink(scratch.folder("real"), scratch.path("link")).unwrap();
    assert_eq!(Home::at(scratch.path("link")).unwrap().root(), scratch.path("link"));
}

#[test]
fn a_wrong_home_is_named() {
    let scratch = Scratch::new();
    let missing = Home::at(scratch.path("absent")).unwrap_err();
    assert!(explained(&missing).contains(scratch.path("absent").to_str().unwrap()));
    let file = Home::at(scratch.write("file", "")).unwrap_err();
    assert!(explained(&file).contains("is a file"));
}

#[test]
fn the_homes_of_running_hosts_are_suggested_once() {
    let scratch = Scratch::new();
    let (home, gone) = (scratch.folder("home"), scratch.path("gone"));
    let hosts = Hosts::find(&vec![host_on(&home), host_on(&home), host_on(&gone)]);
    assert_eq!(suggestions(&hosts, &Environment::default()), [home]);
}

#[test]
fn the_home_follows_from_the_environment_that_is_handed_over() {
    let scratch = Scratch::new();
    let mut environment =
        Environment { user_folder: Some(scratch.root().into()), ..Environment::default() };
    assert!(matches!(Home::locate(None, &environment), Err(HomeError::MissingAtDefault { .. })));
    environment.dsh_home = Some("~/other".into());
    assert!(matches!(Home::locate(None, &environment), Err(HomeError::MissingAtVariable { .. })));
    let other = scratch.folder("other");
    for flag in [None, Some("~/other".as_ref())] {
        assert_eq!(Home::locate(flag, &environment).unwrap().root(), other);
    }
}

#[test]
fn wrappers_homes_are_suggested_and_those_with_newer_sessions_stand_out() {
    let scratch = Scratch::new();
    let home_used = |home: &str, days_ago: u64| {
        let log = scratch.write(&format!("{home}/sessions/--w--/s/session.jsonl.zstd"), "");
        let time = SystemTime::now() - Duration::from_hours(24 * days_ago);
        File::options().write(true).open(log).unwrap().set_modified(time).unwrap();
        scratch.path(home)
    };
    let usual = home_used(".dsh", 5);
    let community = home_used(".dsh-community", 1);
    let desktop = home_used("data/dsh-desktop/harness", 9);
    home_used("copy of dsh", 0);
    home_used("data/other-agent", 0);
    scratch.folder("data/DSH NEXT/Cache");
    let environment = Environment {
        user_folder: Some(scratch.root().into()),
        application_folders: vec![scratch.path("data")],
        ..Environment::default()
    };
    let found = suggestions(&Hosts::default(), &environment);
    assert_eq!(found, [&usual, &community, &desktop].map(Clone::clone));
    assert_eq!(used_later(&[usual], found), [community]);
}

#[test]
fn kept_homes_are_added_once_and_removed() {
    let scratch = Scratch::new();
    let kept = KeptHomes::in_folder(scratch.path("config"));
    let [one, two] = ["one", "two"].map(|name| Home::at(scratch.folder(name)).unwrap());
    [&one, &two, &one].into_iter().for_each(|home| kept.add(home).unwrap());
    assert_eq!(kept.list().unwrap(), [one.root(), two.root()]);
    kept.remove(one.root()).unwrap();
    assert_eq!(kept.list().unwrap(), [two.root()]);
}

#[test]
fn a_list_from_a_newer_version_is_not_overwritten() {
    let scratch = Scratch::new();
    let newer = r#"{"version":2,"homes":[]}"#;
    let file = scratch.write("homes.json", newer);
    let error = KeptHomes::in_folder(scratch.root()).add(&scratch.home()).unwrap_err();
    assert!(matches!(error, HomeError::ListUnusable { .. }));
    assert_eq!(std::fs::read_to_string(file).unwrap(), newer);
}

#[cfg(unix)]
#[test]
fn a_linked_sessions_folder_is_used_once_a_patch_names_its_target() {
    let (scratch, other_disk) = (Scratch::new(), Scratch::new());
    other_disk.tiny_session("s");
    let real = other_disk.path("sessions");
    std::os::unix::fs::symlink(&real, scratch.path("sessions")).unwrap();
    assert!(scratch.engine_alone().sessions().is_err());
    scratch.write(
        "cordis.patch.yml",
        format!("- {{id: sessions, config: {{root: '{}'}}}}", real.display()),
    );
    assert_eq!(scratch.engine_alone().sessions().unwrap().len(), 1);
}
