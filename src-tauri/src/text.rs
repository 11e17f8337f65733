//! The app's own sentences, from `locales/`, and its wording of the engine's advice.

use dsh_vacuum_engine::support::text::{Explain, Explanation, Language};
use rust_i18n::t;
use serde::Serialize;

/// The product's name, which is the same in every language.
pub const NAME: &str = "DSH Vacuum";

pub fn say(key: &str, language: Language) -> String {
    t!(key, locale = language.tag()).into()
}

/// The sentence about `count` things. `size` fills the placeholder of that name, if it has one.
pub fn counted(key: &str, count: u64, size: &str, language: Language) -> String {
    let form = if count == 1 { "one" } else { "other" };
    t!(format!("{key}.{form}"), locale = language.tag(), count = count, size = size).into()
}

/// The name of a reason or an error, such as `disk-full` or `dsh-running.guessed`. It holds nothing of the user's.
pub fn code_of(reason: &impl Serialize) -> String {
    let json = serde_json::to_value(reason).unwrap_or_default();
    let parts = [&json["reason"], &json["certainty"]];
    parts.iter().filter_map(|part| part.as_str()).collect::<Vec<_>>().join(".")
}

/// The engine's explanation, for someone who has a window and no terminal.
pub fn explain(reason: &(impl Explain + Serialize), language: Language) -> Explanation {
    with_own_advice(reason.explain(language), &code_of(reason), language)
}

/// The engine's advice may name a flag, a command or a key. `advice.<code>` replaces it.
pub fn with_own_advice(explanation: Explanation, code: &str, language: Language) -> Explanation {
    match crate::_rust_i18n_try_translate(language.tag(), format!("advice.{code}")) {
        Some(next) => Explanation { next: next.into(), ..explanation },
        None => explanation,
    }
}

#[test]
fn advice_names_no_key_or_flag_and_promises_no_clean() {
    use dsh_vacuum_engine::Reason;

    let too_few = Reason::TooFewFragments { found: 3, needed: 500 };
    for language in [Language::English, Language::Chinese] {
        let explanation = explain(&too_few, language);
        assert!(explanation.what.contains("500") && !explanation.next.contains("minChunkRows"));
        assert!(!explain(&Reason::RemoteHome, language).next.contains("--"));
        assert_eq!(explain(&Reason::ReadOnly, language), Reason::ReadOnly.explain(language));
    }
}
