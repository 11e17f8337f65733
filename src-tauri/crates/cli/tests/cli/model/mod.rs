//! Lives through random sequences of chatting, commands and damage, and checks after each command
//! that no turn has left the disk, and that each question stated the true loss.
//!
//! `DSH_VACUUM_SEEDS=0..5000` runs other or more sequences.

mod host;
mod turns;

use std::fs;
use std::ops::Range;
use std::path::PathBuf;

use fastrand::Rng;
use serde_json::{Value, json};

use self::host::{Host, SESSION};
use self::turns::{Turns, is_sound, turns_in, turns_under};
use crate::user::{IGNORE_DSH, User};

/// Starting a process under Wine is slow.
const QUICK_SEEDS: Range<u64> = 0..if cfg!(windows) { 1 } else { 24 };
const STEPS: usize = 30;

#[derive(Clone, Copy, Debug)]
enum Step {
    Chat,
    /// By a host that had the session open when it was last cleaned.
    StaleChat,
    Upgrade,
    Cut,
    Garbage,
    Zeros,
    Rollback,
    StaleRecord,
    Clean,
    Restore,
    Shrink,
    Delete,
    DeleteByName,
    Rescue,
    Repair,
    SetAside,
    Reclaim,
}

const WEIGHTS: [(Step, usize); 17] = [
    (Step::Chat, 14),
    (Step::StaleChat, 2),
    (Step::Upgrade, 1),
    (Step::Cut, 1),
    (Step::Garbage, 1),
    (Step::Zeros, 1),
    (Step::Rollback, 2),
    (Step::StaleRecord, 1),
    (Step::Clean, 10),
    (Step::Restore, 4),
    (Step::Shrink, 1),
    (Step::Delete, 3),
    (Step::DeleteByName, 1),
    (Step::Rescue, 3),
    (Step::Repair, 6),
    (Step::SetAside, 1),
    (Step::Reclaim, 2),
];

#[test]
fn no_turn_leaves_the_disk_unnamed() {
    let parse = |text: String| {
        let (first, end) = text.split_once("..").expect("a range such as 0..100");
        first.parse().unwrap()..end.parse().unwrap()
    };
    for seed in std::env::var("DSH_VACUUM_SEEDS").map_or(QUICK_SEEDS, parse) {
        let mut world = World::new(seed);
        let steps: Vec<Step> =
            WEIGHTS.iter().flat_map(|&(step, weight)| vec![step; weight]).collect();
        for _ in 0..STEPS {
            let step = steps[world.random.usize(..steps.len())];
            world.take(step);
        }
    }
}

struct World {
    user: User,
    host: Host,
    random: Rng,
    /// The log and its record at earlier times, as a sync tool keeps them.
    copies: Vec<(PathBuf, Vec<u8>)>,
    /// For the message of a failure.
    history: String,
}

impl World {
    fn new(seed: u64) -> Self {
        let user = User::with(&[]);
        let host = Host::start(&user);
        Self {
            user,
            host,
            random: Rng::with_seed(seed),
            copies: Vec::new(),
            history: format!("seed {seed}:"),
        }
    }

    fn take(&mut self, step: Step) {
        self.history += &format!(" {step:?}");
        let log = self.host.log();
        let record = log.with_added_extension("vacuum-record");
        self.copies.extend(
            [&log, &record].into_iter().filter_map(|it| Some((it.clone(), fs::read(it).ok()?))),
        );

        let mut bytes = fs::read(&log).unwrap();
        let place = self.random.usize(..=bytes.len());
        match step {
            Step::Chat => return self.host.chat(),
            Step::StaleChat => return self.host.chat_without_reloading(),
            Step::Upgrade => return self.host.upgrade(),
            Step::Rollback => return self.roll_back(log),
            Step::StaleRecord => return self.roll_back(record),
            Step::Cut => bytes.truncate(place),
            Step::Garbage => {
                let place = if self.random.bool() { place } else { bytes.len() };
                drop(bytes.splice(place..place, *b"not a frame"));
            }
            Step::Zeros => bytes[place..].fill(0),
            command => return self.command(command),
        }
        fs::write(log, bytes).unwrap();
    }

    fn roll_back(&mut self, file: PathBuf) {
        let copies: Vec<_> = self.copies.iter().filter(|(path, _)| *path == file).collect();
        if let Some((_, bytes)) = self.random.choice(copies) {
            fs::write(file, bytes).unwrap();
        }
    }

