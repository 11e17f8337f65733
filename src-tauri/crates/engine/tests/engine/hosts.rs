use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{env, fs, io, thread};

use dsh_vacuum_engine::dsh::hosts::{Blocker, Hosts, Process, ProcessSource, SystemProcesses};
use dsh_vacuum_engine::outcome::Certainty::{self, Guessed, Known, Uninspectable};
use tempfile::TempDir;

use crate::scratch::{Scratch, explained};
use crate::second_process::{SecondProcess, home_of_child, stay_alive};

pub const NPM_SCRIPT: &str = r"C:\npm\node_modules\@deepseek-ai\dsh\lib\bin.js";

/// A program's name with its arguments, and what it counts as.
type Case = (&'static [&'static str], Option<Certainty>);

/// Every kind of install that we know of.
const INSTALLS: &[Case] = &[
    (&["node", NPM_SCRIPT, "web"], Some(Known)),
    (&["node", "--max-old-space-size=8192", "/usr/local/bin/dsh"], Some(Known)),
    (&["node", "node_modules/.bin/dsh"], Some(Known)),
    (&["node", "--import", "tsx", "apps/cli/src/bin.ts"], Some(Known)),
    (&["node", "/src/harness/apps/cli/lib/bin.js"], Some(Known)),
    (&["dsh-jsonrpc-agent-pkg-linux-x64"], Some(Known)),
    (&["deepseek-harness-sdk-runtime-win-x64", "--profile", "sdk"], Some(Known)),
    (&["DeepSeek Harness", r"C:\my app\dsh-desktop-host\index.js"], Some(Known)),
    (&["DSH Desktop", "/opt/harness-node-entry.mjs"], Some(Known)),
    (&["node", "/opt/harness-node-entry.mjs"], Some(Known)),
    (&["node", "/opt/DeepSeek Harness/resources/harness/lib/bin.js"], Some(Known)),
    (&["DeepSeek Harness Desktop", NPM_SCRIPT], Some(Known)),
    (&["DSH Desktop"], Some(Guessed)),
    (&["DSH Desktop Beta"], Some(Guessed)),
    (&["DSH NEXT", "--type=utility"], Some(Guessed)),
    (&["DSH Desktop", "/opt/app/runtime-launcher.mjs"], Some(Guessed)),
    (&["DeepSeek Harness", "/opt/app/lib/packaged-bin.js"], Some(Guessed)),
    #[cfg(unix)] // Wine shows the arguments only of programs with a telling name.
    (&["Whale", NPM_SCRIPT, "web"], Some(Guessed)),
    (&["bun", "run", "/opt/my-dsh-gui/main.ts"], Some(Guessed)),
];

const BYSTANDERS: &[Case] = &[
    (&["tail", "-f", "dsh-desktop-host-notes/today.log"], None),
    (&["tail", "-f", NPM_SCRIPT], None),
    (&["vim", NPM_SCRIPT, "notes.md"], None),
    (&["node", "/srv/server.js", "/opt/dsh-desktop/notes.txt"], None),
    (&["node", "/srv/eslint.js", "apps/cli/src/bin.ts"], None),
    (&["node", "/home/dsh/shop/server.js"], None),
    (&["node", r"C:\Users\li\.dsh\profiles\web\node_modules\search\mcp.js"], None),
    (&["deepseek-harness-sdk-runtime-linux-x64-rg", "text"], None),
    (&["dsh-vacuum", "mcp"], None),
    (&["dsh-vacuum-app", "--tray"], None),
    (&["DeepSeek Harness", "--type=renderer"], None),
];

pub fn process(command: &[&str]) -> Process {
    let command: Vec<String> = command.iter().map(|&word| word.into()).collect();
    Process { pid: 7, program: command[0].clone(), command, ..Process::default() }
}

pub fn host_on(home: &Path) -> Process {
    Process { dsh_home: home.to_str().map(Into::into), ..process(&["node", NPM_SCRIPT]) }
}

pub fn unreadable(program: &str) -> Process {
    Process { pid: 7, program: program.into(), ..Process::default() }
}

fn blocker(process: Process) -> Option<Blocker> {
    Hosts::find(&vec![process]).blocker()
}

fn certainty(process: Process) -> Option<Certainty> {
    blocker(process).map(|blocker| blocker.certainty)
}

/// This test program, as `node` in `folder`.
fn stand_in(folder: &TempDir) -> PathBuf {
    let own = env::current_exe().unwrap();
    let node = folder.path().join(format!("node{}", env::consts::EXE_SUFFIX));
    // Wine names a link after its original, and Linux may refuse to start a file just written.
    if cfg!(windows) {
        fs::copy(own, &node).unwrap();
    } else {
        fs::hard_link(own, &node).unwrap();
    }
    node
}

#[test]
fn a_real_process_is_recognised_for_every_install_and_for_no_bystander() {
    if home_of_child().is_some() {
        return stay_alive();
    }
    let scratch = Scratch::new();
    let programs = TempDir::new_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let mut program = stand_in(&programs);
    for (command, expected) in INSTALLS.iter().chain(BYSTANDERS) {
        let named = programs.path().join(format!("{}{}", command[0], env::consts::EXE_SUFFIX));
        fs::rename(&program, &named).unwrap();
        program = named;
        let child = SecondProcess::start_as(&program, scratch.root(), &command[1..]);
        let hosts = Hosts::find(&SystemProcesses);
        let host = hosts.iter().find(|host| host.blocker.pid == Some(child.pid()));
        assert_eq!(host.map(|host| host.blocker.certainty), *expected, "{command:?}");
        assert!(host.is_none_or(|host| host.home.as_deref() == Some(scratch.root())));
    }
}

