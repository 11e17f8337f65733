//! What the command line's tests cannot reach: huge reports, and stopping half way.

use std::fs;
use std::sync::{Arc, Barrier};

use dsh_vacuum_agent::{Route, run_and_report, text_report};
use dsh_vacuum_engine::dsh::home::Home;
use dsh_vacuum_engine::outcome::{Counters, FileReport, RunReport, Status, Totals, Trigger};
use dsh_vacuum_engine::support::disk::{Disk, Operation};
use dsh_vacuum_engine::{Engine, Reason};
use tokio::sync::Notify;

#[test]
fn ten_thousand_sessions_give_a_short_report_with_the_true_total() {
    let long = "很长\n\u{1b}[2J".repeat(500);
    let reasons = [
        Reason::OpenInDsh,
        Reason::NeverClean,
        Reason::ReadFailed { path: long.clone(), cause: long.clone() },
    ];
    let file = |number: usize| {
        let mut file = FileReport::default();
        (file.session, file.title) = (long.clone(), Some(long.clone()));
        file.reason = reasons.get(number % 4).cloned();
        file.status = file.reason.as_ref().map_or(Status::Vacuumed, Reason::status);
        (file.bytes_before, file.bytes_after) = (3_000_000, 1_000_000);
        file
    };
    let files: Vec<_> = (0..10_000).map(file).collect();
    let (counters, totals) = (Counters::of(&files, 7), Totals::of(&files));
    let folder = tempfile::tempdir().unwrap();
    let text = text_report(
        &Home::at(&folder).unwrap(),
        &RunReport { files, counters, totals, ..RunReport::default() },
    );
    assert!(text.len() < 12_000 && !text.contains('\u{1b}'), "{}", text.len());
    for part in [
        "Total: 7.5 GB -> 2.5 GB, saved 5.0 GB.",
        "and 2460 more",
        "open-in-dsh: 2500",
        "notScanned=7",
    ] {
        assert!(text.contains(part), "no {part:?} in:\n{text}");
    }
}

#[test]
fn dropping_a_call_cancels_its_run() {
    let folder = tempfile::tempdir().unwrap();
    let (started, dropped) = (Arc::new(Notify::new()), Arc::new(Barrier::new(2)));
    let (start, drop_awaited) = (started.clone(), dropped.clone());
    let disk = Disk::observed(move |operation, path| {
        if operation == Operation::Create && path.ends_with("run.lock") {
            start.notify_one();
            drop_awaited.wait();
        }
        Ok(())
    });
    let engine = Engine { disk, ..Engine::new(Home::at(&folder).unwrap()) };
    let runtime = tokio::runtime::Builder::new_current_thread().build().unwrap();
    runtime.block_on(async {
        tokio::select! {
            answer = run_and_report(engine, Trigger::Tool, false) => panic!("{answer:?}"),
            () = started.notified() => {}
        }
    });
    dropped.wait();
    drop(runtime);
    let journal = fs::read_to_string(folder.path().join("logs/session-vacuum.jsonl")).unwrap();
    assert!(journal.contains(r#""cancelled":true"#), "{journal}");
}

#[test]
fn dropping_a_route_frees_its_port() {
    let folder = tempfile::tempdir().unwrap();
    let engine = Engine::new(Home::at(&folder).unwrap());
    let route = Route::start(engine.clone(), 0).unwrap();
    let port = route.url().split([':', '/']).find_map(|part| part.parse().ok()).unwrap();
    assert!(Route::start(engine.clone(), port).is_err());
    drop(route);
    Route::start(engine, port).unwrap();
}
