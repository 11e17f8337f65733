//! A spill file goes only when it is past the period of every home that it may belong to.

use std::sync::Arc;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use dsh_vacuum_engine::Progress;
use dsh_vacuum_engine::dsh::encoding::session_hash;
use dsh_vacuum_engine::dsh::hosts::Process;
use dsh_vacuum_engine::outcome::Trigger;
use dsh_vacuum_engine::space::spill::{SpillScope, SweepRequest};

use crate::scratch::{Scratch, explained};
use crate::spill_sweep::file_from;

fn request(homes: &[&Scratch], days: Option<u32>) -> SweepRequest {
    let temp = homes[0].path("temp");
    let scope = SpillScope { temp, homes: Ok(homes.iter().map(|it| it.root().into()).collect()) };
    SweepRequest { scope, trigger: Trigger::Cli, dry_run: false, journal: false, root: None, days }
}

#[test]
fn a_short_period_takes_only_the_files_that_no_other_home_may_own() {
    for their_days in [0, 30] {
        let (ours, theirs) = (Scratch::new(), Scratch::new());
        ours.write("dsh-session-vacuum/config.json", r#"{"cleanupPeriodDays":7}"#);
        theirs.write(
            "cordis.patch.yml",
            format!("- {{id: spill-local, config: {{cleanupPeriodDays: {their_days}}}}}"),
        );
        for (home, id) in [(&ours, "ours"), (&ours, "both"), (&theirs, "both"), (&theirs, "theirs")]
        {
            home.tiny_session(id);
        }
        let ten_days_ago = SystemTime::now() - Duration::from_secs(10 * 86_400);
        let files = ["ours", "both", "theirs", "unknown"].map(|id| {
            file_from(
                &ours,
                &format!("temp/dsh-spill-aB3dE9/session-{}/a", session_hash(id)),
                ten_days_ago,
            )
        });
        let sweep = |days| {
            ours.engine_alone()
                .sweep_spill(&request(&[&ours, &theirs], days), &Progress::default())
                .unwrap()
        };

        assert!(explained(&sweep(None).warnings[0]).contains("another DSH home"));
        assert_eq!(files.each_ref().map(|file| file.exists()), [false, true, true, true]);
        assert_eq!(sweep(Some(7)).swept_files, 3);
    }
}

#[test]
fn command_output_stays_while_its_host_is_alive() {
    let scratch = Scratch::new();
    let files = [7, 8].map(|pid| {
        let name =
            format!("temp/dsh-subprocess-aB3dE9/dsh-subprocess-{pid}-1-0123456789ab-stdout.log");
        file_from(&scratch, &name, UNIX_EPOCH)
    });
    let mut engine = scratch.engine_alone();
    engine.processes = Arc::new(vec![Process { pid: 7, ..Process::default() }]);
    engine.sweep_spill(&request(&[&scratch], Some(1)), &Progress::default()).unwrap();
    assert_eq!(files.map(|file| file.exists()), [true, false]);
}
