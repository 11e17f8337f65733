use std::fs;

use dsh_vacuum_engine::dsh::hosts::Hosts;
use dsh_vacuum_engine::dsh::lease::Lease;
use dsh_vacuum_engine::replace::guards::Overrides;
use dsh_vacuum_engine::space::Reclaim;
use dsh_vacuum_engine::support::disk::{Disk, Operation};
use dsh_vacuum_engine::{Engine, Progress, Reason};
use serde_json::json;

use crate::scratch::{Scratch, explained};

fn reclaim(engine: &Engine, dry_run: bool) -> Vec<Reclaim> {
    let plan = engine.plan_reclaim(&[], &Overrides::default(), &Progress::default()).unwrap();
    if dry_run {
        return plan.items().cloned().collect();
    }
    engine.reclaim(plan, &Overrides::default(), &Progress::default()).unwrap()
}

#[test]
fn older_generations_go_and_the_rest_stays() {
    let scratch = Scratch::new();
    scratch.tiny_log("s", 4, &[10, 20], json!({}));
    scratch.write("sessions/--w--/s/session.jsonl.orig", "a backup");
    let kept = scratch.contents("sessions");
    let old = [0, 3].map(|version| scratch.tiny_log("s", version, &[10], json!({})));
    let preview = reclaim(&scratch.engine_alone(), true);
    assert!(old.iter().all(|log| log.exists()) && preview.len() == 2);
    assert_eq!(reclaim(&scratch.engine_alone(), false), preview);
    assert_eq!(scratch.contents("sessions"), kept);
}

#[test]
fn a_generation_that_may_be_needed_stays() {
    let scratch = Scratch::new();
    for id in ["turns", "other", "old-damaged", "damaged", "newer", "open"] {
        scratch.tiny_log(id, 3, &[10], json!({}));
        scratch.tiny_session(id);
    }
    scratch.tiny_log("turns", 3, &[10, 30], json!({}));
    scratch.tiny_log("other", 3, &[10], json!({ "createdAt": 2 }));
    fs::write(scratch.tiny_log("old-damaged", 3, &[], json!({})), "{").unwrap();
    fs::write(scratch.tiny_session("damaged"), "{").unwrap();
    fs::remove_file(scratch.tiny_session("newer")).unwrap();
    scratch.tiny_log("newer", 5, &[10], json!({}));
    let _lease = Lease::try_take(
        &scratch.home(),
        &scratch.path("sessions/--w--/open"),
        &Hosts::default(),
        &Default::default(),
    );
    let before = scratch.contents("sessions");
    let mut refusals: Vec<_> = (reclaim(&scratch.engine_alone(), false).iter())
        .inspect(|outcome| drop(explained(outcome.refusal.as_ref().unwrap())))
        .map(|outcome| {
            format!("{} {}", outcome.session, json!(outcome.refusal)["reason"].as_str().unwrap())
        })
        .collect();
    refusals.sort();
    assert_eq!(
        refusals.join(", "),
        "damaged current-unsound, newer newer-format, old-damaged old-unreadable, \
         open open-in-dsh, other other-session, turns has-own-turns"
    );
    assert_eq!(scratch.contents("sessions"), before);
}

#[test]
fn a_generation_that_grows_after_it_was_read_stays() {
    let scratch = Scratch::new();
    scratch.tiny_session("s");
    let old = scratch.tiny_log("s", 0, &[10], json!({}));
    let (watched, content) = (old.clone(), fs::read_to_string(&old).unwrap());
    let disk = Disk::observed(move |operation, path| {
        let grown = content.replace("/w", "/a/longer/path");
        if operation == Operation::Read && path == watched {
            fs::write(path, grown)
        } else {
            Ok(())
        }
    });
    let outcomes = reclaim(&Engine { disk, ..scratch.engine_alone() }, false);
    assert_eq!(outcomes[0].refusal, Some(Reason::ChangedMeanwhile.into()));
    assert!(old.exists());
}
