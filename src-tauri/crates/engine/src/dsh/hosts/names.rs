//! What the name of a program or a folder says about it.

const JAVASCRIPT_RUNTIMES: [&str; 5] = ["node", "nodejs", "bun", "deno", "electron"];
/// Words that follow a runtime's name when an app bundles it, as in `node-x86_64-pc-windows-msvc`.
const BUILD_WORDS: [&str; 8] = ["v", "x", "aarch", "arm", "win", "linux", "darwin", "macos"];

/// The last part of a path that either system wrote.
pub(super) fn file_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or_default()
}

/// A program's file name in lower case, without `.exe`.
pub(super) fn program_name(path: &str) -> String {
    file_name(path).to_lowercase().trim_end_matches(".exe").into()
}

pub(super) fn is_javascript_runtime(path: &str) -> bool {
    match words(&program_name(path)).as_slice() {
        [] => false,
        [name, rest @ ..] => {
            JAVASCRIPT_RUNTIMES.contains(&name.as_str())
                && rest.first().is_none_or(|word| BUILD_WORDS.contains(&word.as_str()))
        }
    }
}

/// Whether `name` has "dsh" or "deepseek harness" as a word, and is not one of our own.
pub(crate) fn is_named_after_dsh(name: &str) -> bool {
    let words = words(name);
    let is_ours = words.windows(2).any(|pair| pair == ["dsh", "vacuum"]);
    !is_ours && (words.iter().any(|it| it == "dsh") || words.concat().contains("deepseekharness"))
}

/// The runs of Latin letters in lower case, split again at capitals: `DSHDesktop2` is `dsh desktop`.
fn words(name: &str) -> Vec<String> {
    let mut words = Vec::new();
    for run in name.split(|c: char| !c.is_ascii_alphabetic()).filter(|run| !run.is_empty()) {
        let letters = run.as_bytes();
        let starts_word = |at: usize| {
            let starts_lower_case = letters.get(at + 1).is_some_and(u8::is_ascii_lowercase);
            letters[at].is_ascii_uppercase()
                && (letters[at - 1].is_ascii_lowercase() || starts_lower_case)
        };
        let mut start = 0;
        for end in (1..run.len()).filter(|&at| starts_word(at)).chain([run.len()]) {
            words.push(run[start..end].to_ascii_lowercase());
            start = end;
        }
    }
    words
}
