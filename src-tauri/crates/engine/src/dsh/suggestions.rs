//! Finds the homes that a user may want to add.

use std::env;
use std::path::PathBuf;

use super::home_variable::{HOME_VARIABLE, selected_home};
use super::hosts::Hosts;
use crate::support::paths::{distinct, resolve};

/// The homes that exist among the default ones, those of running hosts and those of wrappers.
pub fn suggestions(hosts: &Hosts) -> Vec<PathBuf> {
    let user_folder = env::home_dir();
    let defaults = [env::var_os(HOME_VARIABLE), None]
        .map(|variable| selected_home(variable.as_deref(), user_folder.as_deref()));
    let community_desktop = dirs::config_dir().map(|folder| folder.join("dsh-desktop/harness"));
    let running = hosts.iter().map(|host| host.home.clone());
    let candidates = defaults.into_iter().chain(running).chain([community_desktop]).flatten();
    distinct(candidates.map(|path| resolve(&path)).filter(|path| path.is_dir()))
}
