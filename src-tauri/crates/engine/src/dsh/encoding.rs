//! How DSH turns ids, names and project paths into file names.

use std::fmt::Write;

use sha2::{Digest, Sha256};

const LONGEST_PROJECT_KEY: usize = 251;

/// One path segment that stands for `text` and for no other string.
pub fn encode_segment(text: &str) -> String {
    match text {
        "" => "~".into(),
        "." | ".." => "~002E".repeat(text.len()),
        _ => escape(text),
    }
}

/// `None` if [`encode_segment`] writes `segment` for no string.
pub fn decode_segment(segment: &str) -> Option<String> {
    if segment == "~" {
        return Some(String::new());
    }
    let mut pieces = segment.split('~');
    let mut units: Vec<u16> = pieces.next()?.encode_utf16().collect();
    for piece in pieces {
        let (digits, plain) = piece.split_at_checked(4)?;
        units.push(u16::from_str_radix(digits, 16).ok()?);
        units.extend(plain.encode_utf16());
    }
    String::from_utf16(&units).ok().filter(|text| encode_segment(text) == segment)
}

/// The folder under `sessions/` for sessions that started in `cwd`. It cannot be decoded.
pub fn project_key(cwd: &str) -> String {
    const SEPARATORS: [char; 3] = ['/', '\\', ':'];
    let parts: Vec<&str> = cwd.split(SEPARATORS).filter(|part| !part.is_empty()).collect();
    let trailing = if cwd.ends_with(SEPARATORS) { "-" } else { "" };
    let escaped = escape(&parts.join("-")) + trailing;
    match escaped.trim_start_matches('-') {
        "" => "--root--".into(),
        key => format!("--{key:.LONGEST_PROJECT_KEY$}--"),
    }
}

/// The twelve hex digits in the name of a session's spill folder.
pub fn session_hash(id: &str) -> String {
    hex::encode(&Sha256::digest(id)[..6])
}

fn escape(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for unit in text.encode_utf16() {
        match u8::try_from(unit) {
            Ok(byte) if byte.is_ascii_alphanumeric() || b"._-".contains(&byte) => {
                escaped.push(byte.into());
            }
            _ => write!(escaped, "~{unit:04X}").expect("a string takes any text"),
        }
    }
    escaped
}
