//! The frame walker gives whole lines, agrees with libzstd, and does not care how reads are cut.

#![no_main]

use std::io::BufReader;

use dsh_vacuum_log::{Blocks, Encoding, inspect};

/// The lines of a file, and whether it ended without a fault.
fn walk(file: &[u8], read_size: usize) -> (Vec<u8>, bool) {
    let mut text = Vec::new();
    for block in Blocks::new(BufReader::with_capacity(read_size, file), Encoding::Zstd) {
        let Ok(block) = block else { return (text, false) };
        assert_eq!(block.last(), Some(&b'\n'));
        text.extend(block);
    }
    (text, true)
}

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    let (text, whole) = walk(file, 1 << 16);
    let (text_in_sips, whole_in_sips) = walk(file, 7);
    if whole && whole_in_sips && !file.is_empty() {
        assert_eq!(text, text_in_sips);
        assert_eq!(text, zstd::decode_all(file).expect("libzstd accepts it too"));
    }
    let outline = inspect(file, Encoding::Zstd).expect("faults are part of the outline");
    assert!(whole || !outline.is_sound());
});
