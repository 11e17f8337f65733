//! No log makes a rewriter or a repair panic or disagree with the verifier, and a second pass changes nothing.

#![no_main]

use std::io::Cursor;

use dsh_vacuum_log::{Encoding, Error, Mismatch, Strategy, edit, inspect, shrink};

fn shrunk(log: &[u8], strategy: Strategy) -> Result<Vec<u8>, Error> {
    let mut result = Vec::new();
    shrink(Cursor::new(log), (Encoding::Plain, strategy), &|_| true, &mut result)?;
    Ok(result)
}

libfuzzer_sys::fuzz_target!(|log: &[u8]| {
    let is_sound = inspect(log, Encoding::Plain).is_ok_and(|outline| outline.is_sound());
    let scope = edit::Scope { for_upgrade: true, is_missing: &|_| true };
    if is_sound && let Ok(plan) = edit::plan(log, Encoding::Plain, scope) {
        let edited = edit::apply(log, Encoding::Plain, &plan, &mut std::io::sink());
        assert!(!matches!(edited, Err(Error::Mismatch(Mismatch::Events))));
    }
    for strategy in
        [Strategy::Clean, Strategy::ForceSlim, Strategy::KeepSeqs, Strategy::KeepFragments]
    {
        match shrunk(log, strategy) {
            Ok(once) => {
                assert!(shrunk(&once, strategy).is_ok_and(|twice| twice == once), "{strategy:?}")
            }
            Err(Error::Mismatch(mismatch)) => assert!(!is_sound, "{strategy:?}: {mismatch}"),
            Err(_) => {}
        }
    }
});
