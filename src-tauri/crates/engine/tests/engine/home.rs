use dsh_vacuum_engine::dsh::home::Home;
use dsh_vacuum_engine::dsh::hosts::Hosts;
use dsh_vacuum_engine::dsh::suggestions::suggestions;
use dsh_vacuum_engine::outcome::HomeError;
use dsh_vacuum_engine::storage::kept_homes::KeptHomes;

use crate::hosts::host_on;
use crate::scratch::{Scratch, explained};

#[test]
fn a_home_is_spelled_without_dots() {
    let scratch = Scratch::new();
    let root = scratch.folder("home");
    let home = Home::locate(Some(&scratch.root().join("nowhere/../home/./"))).unwrap();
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
    let found = suggestions(&Hosts::find(&vec![host_on(&home), host_on(&home), host_on(&gone)]));
    let ours: Vec<_> = found.iter().filter(|path| path.starts_with(scratch.root())).collect();
    assert_eq!(ours, [&home]);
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
