use std::io;
use std::path::Path;

use dsh_vacuum_engine::dsh::hosts::{Blocker, Hosts, Process, ProcessSource, SystemProcesses};

use crate::scratch::Scratch;
use crate::second_process::{SecondProcess, home_of_child, stay_alive};

pub const NPM_SCRIPT: &str = r"C:\npm\node_modules\@deepseek-ai\dsh\lib\bin.js";

fn process(command: &[&str]) -> Process {
    let command: Vec<String> = command.iter().map(|&word| word.into()).collect();
    Process { pid: 7, program: command[0].clone(), command, ..Process::default() }
}

pub fn host_on(home: &Path) -> Process {
    Process { dsh_home: home.to_str().map(Into::into), ..process(&["node", NPM_SCRIPT]) }
}

fn blocker(process: Process) -> Option<Blocker> {
    Hosts::find(&vec![process]).blocker()
}

#[test]
fn every_kind_of_install_is_recognised() {
    for command in [
        &[r"C:\Program Files\nodejs\NODE.EXE", NPM_SCRIPT, "web"][..],
        &["/usr/bin/node", "--max-old-space-size=8192", "/usr/local/bin/dsh"],
        &["node", "node_modules/.bin/dsh"],
        &["node", "--import", "tsx", "apps/cli/src/bin.ts"],
        &["/venv/dsh-jsonrpc-agent-pkg-linux-x64"],
        &[r"D:\venv\deepseek-harness-sdk-runtime-win-x64.exe", "--profile", "sdk"],
        &["DeepSeek Harness.exe", r"C:\app\dsh-desktop-host\index.js"],
        &["DSH Desktop", "/opt/harness-node-entry.mjs"],
    ] {
        assert!(blocker(process(command)).is_some(), "{command:?}");
    }
    let cwd = Some(std::env::temp_dir().join("apps/cli"));
    assert!(blocker(Process { cwd, ..process(&["node", "lib/bin.js"]) }).is_some());
}

#[test]
fn other_programs_are_not() {
    for command in [
        &["node", "server.js"][..],
        &["/venv/deepseek-harness-sdk-runtime-linux-x64-rg", "text"],
        &["/usr/bin/dsh-vacuum", "mcp"],
        &["sudo", "/usr/bin/dsh-vacuum"],
        &["DeepSeek Harness.exe", "--type=renderer"],
    ] {
        assert_eq!(blocker(process(command)), None, "{command:?}");
    }
}

#[test]
fn in_doubt_dsh_is_running() {
    let unreadable =
        |program: &str| Process { pid: 7, program: program.into(), ..Process::default() };
    let named = Blocker { process: "node.exe".into(), pid: Some(7) };
    assert_eq!(blocker(unreadable(r"C:\nodejs\node.exe")), Some(named));
    assert_eq!(blocker(unreadable("svchost.exe")), None);

    struct Failing;
    impl ProcessSource for Failing {
        fn list(&self) -> io::Result<Vec<Process>> {
            Err(io::ErrorKind::PermissionDenied.into())
        }
    }
    assert_eq!(Hosts::find(&Failing).blocker().unwrap().pid, None);
}

#[test]
fn a_hosts_home_follows_from_its_own_environment() {
    let scratch = Scratch::new();
    let home = |process| Hosts::find(&vec![process]).iter().next().unwrap().home.clone();
    let with = |dsh_home: &str| Process {
        user_folder: Some(scratch.path("user")),
        cwd: Some(scratch.path("work")),
        ..host_on(dsh_home.as_ref())
    };
    assert_eq!(home(with("  ")), Some(scratch.path("user/.dsh")));
    assert_eq!(home(with(r"~\other")), Some(scratch.path("user/other")));
    assert_eq!(home(with("../near")), Some(scratch.path("near")));
    assert_eq!(home(Process { cwd: None, ..with("near") }), None);
    assert_eq!(home(process(&["node", NPM_SCRIPT])), None);
    let profile = scratch.path("own/profiles/desktop");
    let desktop = process(&["DeepSeek Harness", "dsh-desktop-host.js", profile.to_str().unwrap()]);
    assert_eq!(home(desktop), Some(scratch.path("own")));
}

#[test]
fn a_real_process_is_seen_with_its_home_until_it_exits() {
    if home_of_child().is_some() {
        return stay_alive();
    }
    let scratch = Scratch::new();
    let child = SecondProcess::start(scratch.root(), &[NPM_SCRIPT]);
    let pid = Some(child.pid());
    let seen =
        || Hosts::find(&SystemProcesses).iter().find(|host| host.blocker.pid == pid).cloned();
    let host = seen().unwrap();
    assert_eq!((host.home.as_deref(), host.other_logon), (Some(scratch.root()), false));
    drop(child);
    assert!(seen().is_none());
}
