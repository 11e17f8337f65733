//! Turns typed outcomes into sentences, from the files under `locales/`.

use std::fmt::Write;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

/// The language of the texts that users see.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
pub enum Language {
    #[default]
    #[serde(rename = "en")]
    English,
    #[serde(rename = "zh-CN")]
    Chinese,
}

impl Language {
    pub fn of_system() -> Self {
        match sys_locale::get_locale() {
            Some(tag) if tag.starts_with("zh") => Self::Chinese,
            _ => Self::English,
        }
    }

    pub fn tag(self) -> &'static str {
        match self {
            Self::English => "en",
            Self::Chinese => "zh-CN",
        }
    }
}

/// What happened, and what a person can do about it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
pub struct Explanation {
    pub what: String,
    pub next: String,
}

/// Something that can be told to a user.
pub trait Explain {
    fn explain(&self, language: Language) -> Explanation;
}

/// Explains a variant of an enum that serde tags with `reason`.
///
/// The texts are `<group>.<reason>.what` and `.next`. Each field fills the placeholder of its
/// name, and one whose name ends in `bytes` is written as a size.
pub fn explain_variant(group: &str, variant: &impl Serialize, language: Language) -> Explanation {
    let Ok(Value::Object(fields)) = serde_json::to_value(variant) else {
        unreachable!("a tagged enum serialises to an object");
    };
    let names: Vec<&str> = fields.keys().map(String::as_str).collect();
    let values: Vec<String> = fields.iter().map(|(name, value)| field_text(name, value)).collect();
    let reason = fields["reason"].as_str().unwrap_or_default();
    let sentence = |part: &str| {
        let key = format!("{group}.{reason}.{part}");
        rust_i18n::replace_patterns(&rust_i18n::t!(&key, locale = language.tag()), &names, &values)
    };
    Explanation { what: sentence("what"), next: sentence("next") }
}

fn field_text(name: &str, value: &Value) -> String {
    match (value, value.as_u64()) {
        (_, Some(bytes)) if name.to_lowercase().ends_with("bytes") => size(bytes),
        (Value::String(text), _) => text.clone(),
        (Value::Array(items), _) => {
            items.iter().map(|item| field_text(name, item)).collect::<Vec<_>>().join(", ")
        }
        _ => value.to_string(),
    }
}

/// A size in decimal units, such as `272.0 MB`.
pub fn size(bytes: u64) -> String {
    bytesize::ByteSize(bytes).display().si().to_string()
}

/// Makes untrusted text safe to print on one line: no escape sequences, no reordering.
pub fn printable(text: &str) -> String {
    let reorders = |c| matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.chars().map(|c| if c.is_control() || reorders(c) { ' ' } else { c }).collect()
}

/// JSON with all else escaped, since Windows tools read files and pipes in the local code page.
pub fn ascii_json(value: &impl Serialize) -> String {
    let json = serde_json::to_string(value).unwrap_or_default();
    if json.is_ascii() {
        return json;
    }
    let mut ascii = String::with_capacity(json.len() * 2);
    for unit in json.encode_utf16() {
        match u8::try_from(unit) {
            Ok(byte @ ..0x7f) => ascii.push(byte.into()),
            _ => write!(ascii, "\\u{unit:04x}").expect("a string takes any text"),
        }
    }
    ascii
}
