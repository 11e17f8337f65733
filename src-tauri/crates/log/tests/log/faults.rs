use std::io::{BufReader, Read};

use dsh_vacuum_log::{Blocks, Encoding, Error, Fault, MAX_LINE_BYTES, Strategy, inspect};

use crate::support::{Log, frame, frame_per_line, run};

/// The fault, which shrinking and inspecting must agree on.
fn fault(log: &[u8], encoding: Encoding) -> Fault {
    let Err(Error::Fault(fault)) = run(log, encoding, Strategy::Clean) else { panic!("no fault") };
    assert_eq!(inspect(log, encoding).unwrap().faults.first(), Some(&fault));
    fault
}

#[test]
fn each_physical_fault_is_named_with_its_place() {
    let text = Log::new(0).turn().text.clone();
    let sound = frame_per_line(&text);
    let offset = sound.len() as u64;
    let after = |bytes: &[u8]| fault(&[&sound, bytes].concat(), Encoding::Zstd);
    let mut bad_checksum = frame("{}\n");
    *bad_checksum.last_mut().unwrap() ^= 1;

    assert_eq!(fault(b"", Encoding::Zstd), Fault::EmptyFile);
    assert_eq!(fault(text.as_bytes(), Encoding::Zstd), Fault::BadMagic { offset: 0 });
    assert_eq!(fault(&frame(&text), Encoding::Zstd), Fault::HeaderNotAlone);
    assert_eq!(
        fault(&frame_per_line(text.split_once('\n').unwrap().1), Encoding::Zstd),
        Fault::NoHeader
    );
    assert_eq!(after(b"\x28garbage here"), Fault::BadMagic { offset });
    assert_eq!(after(b"\x50\x2a\x4d\x18\0\0\0\0"), Fault::BadMagic { offset }, "a skippable frame");
    assert_eq!(
        after(b"\x28\xb5\x2f\xfd\0\x90\x01\0\0"),
        Fault::BadFrame { offset },
        "a window of 2^28"
    );
    assert_eq!(after(&bad_checksum), Fault::BadChecksum { offset });
    assert_eq!(after(&[0; 5000]), Fault::TrailingZeros { offset });
    assert_eq!(after(&frame("{")), Fault::UnfinishedLine);
    for trailing_bytes in 1..bad_checksum.len() as u64 {
        assert_eq!(
            after(&frame("{\"a\":1}")[..trailing_bytes as usize]),
            Fault::TornTail { trailing_bytes }
        );
    }
    assert_eq!(
        fault(format!("{text}{{\"a").as_bytes(), Encoding::Plain),
        Fault::TornTail { trailing_bytes: 3 }
    );
    assert_eq!(fault(format!("\u{feff}{text}").as_bytes(), Encoding::Plain), Fault::ByteOrderMark);
}

#[test]
fn each_fault_of_a_line_is_named_with_its_row() {
    let with = |line: &str| {
        fault(format!("{}{line}\n", Log::new(0).turn().text).as_bytes(), Encoding::Plain)
    };
    assert_eq!(with("{oops"), Fault::NotJson { row: 11 });
    assert_eq!(with(""), Fault::NotJson { row: 11 });
    assert_eq!(with("[1]"), Fault::NotAnEvent { row: 11 });
    assert_eq!(
        with(r#"{"type":"a","seq":12,"time":1}"#),
        Fault::SeqGap { row: 11, expected: 11, found: 12 }
    );
    assert_eq!(
        with(r#"{"type":"a","seq":3,"time":1}"#),
        Fault::SeqStepsBack { row: 11, expected: 11, found: 3 }
    );
    assert_eq!(with(&"[".repeat(1_000_000)), Fault::NestingTooDeep { row: 11, limit: 1000 });
    assert_eq!(
        fault(Log::new(5).text.as_bytes(), Encoding::Plain),
        Fault::NewerFormat { version: 5 }
    );
}

#[test]
fn a_corrupt_large_frame_is_blamed_and_not_its_lines() {
    let header = frame(Log::new(4).text);
    let mut body = frame("not json\n".repeat(200_000));
    *body.last_mut().unwrap() ^= 1;
    assert_eq!(
        fault(&[&header[..], &body].concat(), Encoding::Zstd),
        Fault::BadChecksum { offset: header.len() as u64 }
    );
}

#[test]
fn an_endless_line_is_refused() {
    let spaces = frame(vec![b' '; 1 << 20]).repeat(MAX_LINE_BYTES / (1 << 20) + 64);
    let endless = BufReader::new(spaces.chain(std::io::repeat(1)));
    let first = Blocks::new(endless, Encoding::Zstd).next();
    assert!(matches!(first, Some(Err(Error::Fault(Fault::LineTooLong { .. })))));
}

#[test]
fn windows_line_ends_are_kept_as_dsh_reads_them() {
    let text = Log::new(0).turn().text.replace('\n', "\r\n");
    let (summary, _) = run(text.as_bytes(), Encoding::Plain, Strategy::Clean).unwrap();
    assert_eq!(summary.result.unwrap().events, 7);
}