    fn command(&mut self, step: Step) {
        let mut expected = turns_under(&self.user.home());
        let backup = self.random.choice(self.host.backups());
        let name = backup.as_ref().map(|path| path.file_name().unwrap().to_str().unwrap());
        match (step, name) {
            (Step::Clean, _) => self.keeping_the_log_whole(&["clean", IGNORE_DSH]),
            (Step::Shrink, _) => self.keeping_the_log_whole(&["backups", "shrink"]),
            (Step::Delete, _) => self.keeping_the_log_whole(&["backups", "delete", "--yes"]),
            (Step::Reclaim, _) => self.keeping_the_log_whole(&["reclaim", "--yes", IGNORE_DSH]),
            (Step::SetAside, _) => {
                drop(self.run(&["aside", "add", "--session", SESSION, IGNORE_DSH]))
            }
            (Step::Repair, _) => self.repair(&["check", "--repair", IGNORE_DSH]),
            (Step::Rescue, _) => self.repair(&["rescue", "--session", SESSION, IGNORE_DSH]),
            (Step::Restore, Some(name)) => self.restore(name),
            (Step::DeleteByName, Some(name)) => {
                let named = self.delete_by_name(name, turns_in(backup.as_ref().unwrap()));
                expected.retain(|turn| !named.contains(turn));
            }
            _ => {}
        }
        self.assert_on_disk(&expected);
        if !self.host.has_session() {
            self.run(&["aside", "put-back", "--all", IGNORE_DSH]);
            self.assert_on_disk(&expected);
        }
    }

    fn assert_on_disk(&self, expected: &Turns) {
        let lost = expected - &turns_under(&self.user.home());
        assert!(lost.is_empty(), "{} turns left the disk\n{}", lost.len(), self.history);
    }

    /// For commands that ask about no turn.
    fn keeping_the_log_whole(&self, arguments: &[&str]) {
        let (before, was_sound) = (self.turns_in_log(), is_sound(&self.host.log()));
        self.run(arguments);
        assert!(before.is_subset(&self.turns_in_log()), "the log lost turns\n{}", self.history);
        assert!(!was_sound || is_sound(&self.host.log()), "the log broke\n{}", self.history);
    }

    fn restore(&self, name: &str) {
        let restore = ["restore", "--session", SESSION, "--backup", name, IGNORE_DSH];
        let before = self.turns_in_log();
        let unasked = self.run(&restore).remove(0);
        let stated = if unasked["mark"] == "run-error" { stated_turns(&unasked) } else { 0 };
        if unasked["reason"].as_str().is_some_and(|reason| reason.contains("lose")) {
            self.run(&[&restore[..], &["--yes"]].concat());
        }
        assert_eq!(stated, (&before - &self.turns_in_log()).len(), "{unasked}\n{}", self.history);
        self.run(&["keep", "--off", "--session", SESSION]);
    }

    fn repair(&self, arguments: &[&str]) {
        let findings = self.run(&["check"]);
        let Some(finding) = findings.iter().find(|it| it["damage"] == true) else {
            return self.keeping_the_log_whole(arguments);
        };
        let log = self.host.log();
        let files: Vec<PathBuf> =
            self.host.backups().into_iter().filter(|it| it.with_extension("") == log).collect();
        let offered: Turns = files.iter().chain([&log]).flat_map(|file| turns_in(file)).collect();
        let most =
            files.iter().filter(|file| is_sound(file)).map(|file| turns_in(file).len()).max();

        let damaged = fs::read(&log).unwrap();
        self.run(arguments);
        let has_asked = fs::read(&log).is_ok_and(|now| now == damaged);
        if has_asked {
            self.run(&[arguments, &["--yes"]].concat());
        }
        let context = format!("{finding}\n{}", self.history);
        if finding["remedy"]["kind"] == "set-aside" {
            return assert!(
                has_asked && most.is_none(),
                "set aside unasked or needlessly: {context}"
            );
        }
        let kept = self.turns_in_log();
        let lost = (&offered - &kept).len();
        assert!(is_sound(&log) && Some(kept.len()) >= most, "a backup had more: {context}");
        assert!(has_asked || lost == 0, "{lost} turns went unasked: {context}");
        assert_eq!(stated_turns(&finding["loss"]), lost, "{context}");
    }

    /// Returns the turns that may now be gone.
    fn delete_by_name(&self, name: &str, held: Turns) -> Turns {
        let lacking = &held - &self.turns_in_log();
        let lines =
            self.run(&["backups", "delete", "--session", SESSION, "--backup", name, "--yes"]);
        let Some(deleted) = lines.first().filter(|line| line["reason"].is_null()) else {
            return Turns::new();
        };
        assert_eq!(deleted["holds"]["turns"], json!(lacking.len()), "{}", self.history);
        lacking
    }

    fn turns_in_log(&self) -> Turns {
        turns_in(&self.host.log())
    }

    fn run(&self, arguments: &[&str]) -> Vec<Value> {
        let output = self.user.command(arguments).arg("--json").output().unwrap();
        assert!(matches!(output.status.code(), Some(0..=2)), "{output:?}\n{}", self.history);
        String::from_utf8(output.stdout)
            .unwrap()
            .lines()
            .map(|it| serde_json::from_str(it).unwrap())
            .collect()
    }
}

fn stated_turns(loss: &Value) -> usize {
    loss["turns"].as_u64().unwrap_or(0) as usize
}
