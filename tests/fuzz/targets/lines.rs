//! The line scanner accepts what serde_json accepts, and reads the same values.

#![no_main]

use dsh_vacuum_log::json::{JsonError, Scanner, Value};
use serde::de::IgnoredAny;

fn agree(ours: Value, theirs: &serde_json::Value) {
    assert_eq!(ours.text().as_deref(), theirs.as_str());
    if let Some(integer) = theirs.as_i64().filter(|it| it.unsigned_abs() < 1 << 53) {
        assert_eq!(ours.integer(), Some(integer));
    }
    for child in ours.items().chain(ours.members().map(|(_, value)| value)) {
        // A child may fail where its parent passed only if a repeated key hid it.
        if let Ok(parsed) = serde_json::from_slice(child.raw()) {
            agree(child, &parsed);
        }
    }
}

libfuzzer_sys::fuzz_target!(|line: &[u8]| {
    let mut scanner = Scanner::default();
    let scanned = scanner.scan(line);
    if matches!(scanned, Err(JsonError::TooDeep)) {
        return;
    }
    // Node decodes a line as lossily before it parses it.
    let is_json = serde_json::from_str::<IgnoredAny>(&String::from_utf8_lossy(line)).is_ok();
    assert_eq!(scanned.is_ok(), is_json);
    if let (Ok(ours), Ok(theirs)) = (scanned, serde_json::from_slice(line)) {
        agree(ours, &theirs);
    }
});
