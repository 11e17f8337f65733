//! Reads turns from files without the product's code, so that it can judge the product.

use std::collections::BTreeSet;
use std::fs;
use std::io::{ErrorKind, Read};
use std::path::Path;

use serde_json::Value;

use crate::user::files;

const MAGIC: [u8; 4] = [0x28, 0xb5, 0x2f, 0xfd];

/// Each turn is known by the time at which it started.
pub type Turns = BTreeSet<u64>;

pub fn turns_in(file: &Path) -> Turns {
    turns_of(&fs::read(file).unwrap_or_default())
}

pub fn turns_under(folder: &Path) -> Turns {
    let logs = files(folder).into_iter().filter(|(name, _)| name.contains(".jsonl.zstd"));
    logs.flat_map(|(_, bytes)| turns_of(&bytes)).collect()
}

/// The rows of a log that DSH would load, the header first.
pub fn sound_rows(file: &Path) -> Option<Vec<Value>> {
    let rows = rows_of(&zstd::decode_all(&fs::read(file).ok()?[..]).ok()?);
    let mut next_seq = 0;
    for row in rows.get(1..).filter(|_| rows[0]["type"] == "session")? {
        (row["seq"] == next_seq || row["seq0"] == next_seq).then_some(())?;
        next_seq += row["data"]["texts"].as_array().map_or(1, Vec::len);
    }
    Some(rows)
}

pub fn is_sound(file: &Path) -> bool {
    sound_rows(file).is_some()
}

/// Of every frame that decodes or is only cut short, wherever it lies.
fn turns_of(bytes: &[u8]) -> Turns {
    let mut starts: Vec<usize> =
        (0..bytes.len()).filter(|&at| bytes[at..].starts_with(&MAGIC)).collect();
    starts.push(bytes.len());
    let frames = starts.windows(2).map(|pair| &bytes[pair[0]..pair[1]]);
    let without_zeros =
        |frame: &[u8]| decode(&frame[..=frame.iter().rposition(|&byte| byte != 0)?]);
    let rows = frames
        .filter_map(|frame| decode(frame).or_else(|| without_zeros(frame)))
        .flat_map(|text| rows_of(&text));
    rows.filter(|row| row["type"] == "turn/start")
        .map(|row| row["time"].as_u64().unwrap())
        .collect()
}

fn decode(frame: &[u8]) -> Option<Vec<u8>> {
    let mut text = Vec::new();
    match zstd::Decoder::new(frame).unwrap().single_frame().read_to_end(&mut text) {
        Err(error) if error.kind() != ErrorKind::UnexpectedEof => None,
        _ => Some(text),
    }
}

fn rows_of(text: &[u8]) -> Vec<Value> {
    text.split(|&byte| byte == b'\n').filter_map(|line| serde_json::from_slice(line).ok()).collect()
}
