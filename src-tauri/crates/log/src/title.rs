//! Keeps titles short enough to print. A log may hold one of any length.

/// A title is cut to this length where it is read. DSH's own are far shorter.
pub const MAX_TITLE_CHARS: usize = 200;

/// The text, or its first `limit` characters with an ellipsis as the last.
pub fn shortened(mut characters: impl Iterator<Item = char>, limit: usize) -> String {
    let mut text: String = characters.by_ref().take(limit).collect();
    if characters.next().is_some() {
        text.pop();
        text.push('…');
    }
    text
}
