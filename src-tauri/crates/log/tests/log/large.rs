//! Logs large enough for every thread of the pipeline.

use dsh_vacuum_log::{Encoding, Error, Fault, Method, Strategy, inspect, verify};

use crate::support::{Log, frame, run};

/// Every event differs, so frames in another order would be another log.
fn log_of(bytes: usize) -> Log {
    let mut log = Log::new(0);
    while log.text.len() < bytes {
        let note = format!(r#"{{"note":"{}"}}"#, log.seq.to_string().repeat(20_000));
        log.turn().event("plan/mode", &note);
    }
    log
}

#[test]
fn a_log_of_many_frames_comes_out_whole_and_in_order() {
    let text = log_of(33 << 20).text;
    let (summary, result) = run(text.as_bytes(), Encoding::Plain, Strategy::Clean).unwrap();
    verify(text.as_bytes(), &result[..], Encoding::Plain, Method::Slim).unwrap();
    assert_eq!(inspect(&result[..], Encoding::Plain).unwrap().turns(), summary.turns);
}

#[test]
fn a_late_fault_is_found_by_a_reader_that_decodes_ahead() {
    let text = log_of(3 << 20).text + "{oops\n";
    let fault = Fault::NotJson { row: text.lines().count() as u64 };
    let shrunk = run(text.as_bytes(), Encoding::Plain, Strategy::Clean);
    assert!(matches!(shrunk, Err(Error::Fault(found)) if found == fault));
    assert_eq!(inspect(text.as_bytes(), Encoding::Plain).unwrap().faults, [fault]);

    let (header, body) = text.split_at(text.find('\n').unwrap() + 1);
    let mut log = [frame(header), frame(body.repeat(2))].concat();
    *log.last_mut().unwrap() ^= 1;
    let offset = frame(header).len() as u64;
    assert_eq!(inspect(&log[..], Encoding::Zstd).unwrap().faults, [Fault::BadChecksum { offset }]);
}
