//! The terminal. Every line passes through here, so no title or path can act as an escape sequence.

use std::io::{self, BufWriter, IsTerminal, Stdout, Write};
use std::sync::OnceLock;

use dsh_vacuum_engine::Engine;
use dsh_vacuum_engine::dsh::patches::Patches;
use dsh_vacuum_engine::log::{MAX_TITLE_CHARS, shortened};
use dsh_vacuum_engine::support::text::{Explain, Explanation, Language, ascii_json, printable};
use parking_lot::Mutex;
use rust_i18n::t;
use serde::Serialize;

/// Writes reports and errors, as JSON or in the system's language.
pub struct Console {
    pub json: bool,
    pub language: Language,
    out: Mutex<BufWriter<Stdout>>,
    /// The first error in writing the output.
    output_error: OnceLock<io::Error>,
}

impl Console {
    pub fn new(json: bool) -> Self {
        let language = Language::of_system();
        rust_i18n::set_locale(language.tag());
        Self {
            json,
            language,
            out: Mutex::new(BufWriter::with_capacity(64 << 10, io::stdout())),
            output_error: OnceLock::new(),
        }
    }

    /// One line of the readable output. Nothing with `--json`.
    pub fn say(&self, line: impl AsRef<str>) {
        if !self.json {
            self.print(&printable(line.as_ref()), true);
        }
    }

    /// One line of the JSON output. Nothing without `--json`.
    pub fn emit(&self, value: &impl Serialize) {
        if self.json {
            self.print(&ascii_json(value), true);
        }
    }

    /// As [`Self::emit`], for one of thousands of lines that may wait for the next.
    pub fn emit_unhurried(&self, value: &impl Serialize) {
        if self.json {
            self.print(&ascii_json(value), false);
        }
    }

    /// As [`Self::emit`], for output with several kinds of line. `fields` must be an object.
    pub fn emit_marked(&self, mark: &str, fields: &impl Serialize) {
        #[derive(Serialize)]
        struct Marked<'a, T> {
            mark: &'a str,
            #[serde(flatten)]
            fields: T,
        }
        self.emit(&Marked { mark, fields });
    }

    /// Ends a list of which only the first were shown.
    pub fn say_more(&self, count: usize, shown: usize) {
        if count > shown {
            self.say(format!("  {}", t!("list.more", count = count - shown)));
        }
    }

    pub fn warn_of_old_plugin(&self, engine: &Engine) {
        Patches::read(engine.home.root()).old_plugin().iter().for_each(|mount| self.warn(mount));
    }

    /// What happened and the next step, under the line before.
    pub fn explain(&self, subject: &dyn Explain) {
        let Explanation { what, next } = subject.explain(self.language);
        self.say(format!("    {what}"));
        self.say(format!("    {next}"));
    }

    pub fn warn(&self, subject: &dyn Explain) {
        let Explanation { what, next } = subject.explain(self.language);
        let _ = writeln!(io::stderr(), "dsh-vacuum: {}\n{}", printable(&what), printable(&next));
    }

    /// Writes what is left of the output. False, after a warning, if some of it was lost.
    pub fn finish(&self) -> bool {
        self.note_error(self.out.lock().flush());
        let Some(error) = self.output_error.get() else { return true };
        let _ = writeln!(io::stderr(), "dsh-vacuum: {}", t!("output.failed", error = error));
        false
    }

    /// A failure must not stop a run half way, so it is only noted.
    fn print(&self, line: &str, at_once: bool) {
        let mut out = self.out.lock();
        self.note_error(
            writeln!(out, "{line}").and_then(|()| if at_once { out.flush() } else { Ok(()) }),
        );
    }

    /// A reader that has gone, as `head` does, is no failure.
    fn note_error(&self, written: io::Result<()>) {
        if let Some(error) = written.err().filter(|it| it.kind() != io::ErrorKind::BrokenPipe) {
            self.output_error.get_or_init(|| error);
        }
    }

    /// Whether the person agrees. Without a terminal nobody does.
    pub fn confirm(&self, question: &str) -> bool {
        if !io::stdin().is_terminal() {
            let _ = writeln!(io::stderr(), "{} {}", printable(question), t!("confirm.no-terminal"));
            return false;
        }
        let _ = write!(io::stderr(), "{} [y/N] ", printable(question));
        let answer = io::stdin().lines().next().and_then(Result::ok).unwrap_or_default();
        matches!(answer.trim().to_lowercase().as_str(), "y" | "yes" | "是")
    }
}

/// A session as a person knows it, with the id that commands take.
pub fn session_name(title: Option<&str>, id: &str) -> String {
    let title = title.map(|title| shortened(title.chars(), MAX_TITLE_CHARS));
    title.map_or_else(|| id.into(), |title| format!("{title}  [{id}]"))
}

/// In the local time zone.
pub fn date(milliseconds: u64) -> String {
    let time = jiff::Timestamp::from_millisecond(milliseconds.cast_signed()).unwrap_or_default();
    time.to_zoned_datetime(jiff::tz::TimeZone::system()).strftime("%Y-%m-%d %H:%M").to_string()
}