#[test]
fn a_name_counts_in_any_spelling_but_only_as_a_word() {
    let named = |name: &str| certainty(process(&[name]));
    for name in ["dsh", "DSH.EXE", "DSHDesktop", "myDsh2", "dsh_gui", "DSH桌面版.exe"] {
        assert_eq!(named(name), Some(Guessed), "{name}");
    }
    for name in ["DeepSeekHarness", "deepseek_harness-1.2.AppImage", "Open Deep Seek Harness"] {
        assert_eq!(named(name), Some(Guessed), "{name}");
    }
    for name in ["pdsh", "dshow.exe", "CloudShell", "DeepSeek", "/opt/dsh/ripgrep", "DSH Vacuum"] {
        assert_eq!(named(name), None, "{name}");
    }
}

#[test]
fn a_runtimes_script_is_found_among_its_options() {
    for (command, expected) in [
        (&[r"C:\Program Files\nodejs\NODE.EXE", NPM_SCRIPT][..], Some(Known)),
        (&["node-x86_64-pc-windows-msvc.exe", NPM_SCRIPT], Some(Known)),
        (&["node", "--stack-size", "900", "--inspect", NPM_SCRIPT], Some(Known)),
        (&["node", "--require", "/opt/dsh-hook/hook.js", "/srv/server.js"], None),
        (&["node", "--inspect", "server.js", "/opt/dsh-notes/a.js"], None),
        (&["node", "-e", "watch('/opt/dsh-notes/a.js')"], None),
        (&["node_exporter", "/opt/dsh-notes/a.js"], None),
    ] {
        assert_eq!(certainty(process(command)), expected, "{command:?}");
    }
    let cwd = Some(env::temp_dir().join("apps/cli"));
    assert_eq!(certainty(Process { cwd, ..process(&["node", "lib/bin.js"]) }), Some(Known));
}

#[test]
fn the_name_of_a_users_folder_or_of_a_home_says_nothing_about_a_script_in_it() {
    let scratch = Scratch::new();
    let running = |script: &str| process(&["node", scratch.path(script).to_str().unwrap()]);
    assert_eq!(certainty(running("dsh-data/skills/run.js")), Some(Guessed));
    let user_folder = Some(scratch.path("dsh-data"));
    assert_eq!(certainty(Process { user_folder, ..running("dsh-data/skills/run.js") }), None);

    scratch.folder("dsh-data/sessions/--w--");
    scratch.folder("dsh-desktop/harness/sessions/--w--");
    assert_eq!(certainty(running("dsh-data/skills/run.js")), None);
    assert_eq!(certainty(running("dsh-desktop/harness/skills/run.js")), None);
    assert_eq!(certainty(running("dsh-data/apps/dsh-gui/main.js")), Some(Guessed));
}

#[test]
fn in_doubt_dsh_is_running() {
    let node = blocker(unreadable(r"C:\nodejs\node.exe")).unwrap();
    assert_eq!(node.certainty, Uninspectable);
    assert!(explained(&node).starts_with("node.exe (7) cannot be inspected"));
    let app = blocker(unreadable("DSH Desktop.exe")).unwrap();
    assert!(explained(&app).contains("only a guess"));
    assert_eq!(blocker(unreadable("svchost.exe")), None);

    struct Failing;
    impl ProcessSource for Failing {
        fn list(&self) -> io::Result<Vec<Process>> {
            Err(io::ErrorKind::PermissionDenied.into())
        }
    }
    assert!(!Hosts::find(&Failing).blocker().unwrap().can_be_dismissed());
    assert!(Failing.is_alive(7));
}

#[test]
fn every_program_is_named_once_and_the_surest_first() {
    let processes = [
        unreadable("node"),
        process(&["DSH Desktop"]),
        process(&["DSH Desktop", "--type=utility"]),
        process(&["node", NPM_SCRIPT]),
    ];
    let numbered = processes.into_iter().zip(1..).map(|(process, pid)| Process { pid, ..process });
    let blockers = Hosts::find(&numbered.collect::<Vec<_>>()).blockers();
    assert_eq!(blockers.iter().flat_map(|blocker| blocker.pid).collect::<Vec<_>>(), [4, 2, 1]);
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
    let programs = TempDir::new_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let mut child = SecondProcess::start_as(&stand_in(&programs), scratch.root(), &[NPM_SCRIPT]);
    let pid = child.pid();
    let seen =
        || Hosts::find(&SystemProcesses).iter().find(|host| host.blocker.pid == Some(pid)).cloned();
    let host = seen().unwrap();
    assert_eq!((host.home.as_deref(), host.other_logon), (Some(scratch.root()), false));
    assert!(host.is_still_running(&SystemProcesses) && SystemProcesses.is_alive(pid));

    child.kill();
    for _ in (0..1000).take_while(|_| SystemProcesses.is_alive(pid) || seen().is_some()) {
        thread::sleep(Duration::from_millis(10));
    }
    assert!(seen().is_none() && !host.is_still_running(&SystemProcesses));
}
