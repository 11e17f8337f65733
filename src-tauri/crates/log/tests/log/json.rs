use dsh_vacuum_log::json::{JsonError, MAX_NESTING, Scanner};
use proptest::prelude::*;

use crate::support::seeded;

const PIECES: &[&str] = &[
    "{",
    "}",
    "[",
    "]",
    ",",
    ":",
    " ",
    "\r",
    "\"",
    "\"a\"",
    "\"k\":",
    "\\",
    "\\\"",
    "\\u00e9",
    "\\ud83d",
    "\\x",
    "0",
    "-",
    "12",
    "123456789",
    ".",
    "e",
    "+",
    "true",
    "nul",
    "null",
    "中",
    "\u{1}",
    "!",
    "\u{7f}",
];

proptest! {
    #![proptest_config(seeded(20_000))]

    #[test]
    fn accepts_what_serde_json_accepts(pieces in prop::collection::vec(prop::sample::select(PIECES), 0..7), wrap in 0..3) {
        let text = pieces.concat();
        let text = [text.clone(), format!("[{text}]"), format!("{{\"k\":\"{text}\"}}")][wrap as usize].clone();
        let expected = serde_json::from_str::<serde::de::IgnoredAny>(&text).is_ok();
        prop_assert_eq!(Scanner::default().scan(text.as_bytes()).is_ok(), expected, "{}", text);
    }
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn reads_integers_and_text(number in -(1i64 << 53)..1 << 53, shift in 0..53, text: String) {
        let number = number >> shift;
        let line = serde_json::json!({ "n": number, "t": text }).to_string();
        let mut scanner = Scanner::default();
        let root = scanner.scan(line.as_bytes()).unwrap();
        prop_assert_eq!(root.get("n").unwrap().integer(), Some(number));
        prop_assert_eq!(root.get("t").unwrap().text(), Some(text));
    }
}

#[test]
fn integers_are_those_of_javascript() {
    let integer = |text: &str| Scanner::default().scan(text.as_bytes()).unwrap().integer();
    assert_eq!(
        ["1e3", "5.0", "12345678", "9007199254740991"].map(integer),
        [1000, 5, 12_345_678, (1 << 53) - 1].map(Some)
    );
    assert_eq!(["1.5", "9007199254740992", "1e400", "\"1\"", "null"].map(integer), [None; 5]);
}

#[test]
fn the_last_of_repeated_keys_counts_and_lone_surrogates_are_shown_replaced() {
    let mut scanner = Scanner::default();
    let root = scanner.scan(br#"{"t":"a","t":"\ud83d \ud83d\ude00"}"#).unwrap();
    assert_eq!(root.get("t").unwrap().text().unwrap(), "\u{fffd} 😀");
}

#[test]
fn nesting_has_a_limit() {
    let scan =
        |depth| Scanner::default().scan(("[".repeat(depth) + &"]".repeat(depth)).as_bytes()).err();
    assert_eq!([scan(MAX_NESTING), scan(MAX_NESTING + 1)], [None, Some(JsonError::TooDeep)]);
}
