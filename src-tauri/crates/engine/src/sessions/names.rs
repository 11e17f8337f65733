//! The names of the files in a session's folder, DSH's and ours.

use dsh_vacuum_log::Encoding;

/// What follows a log's name, and a dot, in the files we keep beside it.
pub const DRAFT: &str = "vacuum-tmp";
pub const STAGED: &str = "vacuum-old";
pub const RECORD: &str = "vacuum-record";
pub const ORIGINAL: &str = "orig";
pub const PREVIOUS: &str = "prev";
pub const DISPLACED: &str = "displaced-";

/// `session[.vN].jsonl[.zstd]`, or a file named after it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LogName {
    pub version: u32,
    pub encoding: Encoding,
    /// Empty for the log itself.
    pub suffix: String,
}

impl LogName {
    pub fn parse(name: &str) -> Option<Self> {
        let (generation, rest) = name.strip_prefix("session")?.split_once(".jsonl")?;
        let version = match generation.strip_prefix(".v") {
            None if generation.is_empty() => 0,
            Some(digits) if is_number(digits) => digits.parse().unwrap_or(u32::MAX),
            _ => return None,
        };
        let (encoding, rest) = match rest.strip_prefix(".zstd") {
            Some(rest) => (Encoding::Zstd, rest),
            None => (Encoding::Plain, rest),
        };
        let suffix = if rest.is_empty() {
            rest
        } else {
            rest.strip_prefix('.').filter(|it| !it.is_empty())?
        };
        Some(Self { version, encoding, suffix: suffix.into() })
    }

    pub fn is_log(&self) -> bool {
        self.suffix.is_empty()
    }

    /// Of the logs in one folder, DSH uses the one for which this is highest.
    pub(super) fn precedence(&self) -> impl Ord + use<> {
        (self.version, self.encoding == Encoding::Zstd)
    }

    pub fn is_backup(&self) -> bool {
        is_backup_suffix(&self.suffix)
    }

    /// Whether it is left from a swap that did not end.
    pub fn is_leftover(&self) -> bool {
        [DRAFT, STAGED].contains(&self.suffix.as_str())
    }
}

pub(crate) fn is_backup_suffix(suffix: &str) -> bool {
    [ORIGINAL, PREVIOUS].contains(&suffix) || suffix.strip_prefix(DISPLACED).is_some_and(is_number)
}

fn is_number(digits: &str) -> bool {
    digits.bytes().all(|byte| byte.is_ascii_digit())
        && !digits.is_empty()
        && !digits.starts_with('0')
}

/// The name that DSH gives to a log of this format.
pub(crate) fn log_file_name(version: u32, encoding: Encoding) -> String {
    let generation = if version == 0 { String::new() } else { format!(".v{version}") };
    let ending = if encoding == Encoding::Zstd { ".zstd" } else { "" };
    format!("session{generation}.jsonl{ending}")
}
