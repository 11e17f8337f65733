//! Writes untrusted text into Markdown so that it stays in its place.
//!
//! A message keeps its formatting inside a block quote, which ends whatever the message leaves
//! open. Only HTML, images and link definitions reach further, so those are turned into text.

use std::fmt::Write as _;
use std::io::{self, Write};

use dsh_vacuum_log::{MAX_TITLE_CHARS, shortened};

use crate::support::text::printable;

const QUOTE: &str = "> ";
const SHORTEST_FENCE: usize = 3;

/// A name or title as one short line with no formatting, for Markdown and for HTML alike.
pub(super) fn inline(text: &str) -> String {
    let mut escaped = String::new();
    push_literal(&mut escaped, &printable(&shortened(text.chars(), MAX_TITLE_CHARS)));
    escaped
}

/// Writes `text` as a code block.
pub(super) fn write_code(out: &mut impl Write, language: &str, text: &str) -> io::Result<()> {
    writeln!(out)?;
    write_fenced(out, "", language, lines(text))
}

/// Writes `text`, which may be Markdown, as a block quote.
pub(super) fn write_quote(out: &mut impl Write, text: &str) -> io::Result<()> {
    if text.trim().is_empty() {
        return Ok(());
    }
    writeln!(out)?;
    let mut lines = lines(text);
    while let Some(line) = lines.next() {
        let Some(fence) = Fence::opened_by(line) else {
            write_line(out, QUOTE, &escape_prose(line))?;
            continue;
        };
        // Written again with a fence of our own, so that no viewer can disagree on where it ends.
        let length = lines.clone().take_while(|line| !fence.is_closed_by(line)).count();
        let code = lines.clone().take(length).map(|line| fence.without_indent(line));
        write_fenced(out, QUOTE, fence.language, code)?;
        lines.nth(length);
    }
    Ok(())
}

/// The line that opens a code block in a message.
struct Fence<'a> {
    indent: usize,
    /// Its backticks or tildes.
    marker: &'a str,
    language: &'a str,
}

impl<'a> Fence<'a> {
    fn opened_by(line: &'a str) -> Option<Self> {
        let start = line.trim_start_matches(' ');
        let symbol = start.chars().next().filter(|first| matches!(first, '`' | '~'))?;
        let (marker, info) = start.split_at(run_length(start, symbol));
        let is_in_name = |c: char| c.is_ascii_alphanumeric() || "+#-".contains(c);
        let language = info.trim_start().split(|c| !is_in_name(c)).next().unwrap_or_default();
        let indent = line.len() - start.len();
        (marker.len() >= SHORTEST_FENCE && !info.contains('`')).then_some(Self {
            indent,
            marker,
            language,
        })
    }

    fn is_closed_by(&self, line: &str) -> bool {
        let rest = line.trim().strip_prefix(self.marker);
        rest.is_some_and(|rest| rest.chars().all(|c| self.marker.starts_with(c)))
    }

    fn without_indent<'line>(&self, line: &'line str) -> &'line str {
        &line[run_length(line, ' ').min(self.indent)..]
    }
}

fn write_fenced<'a>(
    out: &mut impl Write,
    prefix: &str,
    language: &str,
    code: impl Iterator<Item = &'a str> + Clone,
) -> io::Result<()> {
    // Only a run of backticks at the start of a line can end the block.
    let longest = code.clone().map(|line| run_length(line.trim_start(), '`')).max();
    let fence = "`".repeat(SHORTEST_FENCE.max(longest.unwrap_or(0) + 1));
    writeln!(out, "{prefix}{fence}{language}")?;
    code.into_iter().try_for_each(|line| write_line(out, prefix, line))?;
    writeln!(out, "{prefix}{fence}")
}

/// Control characters are replaced, since the file may be printed to a terminal.
fn write_line(out: &mut impl Write, prefix: &str, line: &str) -> io::Result<()> {
    out.write_all(prefix.as_bytes())?;
    // In UTF-8 a control character starts with one of these bytes.
    let may_have_control = line.bytes().any(|byte| byte < 0x20 || byte == 0x7f || byte == 0xc2);
    if may_have_control {
        out.write_all(line.replace(|c: char| c.is_control() && c != '\t', "\u{fffd}").as_bytes())?;
    } else {
        out.write_all(line.as_bytes())?;
    }
    out.write_all(b"\n")
}

/// Markdown also ends a line at a lone carriage return.
fn lines(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.lines().flat_map(|line| line.split('\r'))
}

/// Leaves no `<`, image, link definition or fence in a line, and keeps its other formatting.
fn escape_prose(line: &str) -> String {
    let mut escaped = String::with_capacity(line.len());
    let mut rest = line;
    while let Some(at) = rest.bytes().position(|byte| b"<`~[:".contains(&byte)) {
        escaped.push_str(&rest[..at]);
        rest = &rest[at..];
        let symbol = char::from(rest.as_bytes()[0]);
        let run = &rest[..run_length(rest, symbol)];
        let is_unsafe = match symbol {
            '<' => true,
            '[' => escaped.ends_with('!'),
            ':' => escaped.ends_with(']'),
            _ => run.len() >= SHORTEST_FENCE,
        };
        let code = (run == "`").then(|| rest[1..].split_once('`')).flatten().map(|(code, _)| code);
        let taken = match code {
            // An entity would not be decoded between backticks, so such code is written as HTML.
            Some(code)
                if code.contains(['<', '~']) || code.contains("![") || code.contains("]:") =>
            {
                escaped.push_str("<code>");
                push_literal(&mut escaped, code);
                escaped.push_str("</code>");
                code.len() + 2
            }
            Some(code) if !rest[code.len() + 2..].starts_with('`') => {
                escaped.push_str(&rest[..code.len() + 2]);
                code.len() + 2
            }
            _ if is_unsafe => {
                push_literal(&mut escaped, run);
                run.len()
            }
            _ => {
                escaped.push_str(run);
                run.len()
            }
        };
        rest = &rest[taken..];
    }
    escaped + rest
}

/// Appends `text` with an entity for each character that could mean something.
fn push_literal(escaped: &mut String, text: &str) {
    let mut previous = ' ';
    for character in text.chars() {
        // An underscore inside a word, and a colon that follows no bracket, mean nothing.
        let is_plain = match character {
            '_' => previous.is_alphanumeric(),
            ':' => !escaped.ends_with(']'),
            _ => !"<>&`*[]\\#|~$".contains(character),
        };
        match character {
            _ if is_plain => escaped.push(character),
            '<' => escaped.push_str("&lt;"),
            '>' => escaped.push_str("&gt;"),
            _ => write!(escaped, "&#{};", u32::from(character)).expect("a string takes any text"),
        }
        previous = character;
    }
}

/// How many times `text` repeats `symbol`, an ASCII character, at its start.
fn run_length(text: &str, symbol: char) -> usize {
    text.len() - text.trim_start_matches(symbol).len()
}
